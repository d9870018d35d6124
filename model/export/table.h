/* A table whose rows are made on request, so that one of millions costs no more than the rows in
 * view. It is immutable, and any thread may read it. A row may have a table of children, with the
 * same columns. */
#pragma once

#include <gio/gio.h>

#include "model/export/table-writer.h"

#define LS_TABLE_MAX_COLUMNS 32

typedef struct _LsTable LsTable;

typedef struct
{
  /* Fills a cell for each column. Text must live as long as the table, and be worded for the
   * calling thread's locale (model/base/wordings.h). */
  void (*get_row) (gconstpointer data, guint64 index, LsTableCell *cells);
  GDestroyNotify free_data;
  /* Both are NULL for a flat table. The second may scan the capture; NULL if cancelled. */
  gboolean (*has_children) (gconstpointer data, guint64 index);
  LsTable *(*new_children) (gconstpointer data, guint64 index, GCancellable *cancellable);

  /* For a flat table whose @get_row reads the capture, and so must stay off the main thread. */
  gboolean is_slow;
  /* For one that is quick only in order, until this has run. FALSE if cancelled. */
  gboolean (*prepare_any_order) (gconstpointer data, GCancellable *cancellable);
} LsTableClass;

/* Takes over @data. @columns must live as long as @data does. */
LsTable *ls_table_new (const LsTableClass *class, const LsColumn *columns, guint n_columns,
                       guint64 n_rows, gpointer data);
LsTable *ls_table_ref (LsTable *self);
void ls_table_unref (LsTable *self);

gconstpointer ls_table_get_data (const LsTable *self);
guint64 ls_table_count_rows (const LsTable *self);
const LsColumn *ls_table_get_columns (const LsTable *self, guint *n_columns);
/* Cells that the table does not fill are all zeros. */
void ls_table_get_row (const LsTable *self, guint64 index, LsTableCell *cells);

/* The first text column with a title, which names the rows; or else the first. */
guint ls_table_find_main_column (const LsTable *self);

gboolean ls_table_is_tree (const LsTable *self);
gboolean ls_table_has_children (const LsTable *self, guint64 index);
/* NULL if the row has none, or if cancelled. */
LsTable *ls_table_new_children (const LsTable *self, guint64 index, GCancellable *cancellable);

gboolean ls_table_is_slow (const LsTable *self);
gboolean ls_table_prepare_any_order (const LsTable *self, GCancellable *cancellable);

/* Writes the first @limit rows, or all for 0, in the table's own order and without their children.
 * @json, @format and @key are as for ls_table_writer_new(). */
void ls_table_write (const LsTable *self, LsJsonWriter *json, LsOutputFormat format,
                     const char *key, guint64 limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsTable, ls_table_unref)
