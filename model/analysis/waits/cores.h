/* How busy the processor was. */
#pragma once

#include "model/store/capture.h"

/* 0 unless the capture has seen all that they did. */
guint ls_cores_count (const LsCapture *capture);
/* The sum over the cores. Reads at most two blocks of each. */
gint64 ls_cores_measure_busy (const LsCapture *capture, LsRange range);
/* The times at which every core ran a thread: an array of LsRange in order, of which no two touch.
 */
GArray *ls_cores_dup_full_spans (const LsCapture *capture, LsRange range,
                                 GCancellable *cancellable);

/* A full buffer drops the scheduler's oldest events, while other data may reach further back. */
gint64 ls_cores_find_start (const LsCapture *capture);
