/* Cache misses, instructions per cycle and page faults by function. docs/memory.md gives the
 * definitions. A function's figures are those of the samples taken in it, not in its callees. */
#pragma once

#include "model/analysis/drivers/drivers.h"
#include "model/analysis/memory/bandwidth.h"

/* A ratio needs this many samples of each of its events, which makes it good to about a third. */
#define LS_MIN_RATIO_SAMPLES 20

typedef enum
{
  LS_MEMORY_TIME, /* whichever event stands for CPU time */
  LS_MEMORY_CYCLES,
  LS_MEMORY_INSTRUCTIONS,
  LS_MEMORY_MISSES,
  LS_MEMORY_ACCESSES,
  LS_MEMORY_FAULTS,
  LS_N_MEMORY_EVENTS,
} LsMemoryEvent;

/* The thread on which a function has most of an event. */
typedef struct
{
  const LsLane *lane;
  guint64 weight;
} LsMainThread;

/* The ratios are NaN where they were not measured. */
typedef struct
{
  guint32 label;
  LsStackSum sums[LS_N_MEMORY_EVENTS];
  double instructions_per_cycle;
  double misses_per_1000_instructions;
  double miss_ratio;
  double bandwidth;         /* the mean of the bandwidth counter at its samples of misses */
  LsTrafficLevel traffic;   /* at most of those */
  gboolean is_memory_bound; /* hot, mostly stalled, and with enough misses to explain that */
  LsMainThread time_thread;
  LsMainThread fault_thread;
  LsEventId example; /* a sample in it */
} LsMemoryFunction;

/* Immutable, so any thread may read it. */
typedef struct
{
  LsCapture *capture;
  const char *events[LS_N_MEMORY_EVENTS];  /* their names; NULL for those that were not sampled */
  gboolean is_counted[LS_N_MEMORY_EVENTS]; /* sampled with periods, so that weights are counts */
  LsStackSum sums[LS_N_MEMORY_EVENTS];
  gboolean has_first_level_misses; /* only, which mostly hit the next level */
  const LsLane *bandwidth_counter; /* may be NULL */
  GArray *functions;               /* LsMemoryFunction, by misses, then page faults, then time */
} LsMemory;

/* NULL if cancelled. The filter chooses samples; bandwidth counters count anyway. */
LsMemory *ls_memory_new (const LsScope *scope, GCancellable *cancellable);
LsMemory *ls_memory_ref (LsMemory *self);
void ls_memory_unref (LsMemory *self);

/* Whether any of @events, an array of LsSampledEvent, tells of memory access. */
gboolean ls_memory_has_events (const LsCapture *capture, const GArray *events);

/* Its result is an LsMemory. */
extern const LsAnalysis ls_memory_analysis;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsMemory, ls_memory_unref)
