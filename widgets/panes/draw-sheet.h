/* What stands beside the table of draws. */
#pragma once

#include <gtk/gtk.h>

#include "model/analysis/draws/draw-table.h"

/* All that is known of a row, and why the rest is not. */
GtkWidget *ls_draw_sheet_new (const LsTable *table, guint64 index);
/* For when no row is selected. */
GtkWidget *ls_draw_sheet_new_overview (const LsDraws *draws);
