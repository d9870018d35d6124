#include "model/export/table.h"

#include <string.h>

struct _LsTable
{
  const LsTableClass *class;
  const LsColumn *columns;
  guint n_columns;
  guint64 n_rows;
  gpointer data;
};

LsTable *
ls_table_new (const LsTableClass *class, const LsColumn *columns, guint n_columns, guint64 n_rows,
              gpointer data)
{
  LsTable *self;

  g_return_val_if_fail (n_columns <= LS_TABLE_MAX_COLUMNS, NULL);

  self = g_atomic_rc_box_new (LsTable);
  *self = (LsTable){ class, columns, n_columns, n_rows, data };
  return self;
}

LsTable *
ls_table_ref (LsTable *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_table (gpointer data)
{
  const LsTable *self = data;

  if (self->class->free_data != NULL)
    self->class->free_data (self->data);
}

void
ls_table_unref (LsTable *self)
{
  g_atomic_rc_box_release_full (self, clear_table);
}

gconstpointer
ls_table_get_data (const LsTable *self)
{
  return self->data;
}

guint64
ls_table_count_rows (const LsTable *self)
{
  return self->n_rows;
}

const LsColumn *
ls_table_get_columns (const LsTable *self, guint *n_columns)
{
  *n_columns = self->n_columns;
  return self->columns;
}

void
ls_table_get_row (const LsTable *self, guint64 index, LsTableCell *cells)
{
  memset (cells, 0, self->n_columns * sizeof *cells);
  g_return_if_fail (index < self->n_rows);

  self->class->get_row (self->data, index, cells);
}

guint
ls_table_find_main_column (const LsTable *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].type == LS_COLUMN_TEXT && self->columns[i].title != NULL)
      return i;
  return 0;
}

gboolean
ls_table_is_tree (const LsTable *self)
{
  return self->class->has_children != NULL;
}

gboolean
ls_table_has_children (const LsTable *self, guint64 index)
{
  return ls_table_is_tree (self) && self->class->has_children (self->data, index);
}

LsTable *
ls_table_new_children (const LsTable *self, guint64 index, GCancellable *cancellable)
{
  if (!ls_table_has_children (self, index))
    return NULL;
  return self->class->new_children (self->data, index, cancellable);
}

gboolean
ls_table_is_slow (const LsTable *self)
{
  return self->class->is_slow;
}

gboolean
ls_table_prepare_any_order (const LsTable *self, GCancellable *cancellable)
{
  return self->class->prepare_any_order == NULL
         || self->class->prepare_any_order (self->data, cancellable);
}

void
ls_table_write (const LsTable *self, LsJsonWriter *json, LsOutputFormat format, const char *key,
                guint64 limit)
{
  LsTableWriter *writer = ls_table_writer_new (json, format, key, self->columns, self->n_columns);
  guint64 n_rows = limit > 0 ? MIN (limit, self->n_rows) : self->n_rows;
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];

  for (guint64 i = 0; i < n_rows && !ferror (json->out); i++)
    {
      ls_table_get_row (self, i, cells);
      ls_table_writer_add (writer, cells);
    }
  ls_table_writer_finish (writer);
}
