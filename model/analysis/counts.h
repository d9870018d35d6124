/* How many events of each kind touch a range. Over the whole capture it reads only the directory
 * and the links, samples and frames. */
#pragma once

#include "model/analysis/frames.h"

typedef struct
{
  guint64 slices; /* finished, on threads and GPU lanes */
  guint64 unclosed_slices;
  guint64 async_slices; /* finished */
  guint64 unclosed_async_slices;
  guint64 gpu_slices; /* finished GPU jobs */
  guint64 gpu_linked; /* those of them that have a submitter */
  guint64 api_calls;
  guint64 samples;
  guint64 sched_switches;
  guint64 vsyncs;
  guint64 instants;
  guint64 counter_points;
  guint64 links; /* that end in the range */

  LsFrameStats frames; /* of the first frame lane */

  gboolean lacks_switches; /* threads changed state, but on which cores was not recorded */
  gboolean has_gpu_jobs;   /* anywhere in the capture; if not, GPU time was not measured */
  gint64 gpu_time_ns;      /* the sum over finished jobs, clipped to the range */
} LsCounts;

LsCounts ls_counts_compute (const LsCapture *capture, LsRange range);
/* With a filter, this scans the capture. */
LsCounts ls_counts_compute_in (const LsScope *scope);

/* Of the whole capture, from its directory alone, in time that does not grow with its events. Only
 * the numbers of slices, calls and jobs are exact; frames, points and samples tell if there are
 * any, and links and times are left out. */
LsCounts ls_counts_glance (const LsCapture *capture);
