/* Blocked time by thread, blocking call and stack. One pass over the threads' states or, for those
 * without any, over their slices; memory grows only with the number of distinct places. */
#pragma once

#include "model/analysis/inquiry.h"
#include "model/analysis/waits/thread-time.h"
#include "model/analysis/waits/wait-scan.h"

/* The waits of one thread in one place. */
typedef struct
{
  const LsLane *thread;
  LsWaitSource source;
  guint32 place;
  const char *call; /* NULL if it is unknown */
  LsCallKind kind;
  gboolean is_idle;
  LsWaitFlags flags; /* LS_WAIT_UNINTERRUPTIBLE and LS_WAIT_FOR_IO */

  guint64 count;
  guint64 n_cut;
  gint64 wait_ns;
  LsWait longest;
  LsWaitObject object; /* of the longest that tells any */
  gint64 object_wait_ns;
  gboolean has_other_objects;

  /* Who ended the most of that time: a thread's label, or 0 for timers and devices. */
  gboolean has_waker;
  guint32 waker;
  gint64 waker_ns;
} LsWaitRow;

typedef struct
{
  const LsLane *thread;
  LsWaitSource source;
  gboolean has_states;
  LsThreadTime time;
  guint64 n_waits;
  gint64 wait_ns;           /* of its rows; from calls, that lies within the unknown time */
  gint64 non_idle_ns;       /* of that */
  const LsWaitRow *longest; /* its first row that is not idle, or else its first, or NULL */
} LsThreadWaits;

typedef struct
{
  LsScope scope;              /* its range lies within the capture */
  LsWaitSource source;        /* the best of any thread */
  guint n_threads_from_calls; /* that have rows */

  gint64 measured_ns; /* of the range, from where the cores' data begin; without cores, all of it */
  guint n_cores;      /* 0 if it is unknown */
  double cores_busy_share; /* of that time and all cores, in scope or not; NaN if unknown */
  gint64 cpu_ns;           /* of the threads in scope; LS_NO_TIME without the scheduler */

  LsProgram program;
  const LsThreadWaits *main_thread; /* NULL if the program has none in scope */
  gint64 program_cpu_ns;            /* LS_NO_TIME without a program or the scheduler */
  gint64 program_wait_ns; /* not idle, summed over its threads; LS_NO_TIME if not measured */
  const LsWaitRow *program_longest; /* its first row that is not idle, or NULL */

  GArray *rows;    /* LsWaitRow, the most time first */
  GArray *threads; /* LsThreadWaits, in the order of their lanes */
  LsPlaces *places;
  LsWaitObjects *objects;
} LsWaits;

/* NULL if cancelled. */
LsWaits *ls_waits_new (const LsScope *scope, GCancellable *cancellable);
LsWaits *ls_waits_ref (LsWaits *self);
void ls_waits_unref (LsWaits *self);

/* NULL if it is not in scope. */
const LsThreadWaits *ls_waits_find_thread (const LsWaits *self, const LsLane *thread);
/* The waits behind @row, as LsWait in time order. Scans its thread again; one caller at a time. */
GArray *ls_waits_list (const LsWaits *self, const LsWaitRow *row, GCancellable *cancellable);

/* What the figures rest on, if that is not the scheduler alone; else NULL. */
const char *ls_waits_explain_source (const LsWaits *self);
/* How to record the scheduler. */
const char *ls_waits_get_recipe (const LsCapture *capture);

/* Gives an LsWaits. */
extern const LsAnalysis ls_waits_analysis;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsWaits, ls_waits_unref)
