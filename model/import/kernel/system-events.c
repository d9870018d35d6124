/* Scheduling, thread names, frequencies and displays. */
#include "model/import/kernel/kernel-private.h"

#include <string.h>

/* Bits of "prev_state". The mark of preemption lies above them, at a place that varies. */
#define STATE_SLEEP_BITS 0xff
/* Dead, zombie, and a bit that means dead before Linux 4.14 and parked since. */
#define STATE_GONE_BITS 0x70
#define STATE_UNINTERRUPTIBLE 0x02
/* Before Linux 4.14, this beside the bit above marks a kernel thread that has nothing to do. */
#define STATE_NO_LOAD 0x400
#define KHZ_PER_MHZ 1000.0

static const LsNumberedTracks cpu_frequencies = { LS_LANE_COUNTER, "CPU", "frequency (MHz)" };
static const LsNumberedTracks gpu_frequencies = { LS_LANE_COUNTER, "GPU", "frequency (MHz)" };
static const LsNumberedTracks idle_depths = { LS_LANE_COUNTER, "CPU", "idle depth" };
static const LsNumberedTracks vsyncs = { LS_LANE_MARKS, "Display", "vsync" };

static LsThreadState
get_state_after_switch (const LsKernelEvent *event)
{
  const char *letters = ls_kernel_event_get_text (event, "prev_state");
  gint64 bits;

  if (ls_kernel_event_get_number (event, "prev_state", &bits))
    {
      if (bits & STATE_GONE_BITS)
        return LS_THREAD_GONE;
      return bits & STATE_SLEEP_BITS ? LS_THREAD_BLOCKED : LS_THREAD_RUNNABLE;
    }
  if (letters == NULL || strpbrk (letters, "XZxP") != NULL)
    return LS_THREAD_GONE;
  return letters[0] == 'R' ? LS_THREAD_RUNNABLE : LS_THREAD_BLOCKED;
}

static gboolean
is_uninterruptible (const LsKernelEvent *event)
{
  const char *letters = ls_kernel_event_get_text (event, "prev_state");
  gint64 bits;

  if (ls_kernel_event_get_number (event, "prev_state", &bits))
    return (bits & (STATE_UNINTERRUPTIBLE | STATE_NO_LOAD)) == STATE_UNINTERRUPTIBLE;
  return letters != NULL && letters[0] == 'D' && strchr (letters, 'N') == NULL;
}

static gboolean
add_switch (LsKernel *self, const LsKernelEvent *event)
{
  gint64 previous_tid = event->tid;
  gint64 next_tid;
  LsTrack *previous;
  LsTrack *next;

  if (!ls_kernel_event_get_number (event, "next_pid", &next_tid))
    return FALSE;
  ls_kernel_event_get_number (event, "prev_pid", &previous_tid);
  previous = ls_kernel_get_thread (self, LS_UNKNOWN_ID, previous_tid,
                                   ls_kernel_event_get_text (event, "prev_comm"));
  next = ls_kernel_get_thread (self, LS_UNKNOWN_ID, next_tid,
                               ls_kernel_event_get_text (event, "next_comm"));
  if (previous != NULL)
    ls_builder_set_thread_state (self->builder, previous, event->time_ns,
                                 get_state_after_switch (event), NULL);
  if (previous != NULL && is_uninterruptible (event))
    ls_builder_describe_wait (self->builder, previous, event->time_ns, LS_WAIT_UNINTERRUPTIBLE, 0);
  if (next != NULL)
    ls_builder_set_thread_state (self->builder, next, event->time_ns, LS_THREAD_RUNNING, NULL);
  ls_builder_add_switch (self->builder, ls_processes_get_core (self->processes, event->cpu),
                         event->time_ns, next);
  return TRUE;
}

/* Of "sched_waking" and the "sched_wakeup" that follows it, the first that finds the thread asleep
 * counts. */
static gboolean
add_wakeup (LsKernel *self, const LsKernelEvent *event)
{
  gint64 tid;
  LsTrack *woken;

  if (!ls_kernel_event_get_number (event, "pid", &tid))
    return FALSE;
  woken = ls_kernel_get_thread (self, LS_UNKNOWN_ID, tid, ls_kernel_event_get_text (event, "comm"));
  if (woken != NULL && g_str_equal (event->name, "sched_wakeup_new"))
    ls_builder_set_thread_state (self->builder, woken, event->time_ns, LS_THREAD_WOKEN,
                                 ls_kernel_get_cause (self, event));
  else if (woken != NULL)
    ls_builder_add_wakeup (self->builder, woken, event->time_ns, ls_kernel_get_cause (self, event),
                           ls_processes_get_core (self->processes, event->cpu));
  return TRUE;
}

/* The caller is "function+0x1c/0x40", or a bare address where the recorder had no symbols. */
static gboolean
add_blocked_reason (LsKernel *self, const LsKernelEvent *event)
{
  const char *caller = ls_kernel_event_get_text (event, "caller");
  gint64 tid = LS_UNKNOWN_ID;
  gint64 is_for_io = 0;
  guint32 stack = 0;
  LsTrack *thread;

  ls_kernel_event_get_number (event, "pid", &tid);
  if (!ls_kernel_event_get_number (event, "io_wait", &is_for_io))
    ls_kernel_event_get_number (event, "iowait", &is_for_io);
  if (caller != NULL && (g_ascii_isalpha (*caller) || *caller == '_'))
    {
      g_autofree char *function = g_strndup (caller, strcspn (caller, "+ "));

      stack = ls_builder_intern_stack (self->builder, 0,
                                       ls_builder_intern_label (self->builder, function,
                                                                "[kernel.kallsyms]",
                                                                LS_LABEL_FUNCTION));
    }
  thread = ls_kernel_get_thread (self, LS_UNKNOWN_ID, tid, NULL);
  if (thread != NULL)
    ls_builder_describe_wait (self->builder, thread, event->time_ns,
                              (is_for_io ? LS_WAIT_FOR_IO : 0) | (stack ? LS_WAIT_HAS_REASON : 0),
                              stack);
  return FALSE;
}

static gboolean
note_name (LsKernel *self, const LsKernelEvent *event)
{
  const char *name = ls_kernel_event_get_text (event, "newcomm");
  gint64 tid = event->tid;

  ls_kernel_event_get_number (event, "pid", &tid);
  ls_kernel_get_thread (self, LS_UNKNOWN_ID, tid,
                        name ? name : ls_kernel_event_get_text (event, "comm"));
  return FALSE;
}

static void
add_value (LsKernel *self, const LsKernelEvent *event, const LsNumberedTracks *counters,
           gint64 number, double value)
{
  LsTrack *counter = ls_kernel_get_numbered_track (self, counters, number);

  ls_builder_add_value (self->builder, counter,
                        &(LsOccurrence){ .time_ns = event->time_ns, .offset = event->offset },
                        value);
}

static gboolean
add_frequency (LsKernel *self, const LsKernelEvent *event)
{
  gboolean is_gpu = g_str_has_prefix (event->name, "gpu");
  gint64 number = is_gpu ? 0 : event->cpu;
  gint64 khz;

  if (!ls_kernel_event_get_number (event, "state", &khz))
    return FALSE;
  ls_kernel_event_get_number (event, is_gpu ? "gpu_id" : "cpu_id", &number);
  add_value (self, event, is_gpu ? &gpu_frequencies : &cpu_frequencies, number,
             (double) khz / KHZ_PER_MHZ);
  return TRUE;
}

static gboolean
add_intel_frequency (LsKernel *self, const LsKernelEvent *event)
{
  gint64 mhz;

  if (!ls_kernel_event_get_number (event, "freq", &mhz)
      && !ls_kernel_event_get_number (event, "new_freq", &mhz))
    return FALSE;
  add_value (self, event, &gpu_frequencies, 0, (double) mhz);
  return TRUE;
}

/* The kernel counts its idle states from 0, and leaves them with an unsigned -1. */
static gboolean
add_idle_state (LsKernel *self, const LsKernelEvent *event)
{
  gint64 cpu = event->cpu;
  gint64 state;

  if (!ls_kernel_event_get_number (event, "state", &state))
    return FALSE;
  ls_kernel_event_get_number (event, "cpu_id", &cpu);
  add_value (self, event, &idle_depths, cpu, (guint32) state + 1);
  return TRUE;
}

static gboolean
add_vblank (LsKernel *self, const LsKernelEvent *event)
{
  LsOccurrence vsync = ls_kernel_describe (self, event);
  gint64 display = 0;

  if (!ls_kernel_event_get_number (event, "crtc", &display))
    ls_kernel_event_get_number (event, "pipe", &display);
  ls_builder_add_vsync (self->builder, ls_kernel_get_numbered_track (self, &vsyncs, display),
                        &vsync);
  return TRUE;
}

const LsKernelRule ls_kernel_system_rules[] = {
  { "sched_switch", add_switch },
  { "sched_waking", add_wakeup },
  { "sched_wakeup", add_wakeup },
  { "sched_wakeup_new", add_wakeup },
  { "sched_blocked_reason", add_blocked_reason },
  { "task_newtask", note_name },
  { "task_rename", note_name },
  { "cpu_frequency", add_frequency },
  { "gpu_frequency", add_frequency },
  { "intel_gpu_freq_change", add_intel_frequency },
  { "cpu_idle", add_idle_state },
  { "drm_vblank_event", add_vblank },
  { NULL, NULL },
};
