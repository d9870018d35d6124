/* What the switches and menus among a pane's own tools are set to, as an entry of a view: a number
 * for each, in their order. */
#pragma once

#include <gtk/gtk.h>

/* @pane may be any widget; one that is no LsPane has no tools. */
void ls_pane_save_tools (GtkWidget *pane, GVariantDict *state);
/* Changes nothing unless there are as many numbers as tools. */
void ls_pane_restore_tools (GtkWidget *pane, GVariantDict *state);
