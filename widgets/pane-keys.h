#pragma once

#include <gtk/gtk.h>

/* Binds F6 to the action "view.switch-focus" of @view, and Ctrl with a digit to "view.show-pane".
 */
void ls_add_pane_keys (GtkWidget *view);
