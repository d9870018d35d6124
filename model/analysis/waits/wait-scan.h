/* Reads the waits of one thread, and tells for each where it happened and whether it is mere
 * idling. docs/waits.md has the definitions. */
#pragma once

#include "model/analysis/waits/places.h"
#include "model/analysis/waits/program.h"
#include "model/analysis/waits/wait-objects.h"
#include "model/query/scope.h"
#include "model/store/surroundings.h"

typedef enum
{
  LS_WAITS_NOT_MEASURED,
  LS_WAITS_FROM_CALLS,
  LS_WAITS_FROM_SCHEDULER,
} LsWaitSource;

typedef struct
{
  LsEventId id; /* of the blocked state, or of the call */
  LsRange span; /* clipped to the range */
  gint64 wait_ns;
  guint32 place;
  gboolean is_described; /* the recorder has looked into it */
  LsWaitObject object;
  gboolean has_timed_out;
  LsWaitFlags flags;
  gboolean is_cut; /* by an end of the range or of the capture */
  gboolean is_idle;
  gint64 work_start_ns; /* of the slice of work that it interrupts; LS_NO_TIME for none */
  gboolean has_wakeup;
  guint32 waker; /* a thread's label; 0 for a timer or a device, if it has a wakeup */
} LsWait;

typedef struct
{
  const LsScope *scope;
  const LsProgram *program;
  LsPlaces *places;
  LsWaitObjects *objects;
  GCancellable *cancellable;
  void (*visit) (const LsWait *wait, gpointer data);
  gpointer data;
} LsWaitScan;

/* Waits from the scheduler come in time order; calls do so only for each depth. */
void ls_wait_scan_thread (const LsWaitScan *self, const LsLane *thread, LsWaitSource source);

/* NULL if it has none. */
const LsRow *ls_thread_find_states (const LsLane *thread);
/* What holds for all of the thread's life, even if @capture is an excerpt. */
LsLaneFacts ls_thread_get_facts (const LsCapture *capture, const LsLane *thread);

/* Whether the scheduler was recorded: wakeups alone do not tell what a thread does. */
gboolean ls_capture_has_scheduling (const LsCapture *capture);
/* Whether any slice's name is that of a call that can block. Reads only the labels. */
gboolean ls_capture_has_blocking_calls (const LsCapture *capture, LsPlaces *places);
