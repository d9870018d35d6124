/* A table of given rows, with the columns Name, Count, Level and an untitled "length". Down to a
 * given depth, every row has the same rows as its children. */
#pragma once

#include <string.h>

#include "model/export/table.h"

typedef struct
{
  const char *name;
  gint64 count;
  double level;
} LsSampleRow;

typedef struct
{
  guint n_rows;
  guint depth;
  LsSampleRow rows[];
} LsSampleRows;

static inline LsTable *ls_sample_table_new (const LsSampleRow *rows, guint n_rows, guint depth);

static inline void
ls_sample_table_get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const LsSampleRow *row = &((const LsSampleRows *) data)->rows[index];

  cells[0].text = row->name;
  cells[1] = (LsTableCell){ .number = row->count, .bar = (double) row->count / 3 };
  cells[2] = ls_decimal_cell (row->level);
  cells[3].number = (gint64) strlen (row->name);
}

static inline gboolean
ls_sample_table_has_children (gconstpointer data, guint64 index)
{
  return ((const LsSampleRows *) data)->depth > 0;
}

static inline LsTable *
ls_sample_table_new_children (gconstpointer data, guint64 index, GCancellable *cancellable)
{
  const LsSampleRows *parent = data;

  return ls_sample_table_new (parent->rows, parent->n_rows, parent->depth - 1);
}

static inline LsTable *
ls_sample_table_new (const LsSampleRow *rows, guint n_rows, guint depth)
{
  static const LsTableClass class = { ls_sample_table_get_row, g_free, ls_sample_table_has_children,
                                      ls_sample_table_new_children };
  static const LsColumn columns[] = {
    { "name", "Name", LS_COLUMN_TEXT },
    { "count", "Count", LS_COLUMN_COUNT, .has_bar = TRUE },
    { "level", "Level", LS_COLUMN_VALUE, .spare_rank = 1 },
    { "length", NULL, LS_COLUMN_COUNT },
  };
  LsSampleRows *data = g_malloc (sizeof *data + n_rows * sizeof *rows);

  *data = (LsSampleRows){ n_rows, depth };
  memcpy (data->rows, rows, n_rows * sizeof *rows);
  return ls_table_new (&class, columns, G_N_ELEMENTS (columns), n_rows, data);
}
