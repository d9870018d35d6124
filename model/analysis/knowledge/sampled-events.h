/* What sampled events count, by the names that perf and other recorders give them. */
#pragma once

#include "model/analysis/samples.h"

typedef enum
{
  LS_SAMPLED_OTHER,
  LS_SAMPLED_CLOCK, /* CPU time */
  LS_SAMPLED_CYCLES,
  LS_SAMPLED_TICKS, /* of a sampler that does not say what drives it */
  LS_SAMPLED_INSTRUCTIONS,
  /* Each kind of miss is followed by the accesses that it is a part of. */
  LS_SAMPLED_CACHE_MISSES,
  LS_SAMPLED_CACHE_REFERENCES,
  LS_SAMPLED_LAST_LEVEL_LOAD_MISSES,
  LS_SAMPLED_LAST_LEVEL_LOADS,
  LS_SAMPLED_FIRST_LEVEL_LOAD_MISSES,
  LS_SAMPLED_FIRST_LEVEL_LOADS,
  LS_SAMPLED_PAGE_FAULTS,
  LS_SAMPLED_MINOR_FAULTS,
  LS_SAMPLED_MAJOR_FAULTS,
  LS_N_SAMPLED_KINDS,
} LsSampledKind;

/* Whatever its case, unit ("cpu_core/cycles/") and modifiers ("cycles:upp"). */
LsSampledKind ls_sampled_kind_of_name (const char *name);

/* Which of a capture's events to add up. Those of one kind are added if they count different
 * things, such as the two kinds of core of a hybrid processor; otherwise the most sampled stands
 * alone. */
typedef struct
{
  guint8 *kinds;                         /* an LsSampledKind for each label */
  const char *names[LS_N_SAMPLED_KINDS]; /* the most sampled of each kind, or NULL */
} LsSampledKinds;

/* @events is from ls_sampled_events_list(). */
LsSampledKinds ls_sampled_kinds_sort_out (const LsCapture *capture, const GArray *events);
void ls_sampled_kinds_clear (LsSampledKinds *self);

/* The kind that best stands for time on the CPU; LS_SAMPLED_OTHER if there is none. */
LsSampledKind ls_sampled_kinds_find_time (const LsSampledKinds *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsSampledKinds, ls_sampled_kinds_clear)
