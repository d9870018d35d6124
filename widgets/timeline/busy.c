/* Measures how busy each GPU queue and core is in the selected range, for the notes beside them. */
#include "model/analysis/gpu/busy.h"
#include "widgets/job.h"
#include "widgets/timeline/timeline-private.h"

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

static gpointer
measure (gpointer input, GCancellable *cancellable, GError **error)
{
  const LsScope *scope = input;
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

static void
take_shares (gpointer owner, gpointer shares, const GError *error)
{
  LsTimeline *self = owner;

  g_free (self->busy_shares);
  self->scene.busy_shares = self->busy_shares = shares;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
free_scope (gpointer scope)
{
  ls_scope_clear (scope);
  g_free (scope);
}

void
ls_timeline_measure_busy (LsTimeline *self)
{
  static const LsJobClass job = { measure, take_shares, free_scope, g_free };
  LsScope scope = { ls_selection_get_capture (self->selection), self->scene.selection };

  ls_job_cancel (&self->busy_job);
  if (ls_range_length (scope.range) == 0)
    {
      take_shares (self, NULL, NULL);
      return;
    }
  scope = ls_scope_copy (&scope);
  ls_job_start (&self->busy_job, &job, self, g_memdup2 (&scope, sizeof scope));
}
