/* How long threads ran, from their samples. Samples of CPU time say so outright. Cycles are divided
 * by the clock rate, which shows wherever a thread ran from one sample right up to the next. */
#pragma once

#include "model/analysis/inquiry.h"

typedef struct
{
  gint64 all_ns;
  const LsLane *busiest;
  gint64 busiest_ns;
  guint64 n_busiest_samples;
  gboolean is_estimated; /* from cycles */
  double weight_per_ns;
} LsRunning;

/* Gives an LsRunning; NULL where the samples cannot tell. */
extern const LsAnalysis ls_running_analysis;
