/* Where a thread's time goes, by the scheduler. The four always add up to the range. */
#pragma once

#include "model/store/capture.h"

typedef struct
{
  gint64 running_ns;
  gint64 runnable_ns;
  gint64 blocked_ns;
  gint64 unknown_ns; /* all of it for a thread without states */
} LsThreadTime;

/* Decompresses the blocks of states in @range, through the cache. */
LsThreadTime ls_thread_time_measure (const LsLane *thread, LsRange range);
