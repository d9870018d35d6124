/* The button that chooses the folder in which source files are looked for. The folder is the state
 * of the application's action "source-folder", which keeps it among the settings. Emits "changed".
 */
#pragma once

#include <gtk/gtk.h>

#define LS_TYPE_SOURCE_FOLDER (ls_source_folder_get_type ())
G_DECLARE_FINAL_TYPE (LsSourceFolder, ls_source_folder, LS, SOURCE_FOLDER, GtkButton)

/* Empty for none. */
char *ls_source_folder_dup_path (LsSourceFolder *self);
/* Whether it was chosen here, and so for this capture, rather than remembered. */
gboolean ls_source_folder_is_chosen_here (LsSourceFolder *self);
