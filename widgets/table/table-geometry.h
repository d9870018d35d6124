/* Where the columns of a table view are. Widths only grow while the columns stay the same, so that
 * nothing jumps about during scrolling or typing. */
#pragma once

#include "model/export/table.h"

#define LS_TABLE_PADDING_PX 8

typedef struct
{
  int title_px; /* with its sort indicator */
  int text_px;  /* the widest cell so far */
  gsize text_length;
  int chosen_px; /* by the user, or 0 */

  int x_px;
  int width_px; /* with the padding and the bar; 0 if it is not shown */
  int bar_px;
} LsColumnPlace;

typedef struct
{
  const LsColumn *columns;
  guint n_columns;
  guint main_column;
  gboolean is_tree;
  guint
      hidden_depth; /* levels of indentation that are left out, because the rows in view are deep */
  LsColumnPlace places[LS_TABLE_MAX_COLUMNS];
} LsTableGeometry;

/* Returns TRUE, and starts afresh, if @table has other columns than the last one, which must still
 * exist. */
gboolean ls_table_geometry_set_table (LsTableGeometry *self, const LsTable *table);
void ls_table_geometry_fit (LsTableGeometry *self, int width_px);
/* How much the main column can give up before others drop out. */
int ls_table_geometry_get_spare (const LsTableGeometry *self);
