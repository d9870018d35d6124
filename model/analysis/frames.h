/* Statistics over the frames of one swap chain. */
#pragma once

#include "model/query/scope.h"

typedef struct
{
  gint64 start_ns;
  gint64 frame_ns; /* negative if it was not measured */
  gboolean is_stutter;
} LsFrame;

/* Each double is NaN where no frame's time was measured. */
typedef struct
{
  guint64 n_frames;
  guint64 n_stutters;
  double mean_ms;
  double median_ms;
  double p99_ms;      /* by nearest rank */
  double average_fps; /* frames divided by their total time */
  double low1_fps;    /* the same over the slowest 1% */
} LsFrameStats;

/* An array of LsFrame: those of a frame lane that start in @range. A stutter takes at least 1.5
 * times the median of the 19 frames around it, and at least 4 ms more. */
GArray *ls_frames_list (const LsLane *lane, LsRange range);
/* Stutters are judged among all frames in the range, and then the filter applies. */
GArray *ls_frames_list_in (const LsLane *lane, const LsScope *scope);
LsFrameStats ls_frames_summarize (const GArray *frames);
