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
    {
      LsRange span = { MAX (job.span.start_ns, range.start_ns),
                       MIN (job.span.end_ns, range.end_ns) };
      LsRange *last = spans->len > 0 ? &g_array_index (spans, LsRange, spans->len - 1) : NULL;

      if (ls_range_length (span) <= 0)
        continue;
      if (last != NULL && span.start_ns <= last->end_ns)
        last->end_ns = MAX (last->end_ns, span.end_ns);
      else
        g_array_append_val (spans, span);
    }
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&spans);
}

gint64
ls_spans_measure (const GArray *spans, LsRange range)
{
  const LsRange *all = (const LsRange *) (gconstpointer) spans->data;
  guint low = 0, high = spans->len;
  gint64 sum_ns = 0;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (all[middle].end_ns <= range.start_ns)
        low = middle + 1;
      else
        high = middle;
    }
  for (guint i = low; i < spans->len && all[i].start_ns < range.end_ns; i++)
    sum_ns += ls_range_overlap (range, all[i].start_ns, all[i].end_ns);
  return sum_ns;
}
