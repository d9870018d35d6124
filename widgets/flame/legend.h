#pragma once

#include <gtk/gtk.h>

/* What the colours and stripes of a differential flame graph mean. */
GtkWidget *ls_flame_legend_new (gboolean is_time);
