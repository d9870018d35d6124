#include "model/analysis/frames/marks.h"

#include "model/store/totals.h"

struct _LsMarks
{
  const LsCapture *capture;
  guint8 *is_marked; /* by label */
  LsTotals totals;
};

LsMarks *
ls_marks_new (const LsCapture *capture, LsLabelTest test, gconstpointer data)
{
  g_autofree guint8 *is_marked = g_new0 (guint8, capture->labels->len);
  gboolean has_any = FALSE;
  LsMarks *self;

  for (guint32 label = 1; label < capture->labels->len; label++)
    if (ls_capture_get_label (capture, label)->kind <= LS_LABEL_ANNOTATION
        && test (capture, label, data))
      has_any = is_marked[label] = TRUE;
  if (!has_any)
    return NULL;
  self = g_new (LsMarks, 1);
  *self = (LsMarks){ capture, g_steal_pointer (&is_marked) };
  ls_totals_init (&self->totals, capture->labels->len);
  return self;
}

void
ls_marks_free (LsMarks *self)
{
  ls_totals_clear (&self->totals);
  g_free (self->is_marked);
  g_free (self);
}

static gboolean
may_have_marks (LsMarks *self, const LsRow *row)
{
  LsChunk chunk = ls_row_get_root (row)->totals;

  ls_totals_reset (&self->totals);
  if (chunk.size == 0
      || !ls_totals_add_chunk (&self->totals, self->capture->backing, chunk,
                               self->capture->labels->len))
    return TRUE;
  for (gsize i = 0; i < self->totals.count; i++)
    if (self->totals.entries[i].count > 0 && self->is_marked[self->totals.entries[i].label])
      return TRUE;
  return FALSE;
}

static void
add_spans (const LsRow *row, const guint8 *is_marked, GArray *spans, GCancellable *cancellable)
{
  for (guint32 index = 0;
       index < ls_row_count_nodes (row, 0) && !g_cancellable_is_cancelled (cancellable); index++)
    {
      g_autoptr (LsBlock) block = ls_row_acquire_block (row, index);

      for (guint i = 0; block != NULL && i < block->count; i++)
        if (is_marked == NULL
            || (is_marked[block->label[i]]
                && !(block->flags[i] & (LS_EVENT_INCOMPLETE | LS_EVENT_CUT))))
          g_array_append_vals (spans, &(LsRange){ block->start_ns[i], block->end_ns[i] }, 1);
    }
}

void
ls_row_add_spans (const LsRow *row, GArray *spans, GCancellable *cancellable)
{
  add_spans (row, NULL, spans, cancellable);
}

static int
compare_ranges (gconstpointer first, gconstpointer second)
{
  const LsRange *a = first;
  const LsRange *b = second;
  gint64 difference_ns =
      a->start_ns != b->start_ns ? a->start_ns - b->start_ns : b->end_ns - a->end_ns;

  return (difference_ns > 0) - (difference_ns < 0);
}

void
ls_ranges_sort (GArray *ranges)
{
  g_array_sort (ranges, compare_ranges);
}

GArray *
ls_marks_dup_spans (LsMarks *self, const LsLane *lane, GCancellable *cancellable)
{
  const LsLane *lanes[] = { lane, lane->kind == LS_LANE_THREAD
                                      ? ls_capture_get_api_lane (self->capture, lane)
                                      : NULL };
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (LsRange));
  gint64 free_ns = 0;
  guint n_kept = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (lanes) && lanes[i] != NULL; i++)
    for (guint index = 0; index < lanes[i]->rows->len; index++)
      {
        const LsRow *row = ls_lane_get_row (lanes[i], index);

        if (ls_row_role_has_slices (row->role) && may_have_marks (self, row))
          add_spans (row, self->is_marked, spans, cancellable);
      }
  ls_ranges_sort (spans);
  for (guint i = 0; i < spans->len; i++)
    {
      LsRange span = g_array_index (spans, LsRange, i);

      if (span.start_ns < free_ns)
        continue;
      g_array_index (spans, LsRange, n_kept++) = span;
      free_ns = MAX (span.end_ns, span.start_ns + 1);
    }
  return g_array_set_size (spans, n_kept);
}
