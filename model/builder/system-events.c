/* Takes in what system traces, profiles and frame logs have beyond slices: queued jobs, thread
 * states, switches, samples with their stacks, frames and vsyncs. */
#include <string.h>

#include "model/builder/thread-states.h"

/* For a sorter that most tracks never need. */
static void
send_aside (LsBuilder *self, LsSorter **sorter, const LsRecord *record, gint64 end_ns)
{
  if (*sorter == NULL)
    *sorter = ls_sorter_new (self->pool);
  ls_builder_send (self, *sorter, record, end_ns);
}

guint32
ls_builder_intern_label (LsBuilder *self, const char *name, const char *category, LsLabelKind kind)
{
  GString *key = g_string_assign (self->label_key, name);
  guint32 index;

  g_string_append (g_string_append_c (key, '\0'), category);
  g_string_append_c (key, (char) kind);
  index = ls_interner_add (self->label_keys, key->str, key->len);
  if (index == self->interned_labels->len)
    {
      g_autoptr (GString) name_text = g_string_new (name);
      g_autoptr (GString) category_text = g_string_new (category);
      guint32 label = ls_builder_add_label (self, name_text, category_text, kind);

      g_array_append_val (self->interned_labels, label);
    }
  return g_array_index (self->interned_labels, guint32, index);
}

void
ls_builder_add_waiting (LsBuilder *self, LsTrack *queue, const LsOccurrence *start, gint64 end_ns)
{
  LsRecord record = {
    .key = start->time_ns, .subkey = end_ns, .label = start->label, .args = start->args
  };

  if (end_ns > start->time_ns)
    send_aside (self, &queue->waiting, &record, end_ns);
}

void
ls_builder_add_job (LsBuilder *self, LsTrack *queue, const LsOccurrence *start, gint64 submitted_ns,
                    gint64 end_ns)
{
  LsOccurrence submission = *start;
  LsRecord record = { .key = start->time_ns,
                      .value = start->correlation,
                      .label = start->label,
                      .args = start->args,
                      .flags = LS_WAITING_QUEUED_JOB };

  submission.time_ns = submitted_ns;
  if (submitted_ns != LS_NO_TIME)
    ls_builder_add_waiting (self, queue, &submission, start->time_ns);
  if (end_ns == LS_NO_TIME)
    ls_builder_add_unclosed_slice (self, queue, start);
  else if (submitted_ns == LS_NO_TIME || submitted_ns > start->time_ns || end_ns < start->time_ns)
    ls_builder_add_slice (self, queue, start, end_ns);
  else
    {
      record.subkey = ls_subkey_of_duration (end_ns - start->time_ns);
      record.offset = (guint64) (start->time_ns - submitted_ns);
      ls_builder_send (self, queue->events, &record, end_ns);
    }
}

static LsRecord *
send_state (LsBuilder *self, LsTrack *thread, gint64 time_ns, LsThreadState state,
            const LsTrack *waker)
{
  LsRecord *record;

  if (thread->states == NULL)
    thread->states = ls_sorter_new (self->pool);
  record = ls_builder_send_blank (self, thread->states, time_ns);
  record->flags = state;
  record->value = waker ? waker->index + 1 : 0;
  record->rank = state == LS_THREAD_RUNNING ? LS_RANK_RUNNING
                 : state == LS_THREAD_WOKEN ? LS_RANK_WOKEN
                                            : LS_RANK_STOPPED;
  self->has_scheduling = thread->has_states = TRUE;
  return record;
}

void
ls_builder_set_thread_state (LsBuilder *self, LsTrack *thread, gint64 time_ns, LsThreadState state,
                             const LsTrack *waker)
{
  send_state (self, thread, time_ns, state, waker);
}

static void
note_core_time (LsTrack *core, gint64 time_ns)
{
  core->begin_ns = core->has_begun ? MIN (core->begin_ns, time_ns) : time_ns;
  core->has_begun = TRUE;
}

void
ls_builder_add_wakeup (LsBuilder *self, LsTrack *thread, gint64 time_ns, const LsTrack *waker,
                       LsTrack *core)
{
  note_core_time (core, time_ns);
  send_state (self, thread, time_ns, LS_THREAD_WOKEN, waker)->extra = core->index + 1;
}

void
ls_builder_describe_wait (LsBuilder *self, LsTrack *thread, gint64 time_ns, LsWaitFlags flags,
                          guint32 stack)
{
  ls_builder_describe_wait_with_args (self, thread, time_ns, flags, stack, 0);
}

void
ls_builder_describe_wait_with_args (LsBuilder *self, LsTrack *thread, gint64 time_ns,
                                    LsWaitFlags flags, guint32 stack, guint32 args)
{
  LsRecord record = {
    .key = time_ns, .value = flags, .args = args, .extra = stack, .rank = LS_RANK_DESCRIPTION
  };

  send_aside (self, &thread->states, &record, time_ns);
}

void
ls_builder_add_switch (LsBuilder *self, LsTrack *core, gint64 time_ns, const LsTrack *next)
{
  self->has_scheduling = core->has_switches = TRUE;
  note_core_time (core, time_ns);
  ls_builder_send_blank (self, core->events, time_ns)->value = next ? next->index + 1 : 0;
}

/* perf's modifiers follow a colon or a slash. */
static gboolean
is_switch_event (const char *name)
{
  static const char *const events[] = { "context-switches", "cs", "sched:sched_switch",
                                        "sched/sched_switch", "sched_switch" };

  for (guint i = 0; i < G_N_ELEMENTS (events); i++)
    if (g_str_has_prefix (name, events[i]) && strchr (":/", name[strlen (events[i])]) != NULL)
      return TRUE;
  return FALSE;
}

void
ls_builder_add_sample (LsBuilder *self, LsTrack *thread, const LsSample *sample)
{
  LsRecord record = {
    .key = sample->time_ns,
    .value = sample->weight,
    .label = sample->event,
    .extra = sample->stack,
    .flags = (sample->is_idle ? LS_EVENT_IDLE : 0) | (sample->is_repeated ? LS_EVENT_REPEATED : 0),
  };

  if (sample->event != self->sampled_event)
    {
      self->sampled_event = sample->event;
      self->samples_switches = is_switch_event (ls_capture_get_name (self->capture, sample->event));
    }
  if (self->samples_switches && sample->stack != 0)
    ls_builder_describe_wait (self, thread, sample->time_ns, 0, sample->stack);
  thread->n_samples += !sample->is_idle;
  send_aside (self, &thread->samples, &record, sample->time_ns);
}

void
ls_builder_add_frame (LsBuilder *self, LsTrack *stream, const LsOccurrence *start, gint64 frame_ns)
{
  gboolean is_measured = frame_ns >= 0 && frame_ns <= LS_TIME_MAX - start->time_ns;
  LsRecord record = { .key = start->time_ns,
                      .value = is_measured ? (guint64) frame_ns : 0,
                      .label = start->label,
                      .args = start->args,
                      .flags = is_measured ? 0 : LS_EVENT_INCOMPLETE };

  ls_builder_send (self, stream->events, &record, start->time_ns + (gint64) record.value);
}

void
ls_builder_add_vsync (LsBuilder *self, LsTrack *display, const LsOccurrence *vsync)
{
  LsRecord record = {
    .key = vsync->time_ns, .label = vsync->label, .args = vsync->args, .flags = LS_WAITING_VSYNC
  };

  ls_builder_send (self, display->events, &record, vsync->time_ns);
}
