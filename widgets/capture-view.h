/* One open capture: the timeline above the panes, and a banner if part of it could not be read. */
#pragma once

#include "model/analysis/counts.h"
#include "widgets/timeline/timeline.h"

#define LS_TYPE_CAPTURE_VIEW (ls_capture_view_get_type ())
G_DECLARE_FINAL_TYPE (LsCaptureView, ls_capture_view, LS, CAPTURE_VIEW, GtkWidget)

/* Takes over @activity. It and @counts take time to compute, so the loading thread provides them.
 */
LsCaptureView *ls_capture_view_new (LsCapture *capture, LsActivity *activity,
                                    const LsCounts *counts);

LsTimeline *ls_capture_view_get_timeline (LsCaptureView *self);
LsSelection *ls_capture_view_get_selection (LsCaptureView *self);
