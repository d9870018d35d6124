/* RenderDoc stalls the program as it starts and ends a capture, which is no stutter of the
 * program's. Depending on the API, that falls in the captured frame or in one beside it. */
#pragma once

#include "model/analysis/frames.h"

/* Whether @span, of a frame of @lane, touches one that RenderDoc captured. */
gboolean ls_lane_is_stalled_by_renderdoc (const LsLane *lane, LsRange span);

/* Makes the times of those among @frames LS_NOT_MEASURED. */
void ls_frames_forget_renderdoc_stalls (GArray *frames, const LsLane *lane);
