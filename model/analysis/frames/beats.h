/* Where frames come at a steady rate, which is the sign of a cap. */
#pragma once

#include "model/analysis/frames.h"

/* Fewer frames cannot show a steady rate. */
#define LS_MIN_STEADY_FRAMES 8

/* A frame's beat is one of that many refresh rates, or one of the two below. */
#define LS_N_RATES 12
#define LS_BEAT_STEADY LS_N_RATES
#define LS_BEAT_UNSTEADY (LS_N_RATES + 1)

/* Fills in a beat for each frame. Returns the period of the fastest refresh rate that is kept, in
 * nanoseconds; 0 for none. */
double ls_frames_find_beats (const GArray *frames, guint8 *beats);

/* Whether displays commonly refresh, or limiters commonly tick, that often. */
gboolean ls_is_refresh_period (gint64 period_ns);
