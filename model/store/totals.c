#include "model/store/totals.h"

#include "model/base/varint.h"
#include "model/store/columns.h"

/* Within one row, self time mostly equals total time, so only the difference is stored. */
enum
{
  LABEL_STEP,
  COUNT,
  TOTAL,
  TOTAL_LESS_SELF,
  OUTERMOST_CALL,
  N_COLUMNS
};

/* Scanning every label beats sorting the entries once they are this dense. */
#define DENSE_LABELS_PER_ENTRY 32

void
ls_totals_init (LsTotals *self, guint32 n_labels)
{
  *self =
      (LsTotals){ .entries = g_new (LsTotal, n_labels), .positions = g_new0 (guint32, n_labels) };
}

void
ls_totals_reset (LsTotals *self)
{
  for (gsize i = 0; i < self->count; i++)
    self->positions[self->entries[i].label] = 0;
  self->count = 0;
}

void
ls_totals_clear (LsTotals *self)
{
  g_clear_pointer (&self->entries, g_free);
  g_clear_pointer (&self->positions, g_free);
}

void
ls_totals_add (LsTotals *self, const LsTotal *total)
{
  LsTotal *sum = ls_totals_get (self, (guint32) total->label);

  sum->count += total->count;
  sum->self_ns += total->self_ns;
  sum->total_ns += total->total_ns;
  sum->outermost_call_ns += total->outermost_call_ns;
}

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  return (*(const guint64 *) a > *(const guint64 *) b)
         - (*(const guint64 *) a < *(const guint64 *) b);
}

static void
list_labels_in_order (const LsTotals *self, guint64 *labels)
{
  guint64 highest = 0;

  for (gsize i = 0; i < self->count; i++)
    {
      labels[i] = self->entries[i].label;
      highest = MAX (highest, labels[i]);
    }
  if (highest > self->count * DENSE_LABELS_PER_ENTRY)
    {
      qsort (labels, self->count, sizeof *labels, compare_labels);
      return;
    }
  for (guint64 label = 0; label <= highest; label++)
    if (self->positions[label] != 0)
      *labels++ = label;
}

LsChunk
ls_totals_write (const LsTotals *self, LsChunkWriter *writer)
{
  gsize count = self->count;
  g_autofree guint64 *values = g_new (guint64, count * N_COLUMNS);
  guint64 previous_label = 0;

  list_labels_in_order (self, values);
  for (gsize i = 0; i < count; i++)
    {
      const LsTotal *total = &self->entries[self->positions[values[i]] - 1];

      values[LABEL_STEP * count + i] = total->label - previous_label;
      values[COUNT * count + i] = total->count;
      values[TOTAL * count + i] = total->total_ns;
      values[TOTAL_LESS_SELF * count + i] = ls_zigzag ((gint64) (total->total_ns - total->self_ns));
      values[OUTERMOST_CALL * count + i] = total->outermost_call_ns;
      previous_label = total->label;
    }
  return ls_columns_write (writer, values, count, N_COLUMNS);
}

gboolean
ls_totals_add_chunk (LsTotals *self, const LsBacking *backing, LsChunk chunk, guint32 n_labels)
{
  g_auto (LsColumns) columns = { 0 };
  g_autofree guint64 *values = NULL;
  gsize count;

  if (!ls_columns_read (&columns, backing, chunk, LS_TOTALS_MAX_ENTRIES))
    return FALSE;
  count = columns.count;
  values = ls_columns_dup_all (&columns, N_COLUMNS);
  for (gsize i = 0; i < count; i++)
    {
      values[i] += i > 0 ? values[i - 1] : 0;
      if (values[i] >= n_labels)
        return FALSE;
    }
  for (gsize i = 0; i < count; i++)
    {
      LsTotal total = {
        .label = values[i],
        .count = values[COUNT * count + i],
        .total_ns = values[TOTAL * count + i],
        .outermost_call_ns = values[OUTERMOST_CALL * count + i],
      };

      total.self_ns = total.total_ns - (guint64) ls_unzigzag (values[TOTAL_LESS_SELF * count + i]);
      ls_totals_add (self, &total);
    }
  return TRUE;
}
