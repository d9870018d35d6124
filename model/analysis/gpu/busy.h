/* When GPU queues have work. */
#pragma once

#include "model/store/capture.h"

/* The union of the jobs of @lanes, GPU lanes, clipped to @range: an array of LsRange in order, of
 * which no two touch. NULL if cancelled. */
GArray *ls_gpu_dup_busy_spans (const LsLane *const *lanes, guint n_lanes, LsRange range,
                               GCancellable *cancellable);

/* How much of @range lies in @spans. O(log n) and the spans that it touches. */
gint64 ls_spans_measure (const GArray *spans, LsRange range);
/* The same for ranges that come in order. *@position starts at 0, or at ls_spans_find(). */
gint64 ls_spans_measure_from (const GArray *spans, guint *position, LsRange range);
/* The index of the first span that ends after @time_ns; may be one past the last. */
guint ls_spans_find (const GArray *spans, gint64 time_ns);
/* Unites @spans with @span, which starts no earlier than the last of them. */
void ls_spans_add (GArray *spans, LsRange span);
