/* Shows an LsTable: sorts it, expands its rows, copies and exports it, all off the main thread.
 * Only the rows in view have widgets. GtkColumnView keeps 200 rows of them, which take too long to
 * replace at every keystroke of a filter.
 *
 * Signals: "selection-changed", when the user selects another row or none, or the selected row is
 * not in a new table; "activated"; and "shown", when a new table has taken the place of the last,
 * which is after a job if anything carries over. */
#pragma once

#include <gtk/gtk.h>

#include "model/export/outline.h"

#define LS_TYPE_TABLE_VIEW (ls_table_view_get_type ())
G_DECLARE_FINAL_TYPE (LsTableView, ls_table_view, LS, TABLE_VIEW, GtkWidget)

/* @name is what an exported file is called at first. */
LsTableView *ls_table_view_new (const char *name);

/* Rows come in the table's own order until the user sorts. The column sorted by carries over by its
 * key, and the selected and expanded rows by their text cells. */
void ls_table_view_set_table (LsTableView *self, LsTable *table);

/* The table, perhaps one of children, that holds the selected row, and the row's index in it. NULL
 * if no row is selected. */
LsTable *ls_table_view_get_selected (LsTableView *self, guint64 *index);
void ls_table_view_unselect (LsTableView *self);
/* Selects a row of the table that was set last, and scrolls to it, without "selection-changed". */
void ls_table_view_select_row (LsTableView *self, guint64 index);
/* The same, and brings the row to the middle, for one that is read with its neighbours. */
void ls_table_view_center_row (LsTableView *self, guint64 index);
typedef struct
{
  LsOutline *outline; /* NULL until there is a table */
  guint64 first_line;
  guint64 selected_line;
  const char *caption;
} LsTableSight;

/* What is on screen. */
LsTableSight ls_table_view_get_sight (LsTableView *self);

/* Whether it is still sorting, expanding, reading rows or copying. */
gboolean ls_table_view_is_busy (LsTableView *self);

/* From the selected row, or else the top, expands each first child in the tables' own order, and
 * selects the last. */
void ls_table_view_expand_first_path (LsTableView *self);
void ls_table_view_collapse_all (LsTableView *self);

/* Shown in the context menu above the items that copy and export. */
void ls_table_view_set_extra_menu (LsTableView *self, GMenuModel *menu);
/* A few pale words beside the title of the first column, such as the number of rows. */
void ls_table_view_set_caption (LsTableView *self, const char *caption);
