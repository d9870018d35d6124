/* The titles of a table view. A title runs the action "table.sort" with the key of its column. The
 * leading edge of a text column can be dragged; the main column gives or takes the difference. */
#pragma once

#include <gtk/gtk.h>

#include "model/export/table-order.h"
#include "widgets/table/table-geometry.h"

#define LS_TYPE_TABLE_HEADER (ls_table_header_get_type ())
G_DECLARE_FINAL_TYPE (LsTableHeader, ls_table_header, LS, TABLE_HEADER, GtkWidget)

/* @geometry must outlive the header. */
LsTableHeader *ls_table_header_new (LsTableGeometry *geometry);

/* After the geometry has got other columns. */
void ls_table_header_rebuild (LsTableHeader *self);
void ls_table_header_show_sort (LsTableHeader *self, const LsTable *table, LsTableSort sort);
/* Tells the geometry how wide the titles are. */
void ls_table_header_measure_titles (LsTableHeader *self);
void ls_table_header_set_caption (LsTableHeader *self, const char *caption);
const char *ls_table_header_get_caption (LsTableHeader *self);
