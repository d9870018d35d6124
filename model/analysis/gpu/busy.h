/* When GPU queues have work. */
#pragma once

#include "model/store/capture.h"

/* The union of the jobs of @lanes, GPU lanes, clipped to @range: an array of LsRange in order, of
 * which no two touch. NULL if cancelled. */
GArray *ls_gpu_dup_busy_spans (const LsLane *const *lanes, guint n_lanes, LsRange range,
                               GCancellable *cancellable);

/* How much of @range lies in @spans. O(log n) and the spans that it touches. */
gint64 ls_spans_measure (const GArray *spans, LsRange range);
