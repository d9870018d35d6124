/* The API calls that bear on a GPU's idle time: those that wait for it, and draws. One scan of the
 * API lanes in an inquiry's scope. */
#pragma once

#include "model/analysis/gpu/report.h"

/* The calls of one name that one slice makes on one thread. */
typedef struct
{
  const LsLane *thread;
  const LsGpuDevice *device; /* NULL in a capture without jobs, where only long readbacks count */
  guint32 call;              /* labels; the caller is 0 outside any slice */
  guint32 caller;
  guint64 count;
  gint64 wait_ns;
  /* The GPU's late time up to the thread's next wait, but no more than each call waited: without
   * the wait, the thread would have been only that far ahead. */
  gint64 cost_ns;
  gint64 largest_ns;
  LsEventId example;
  LsRange example_span;
} LsGpuSync;

typedef struct
{
  const LsLane *thread; /* that spends most in draws; NULL for none */
  guint32 call;         /* the label of its first */
  guint64 count;
  gint64 time_ns;
} LsDrawCalls;

typedef struct
{
  GArray *syncs; /* LsGpuSync, the costliest first, and then the longest */
  LsDrawCalls draws;
} LsGpuApiCalls;

extern const LsAnalysis ls_gpu_api_calls_analysis;
