/* How busy the threads and the GPU queues are over the whole capture, from the summaries of each
 * lane's outermost rows. The overview strip draws it. */
#pragma once

#include "model/store/capture.h"

#define LS_ACTIVITY_BUCKETS 1024

/* In each bucket, the mean number of lanes at work. */
typedef struct
{
  gboolean is_measured;
  float peak;
  float busy[LS_ACTIVITY_BUCKETS];
} LsActivitySeries;

typedef struct
{
  LsActivitySeries cpu;
  LsActivitySeries gpu;
  LsRange work; /* from the first slice on a thread or GPU to the last, or all of a recording */
} LsActivity;

/* Free with g_free(). */
LsActivity *ls_activity_new (const LsCapture *capture);
