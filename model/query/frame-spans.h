/* Where the frames of a capture are. A lane of frames says so outright. Without one, they are taken
 * from the first of these that the capture has: slices that are frames, such as ProfilerStep#N; the
 * time from one present call to the next; the time from one vsync to the next. */
#pragma once

#include "model/store/capture.h"

/* An array of LsRange, in order and each with a length; empty if nothing marks frames. May read
 * every slice, so keep it off the main thread. */
GArray *ls_capture_dup_frame_spans (const LsCapture *capture, GCancellable *cancellable);

/* The number of @frames that start at or before @time_ns. O(log n). */
guint ls_frame_spans_count_started (const GArray *frames, gint64 time_ns);
