#pragma once

#include "app/capture-page.h"

#define LS_TYPE_WINDOW (ls_window_get_type ())
G_DECLARE_FINAL_TYPE (LsWindow, ls_window, LS, WINDOW, AdwApplicationWindow)

LsWindow *ls_window_new (GtkApplication *application, GSettings *settings);

/* In a new tab. */
void ls_window_open (LsWindow *self, GFile *file);
void ls_window_compare (LsWindow *self, GFile *a, GFile *b);
void ls_window_add_page (LsWindow *self, LsCapturePage *page);
/* Their children are LsCapturePage. */
AdwTabView *ls_window_get_tabs (LsWindow *self);
/* NULL on the welcome page. */
LsCapturePage *ls_window_get_page (LsWindow *self);
/* Closes the tab in front, or else the window. */
void ls_window_close_tab (LsWindow *self);
/* Takes over @toast. */
void ls_window_add_toast (LsWindow *self, AdwToast *toast);
