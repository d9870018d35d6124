/* A record's key is its time. That of a state has the state as flags, the waker's track plus one as
 * value, and as extra the track plus one of the core that saw the wakeup. That of a description has
 * LsWaitFlags as value and the stack as extra.
 *
 * A wait may be described until its thread runs again, so it is held back until then. */
#include "model/builder/thread-states.h"

#include "model/builder/packer.h"

/* The records of one switch, such as its stack and itself, come some microseconds apart. */
#define MAX_SKEW_NS 1000000

typedef struct
{
  LsBuilder *builder;
  LsPacker packer;
  LsThreadState state;
  LsEvent span; /* of that state, so far without an end */
  gboolean has_begun;
  gboolean holds_wait;
  LsEvent wait;  /* the one before the runnable span */
  LsEvent ahead; /* the description of a wait yet to begin, and its time */
  gint64 running_ns;
} Strip;

void
ls_builder_find_whole_scheduling (LsBuilder *builder)
{
  const GArray *problems = builder->capture->problems;
  gboolean has_lost_events = FALSE;

  for (guint i = 0; i < problems->len; i++)
    has_lost_events |= g_array_index (problems, LsProblem, i).kind == LS_PROBLEM_LOST_EVENTS;
  builder->whole_from_ns = LS_TIME_MIN;
  for (guint i = 0; has_lost_events && i < builder->tracks->len; i++)
    if (ls_builder_get_track (builder, i)->has_switches)
      builder->whole_from_ns =
          MAX (builder->whole_from_ns, ls_builder_get_track (builder, i)->begin_ns);
}

/* A whole stack says more than the kernel's reason. */
static void
describe (LsEvent *wait, guint64 flags, guint32 stack, guint32 args)
{
  wait->args = args != 0 ? args : wait->args;
  wait->value |= flags & ~(guint64) LS_WAIT_HAS_REASON;
  if (stack == 0 || (wait->stack != 0 && (flags & LS_WAIT_HAS_REASON)))
    return;
  wait->stack = stack;
  wait->value = (wait->value & ~(guint64) LS_WAIT_HAS_REASON) | flags;
}

static void
add_description (Strip *self, const LsRecord *record, gint64 time_ns)
{
  if (self->state == LS_THREAD_BLOCKED)
    describe (&self->span, record->value, record->extra, record->args);
  else if (self->holds_wait)
    describe (&self->wait, record->value, record->extra, record->args);
  else if (self->state != LS_THREAD_RUNNABLE)
    {
      if (time_ns - self->ahead.start_ns > MAX_SKEW_NS)
        self->ahead = (LsEvent){ 0 };
      self->ahead.start_ns = time_ns;
      describe (&self->ahead, record->value, record->extra, record->args);
    }
}

static void
end_span (Strip *self, gint64 time_ns, LsThreadState next)
{
  self->span.end_ns = time_ns;
  if (self->holds_wait)
    ls_packer_add (&self->packer, &self->wait);
  self->holds_wait = self->state == LS_THREAD_BLOCKED && next == LS_THREAD_RUNNABLE;
  if (self->holds_wait)
    self->wait = self->span;
  else if (self->state != LS_THREAD_GONE)
    ls_packer_add (&self->packer, &self->span);
  if (self->state == LS_THREAD_RUNNING)
    self->running_ns += time_ns - self->span.start_ns;
}

/* For a thread whose first record is its wakeup. */
static void
assume_wait (Strip *self, const LsRecord *wakeup)
{
  LsBuilder *builder = self->builder;
  const LsTrack *core = ls_builder_get_track (builder, wakeup->extra - 1);
  gint64 start_ns = MAX (core->begin_ns, builder->whole_from_ns);

  if (!core->has_switches || start_ns >= wakeup->key)
    return;
  self->state = LS_THREAD_BLOCKED;
  self->span = (LsEvent){ .start_ns = start_ns - builder->capture->origin_ns,
                          .value = LS_WAIT_HAS_NO_START,
                          .label = builder->state_labels[LS_THREAD_BLOCKED] };
}

static void
add_state (Strip *self, const LsRecord *record, gint64 time_ns)
{
  LsThreadState next = record->flags;
  LsEvent ahead = self->ahead;

  if (!self->has_begun && record->extra != 0)
    assume_wait (self, record);
  self->has_begun = TRUE;
  /* A thread that is switched out again has run unseen, so how long it slept is unknown. */
  if (next == LS_THREAD_BLOCKED && self->state == next
      && time_ns - self->span.start_ns > MAX_SKEW_NS)
    self->state = LS_THREAD_GONE;
  /* One that is switched out after its first wakeup was running then, and had not been asleep. */
  if ((next == LS_THREAD_BLOCKED || next == LS_THREAD_RUNNABLE)
      && (self->wait.value & LS_WAIT_HAS_NO_START))
    self->holds_wait = FALSE;
  if (next == self->state || (next == LS_THREAD_WOKEN && self->state <= LS_THREAD_RUNNABLE))
    return;
  next = next == LS_THREAD_WOKEN ? LS_THREAD_RUNNABLE : next;
  end_span (self, time_ns, next);
  self->state = next;
  self->ahead = (LsEvent){ 0 };
  if (next == LS_THREAD_GONE)
    return;
  self->span = (LsEvent){ .start_ns = time_ns, .label = self->builder->state_labels[next] };
  if (record->value > 0)
    self->span.parent_label =
        ls_builder_get_track (self->builder, (guint32) record->value - 1)->label;
  if (next == LS_THREAD_BLOCKED && time_ns - ahead.start_ns <= MAX_SKEW_NS)
    describe (&self->span, ahead.value, ahead.stack, ahead.args);
}

gint64
ls_write_states (LsBuilder *builder, LsRowContext *context, LsTrack *thread, LsLane *lane)
{
  Strip strip = { builder, .state = LS_THREAD_GONE };
  LsRecord record;

  if (!thread->has_states)
    return 0;
  ls_packer_init (&strip.packer, context, LS_ROW_STATES);
  for (guint64 i = 0;
       !ls_builder_should_stop (builder, i) && ls_sorter_next (thread->states, &record); i++)
    if (record.rank == LS_RANK_DESCRIPTION)
      add_description (&strip, &record, record.key - builder->capture->origin_ns);
    else
      add_state (&strip, &record, record.key - builder->capture->origin_ns);
  end_span (&strip, builder->capture->duration_ns, LS_THREAD_GONE);
  ls_packer_finish (&strip.packer, lane);
  return strip.running_ns;
}
