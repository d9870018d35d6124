/* A live preview of a picture, with its options. It activates "win.copy-summary" of its parent. */
#pragma once

#include <adwaita.h>

#include "widgets/share/snapshot.h"

#define LS_TYPE_SHARE_WINDOW (ls_share_window_get_type ())
G_DECLARE_FINAL_TYPE (LsShareWindow, ls_share_window, LS, SHARE_WINDOW, AdwWindow)

/* Takes over @snapshot. */
LsShareWindow *ls_share_window_new (GtkWindow *parent, GSettings *settings, LsSnapshot snapshot);
/* The toast overlay of the one that is open over @parent, or NULL. */
GtkWidget *ls_share_window_find_toasts (GtkWindow *parent);
