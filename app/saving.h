/* Saving a capture with its notes and view as a .lanes file, in the background. A save finishes
 * even if the tab or the window is closed meanwhile. */
#pragma once

#include "app/window.h"

/* Called once the user has been told how it went, unless the window has gone. */
typedef void (*LsSavedFunc) (LsWindow *window, gboolean is_saved);

typedef enum
{
  LS_SAVE, /* in its own file, and else like the next */
  LS_SAVE_AS,
  LS_SAVE_NOTHING, /* only waits for the saves before it, and tells how the last went */
} LsSaveMode;

/* @done may be NULL. */
void ls_save_dossier (LsWindow *window, LsDossier *dossier, LsSaveMode mode, LsSavedFunc done);

/* In a comparison: each side that has unsaved notes, or else the one with the focus. */
void ls_save_page (LsWindow *window, LsCapturePage *page);
void ls_save_page_as (LsWindow *window, LsCapturePage *page);

/* The path of what a file chooser gave, with @suffix if it lacks that. NULL if it is not local. */
char *ls_file_dup_path_with_suffix (GFile *file, const char *suffix);

/* "trace.json.gz" becomes "trace", followed by @ending. */
char *ls_title_dup_file_name (const char *title, const char *ending);
