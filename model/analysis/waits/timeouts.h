/* Waits of nearly one length that no thread ends: a timer does. Most are meant, as in a heartbeat
 * or a frame limiter; docs/waits.md tells which are not. */
#pragma once

#include "model/analysis/waits/waits.h"

typedef struct
{
  guint count; /* 0 if there are too few to tell */
  gint64 total_ns;
  gint64 length_ns; /* the typical one */
  LsWait first;
  gboolean has_wakeups; /* all were recorded, so it is certain that no thread ended them */
  gboolean holds_up_work;
} LsTimeouts;

/* @list is from ls_waits_list(). */
LsTimeouts ls_timeouts_find (const LsWaits *waits, const LsWaitRow *row, const GArray *list,
                             GCancellable *cancellable);
