/* Between the stack of open calls and what feeds it. */
#pragma once

#include "model/analysis/profile/calls.h"

typedef struct
{
  const LsProfile *profile;
  const LsCallVisitor *visitor;
  gpointer data;
  GCancellable *cancellable;
  gboolean is_ended;
  guint32 *lane_groups;
  guint32 *merged_names; /* by string; may be NULL */

  LsCall *open;
  guint32 *keys;
  guint n_open;
  guint capacity;
} LsWalk;

/* The feeder fills in the call's key, group, is_counted, is_own, id, span and amount in between. */
LsCall *ls_walk_prepare (LsWalk *self);
void ls_walk_enter (LsWalk *self);
void ls_walk_leave (LsWalk *self);
/* Both of the first two, for a slice or job. */
void ls_walk_enter_slice (LsWalk *self, const LsRow *row, LsEventId id, guint32 label, LsRange span,
                          gboolean is_counted);

/* Looks at the cancellable, which takes a little time. */
gboolean ls_walk_should_end (LsWalk *self);

/* Called after a slice has been entered, to put calls inside it. */
typedef void (*LsSliceHook) (LsWalk *walk, LsEventId id, gpointer data);

/* The slices of @thread and its API calls that touch the range of @scope. @hook may be NULL. */
void ls_walk_thread (LsWalk *walk, const LsScope *scope, const LsLane *thread, LsSliceHook hook,
                     gpointer data);
void ls_walk_jobs (LsWalk *walk);
void ls_walk_samples (LsWalk *walk);
