#pragma once

#include <gtk/gtk.h>

/* A popover that shows the filter language by example. */
GtkWidget *ls_filter_help_new (void);
