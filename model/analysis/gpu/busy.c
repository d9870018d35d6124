#include "model/analysis/gpu/busy.h"

#include "model/analysis/gpu/jobs.h"

GArray *
ls_gpu_dup_busy_spans (const LsLane *const *lanes, guint n_lanes, LsRange range,
                       GCancellable *cancellable)
{
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (LsRange));
  g_autoptr (LsJobIter) jobs = ls_job_iter_new (lanes, n_lanes, range, cancellable);
  LsGpuJob job;

  while (ls_job_iter_next (jobs, &job))
    ls_spans_add (spans, (LsRange){ MAX (job.span.start_ns, range.start_ns),
                                    MIN (job.span.end_ns, range.end_ns) });
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&spans);
}

guint
ls_spans_find (const GArray *spans, gint64 time_ns)
{
  const LsRange *all = (const LsRange *) (gconstpointer) spans->data;
  guint low = 0, high = spans->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (all[middle].end_ns <= time_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gint64
ls_spans_measure_from (const GArray *spans, guint *position, LsRange range)
{
  const LsRange *all = (const LsRange *) (gconstpointer) spans->data;
  gint64 sum_ns = 0;

  while (*position < spans->len && all[*position].end_ns <= range.start_ns)
    ++*position;
  for (guint i = *position; i < spans->len && all[i].start_ns < range.end_ns; i++)
    sum_ns += ls_range_overlap (range, all[i].start_ns, all[i].end_ns);
  return sum_ns;
}

gint64
ls_spans_measure (const GArray *spans, LsRange range)
{
  guint position = ls_spans_find (spans, range.start_ns);

  return ls_spans_measure_from (spans, &position, range);
}

void
ls_spans_add (GArray *spans, LsRange span)
{
  LsRange *last = spans->len > 0 ? &g_array_index (spans, LsRange, spans->len - 1) : NULL;

  if (ls_range_length (span) <= 0)
    return;
  if (last != NULL && span.start_ns <= last->end_ns)
    last->end_ns = MAX (last->end_ns, span.end_ns);
  else
    g_array_append_val (spans, span);
}
