/* Recent captures live in the desktop's list, which follows the user's privacy settings. */
#pragma once

#include <gtk/gtk.h>

/* Leaves out whatever could not be opened again, such as a pipe. */
void ls_recent_files_add (GFile *file);
/* GFile, newest first; only those that still exist. */
GPtrArray *ls_recent_files_list (guint max_count);
