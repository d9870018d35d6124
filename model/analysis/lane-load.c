#include "model/analysis/lane-load.h"

#include "model/analysis/gpu/busy.h"

typedef struct
{
  LsRange range;
  gint64 busy_ns;
} Sum;

static gboolean
add_node (const LsRow *row, guint level, guint32 index, gpointer data)
{
  const LsNode *node = ls_row_get_node (row, level, index);
  gboolean is_inside = ls_node_is_inside (node, ((Sum *) data)->range);
  g_autoptr (LsBlock) block = level == 0 && !is_inside ? ls_row_acquire_block (row, index) : NULL;
  Sum *sum = data;

  if (is_inside)
    sum->busy_ns = ls_add_durations (sum->busy_ns, node->busy_ns);
  for (guint i = 0; block != NULL && i < block->count; i++)
    sum->busy_ns =
        ls_add_durations (sum->busy_ns, (guint64) ls_range_overlap (sum->range, block->start_ns[i],
                                                                    block->end_ns[i]));
  return level > 0 && !is_inside;
}

double *
ls_scope_dup_busy_shares (const LsScope *scope, GCancellable *cancellable)
{
  double *shares = g_new0 (double, scope->capture->lanes->len + 1);

  for (guint i = 0; i < scope->capture->lanes->len && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      const LsLane *lane = ls_capture_get_lane (scope->capture, i);
      g_autoptr (GArray) spans = lane->kind == LS_LANE_GPU
                                     ? ls_gpu_dup_busy_spans (&lane, 1, scope->range, cancellable)
                                     : NULL;
      Sum sum = { scope->range, spans ? ls_spans_measure (spans, scope->range) : 0 };

      if (lane->kind == LS_LANE_CORE && lane->rows->len > 0)
        ls_row_walk (ls_lane_get_row (lane, 0), scope->range, add_node, &sum);
      shares[i] = MIN ((double) sum.busy_ns / (double) ls_range_length (scope->range), 1);
    }
  return shares;
}
