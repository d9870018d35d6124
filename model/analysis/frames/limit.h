/* The frames of a frame log that one side limits, for the rules on them. */
#pragma once

#include "model/analysis/findings/finding.h"
#include "model/analysis/frames/frame-set.h"

typedef struct
{
  guint count;
  guint n_frames;     /* in the range */
  gint64 mean_ns;     /* of the limited frames, like the rest */
  gint64 mean_cpu_ns; /* these two may be LS_NOT_MEASURED */
  gint64 mean_gpu_ns;
  double gpu_share; /* NaN if it was not measured */
  gint64 stake_ns;  /* their time, less the GPU's work where the CPU limits them */
  LsRange longest_run;
} LsFrameLimit;

/* FALSE unless the inquiry's frames are a program's, from a log, and enough of their time is in
 * frames that are @bound. Stutters are left to their own rule. */
gboolean ls_frame_limit_find (LsInquiry *inquiry, LsBound bound, LsFrameLimit *limit);
/* A sentence on how many frames they are, and how long. */
char *ls_frame_limit_dup_extent (const LsFrameLimit *self);
