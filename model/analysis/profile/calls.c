#include <string.h>

#include "model/analysis/profile/numbered.h"
#include "model/analysis/profile/walk-private.h"

#define FIRST_CAPACITY 64
#define CALLS_PER_CHECK 1024

gboolean
ls_walk_should_end (LsWalk *self)
{
  return self->is_ended |= g_cancellable_is_cancelled (self->cancellable);
}

LsCall *
ls_walk_prepare (LsWalk *self)
{
  if (self->n_open == self->capacity)
    {
      self->capacity = MAX (FIRST_CAPACITY, 2 * self->capacity);
      self->open = g_renew (LsCall, self->open, self->capacity);
      self->keys = g_renew (guint32, self->keys, self->capacity);
    }
  self->open[self->n_open] = (LsCall){ 0 };
  return &self->open[self->n_open];
}

static gboolean
is_hidden (const LsWalk *self, const LsCall *call, const LsCall *caller)
{
  LsStackMode mode = self->profile->options.stack_mode;

  return !call->is_own
         && (mode == LS_STACKS_MINE
             || (mode == LS_STACKS_MINE_PLUS_ONE && caller != NULL && !caller->is_own));
}

void
ls_walk_enter (LsWalk *self)
{
  LsCall *call = &self->open[self->n_open];
  const LsCall *caller = self->n_open++ > 0 ? call - 1 : NULL;

  if (is_hidden (self, call, caller))
    {
      guint32 foreign = ls_profile_get_foreign_key (self->profile);

      call->is_folded = caller != NULL;
      call->key = caller ? caller->key : foreign;
      if (self->profile->options.grouping != LS_BY_THREAD)
        call->group = caller ? caller->group : foreign;
    }
  call->depth = (caller ? caller->depth : 0) + !call->is_folded;
  call->is_instance =
      call->is_counted && !(call->is_folded && caller != NULL && caller->is_counted);
  self->keys[call->depth - 1] = call->key;
  self->is_ended |= !self->visitor->enter (call, caller, self->keys, self->data);
}

void
ls_walk_leave (LsWalk *self)
{
  LsCall *call = &self->open[--self->n_open];
  LsCall *caller = self->n_open > 0 ? call - 1 : NULL;

  if (call->is_counted)
    call->covered = call->amount;
  if (caller != NULL)
    {
      ls_amount_add (&caller->in_callees, call->amount);
      ls_amount_add (&caller->covered, call->covered);
    }
  if (!self->is_ended)
    self->visitor->leave (call, caller, self->keys, self->data);
}

void
ls_walk_enter_slice (LsWalk *self, const LsRow *row, LsEventId id, guint32 label_index,
                     LsRange span, gboolean is_counted)
{
  const LsLabel *label = ls_capture_get_label (row->capture, label_index);
  LsCall *call = ls_walk_prepare (self);

  if (ls_event_id_get_index (id) % CALLS_PER_CHECK == 0)
    ls_walk_should_end (self);
  call->key = self->merged_names ? self->merged_names[label->name] : label->name;
  call->group = self->profile->options.grouping == LS_BY_CATEGORY
                    ? label->category
                    : self->lane_groups[row->lane->index];
  call->is_counted = is_counted != FALSE;
  call->is_own = row->lane->kind == LS_LANE_THREAD;
  call->kind = label->kind;
  call->id = id;
  call->span = span;
  call->amount.value =
      (guint64) ls_range_overlap (self->profile->scope.range, span.start_ns, span.end_ns);
  ls_walk_enter (self);
}

gboolean
ls_profile_walk (const LsProfile *profile, const LsCallVisitor *visitor, gpointer data,
                 GCancellable *cancellable)
{
  const LsCapture *capture = profile->scope.capture;
  g_autofree guint32 *lane_groups = ls_profile_dup_lane_groups (profile);
  g_autofree guint32 *merged_names =
      profile->options.merges_numbered ? ls_capture_dup_merged_names (capture) : NULL;
  LsWalk walk = {
    profile, visitor, data, cancellable, .lane_groups = lane_groups, .merged_names = merged_names
  };

  if (profile->options.source == LS_SOURCE_SAMPLES)
    ls_walk_samples (&walk);
  else if (profile->options.source == LS_SOURCE_GPU)
    ls_walk_jobs (&walk);
  else
    for (guint i = 0; i < capture->lanes->len && !ls_walk_should_end (&walk); i++)
      if (ls_capture_get_lane (capture, i)->kind == LS_LANE_THREAD)
        ls_walk_thread (&walk, &profile->scope, ls_capture_get_lane (capture, i), NULL, NULL);
  g_free (walk.open);
  g_free (walk.keys);
  return !ls_walk_should_end (&walk);
}

LsCallPath *
ls_call_path_new (guint32 group, guint n_keys)
{
  LsCallPath *self = g_malloc0 (sizeof (LsCallPath) + n_keys * sizeof (guint32));

  self->group = group;
  self->n_keys = n_keys;
  return self;
}

LsCallPath *
ls_call_path_copy (const LsCallPath *self)
{
  return g_memdup2 (self, sizeof (LsCallPath) + self->n_keys * sizeof (guint32));
}

LsCallPath *
ls_call_path_dup_with_caller (const LsCallPath *self, guint32 caller)
{
  LsCallPath *longer = ls_call_path_new (self->group, self->n_keys + 1);

  memcpy (longer->keys, self->keys, self->n_keys * sizeof (guint32));
  longer->keys[self->n_keys] = caller;
  return longer;
}
