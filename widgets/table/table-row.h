/* The widgets of one line of a table view. A row is used again for other lines. */
#pragma once

#include <gtk/gtk.h>

#include "model/export/outline.h"
#include "widgets/table/table-geometry.h"

#define LS_TABLE_ROW_PADDING_PX 3

#define LS_TYPE_TABLE_ROW (ls_table_row_get_type ())
G_DECLARE_FINAL_TYPE (LsTableRow, ls_table_row, LS, TABLE_ROW, GtkWidget)

/* @geometry must outlive the row, and keep its columns. */
LsTableRow *ls_table_row_new (LsTableGeometry *geometry);

/* Widens the columns of the geometry where the cells need it. */
void ls_table_row_show (LsTableRow *self, const LsLine *line, const LsTableCell *cells);
void ls_table_row_set_selected (LsTableRow *self, gboolean is_selected);
gboolean ls_table_row_has_expander_at (LsTableRow *self, double x_px);

/* How many levels of indentation the main column has room for. */
guint ls_table_count_indents (const LsTableGeometry *geometry);

/* Places @child within @parent, mirrored where text runs from right to left, or hides it if it does
 * not fit. */
void ls_table_place_child (GtkWidget *parent, GtkWidget *child, GtkAllocation place);
