/* A list of the user's processes with a search, read afresh each time that it comes on screen. It
 * emits "changed" when another is chosen. */
#pragma once

#include <gtk/gtk.h>

#define LS_TYPE_PROCESS_CHOOSER (ls_process_chooser_get_type ())
G_DECLARE_FINAL_TYPE (LsProcessChooser, ls_process_chooser, LS, PROCESS_CHOOSER, GtkBox)

/* The pid, or 0 for none, which leaves *@name alone. */
int ls_process_chooser_get_chosen (LsProcessChooser *self, const char **name);
