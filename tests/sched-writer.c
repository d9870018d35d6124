#include "tests/sched-writer.h"

#include "tests/support.h"

static void
add_heading (GString *trace, const LsTestThread *thread, int core, double at_ms, const char *flags)
{
  gint64 time_us = (gint64) (at_ms * 1000 + 1000000.5);

  g_string_append_printf (trace,
                          "%16s-%d (%5d) [%03d] %s %d.%06d: ", thread ? thread->name : "<idle>",
                          thread ? thread->tid : 0, thread ? thread->pid : 0, core, flags,
                          (int) (time_us / 1000000), (int) (time_us % 1000000));
}

void
ls_sched_event (GString *trace, const LsTestThread *thread, double at_ms, const char *format, ...)
{
  va_list values;

  add_heading (trace, thread, thread->core, at_ms, "d..2");
  va_start (values, format);
  g_string_append_vprintf (trace, format, values);
  va_end (values);
  g_string_append_c (trace, '\n');
}

void
ls_sched_run (GString *trace, const LsTestThread *thread, double from_ms, double to_ms, char state)
{
  add_heading (trace, NULL, thread->core, from_ms, "d..2");
  g_string_append_printf (trace,
                          "sched_switch: prev_comm=swapper prev_pid=0 prev_prio=120 prev_state=R "
                          "==> next_comm=%s next_pid=%d next_prio=120\n",
                          thread->name, thread->tid);
  ls_sched_event (trace, thread, to_ms,
                  "sched_switch: prev_comm=%s prev_pid=%d prev_prio=120 prev_state=%c ==> "
                  "next_comm=swapper next_pid=0 next_prio=120",
                  thread->name, thread->tid, state);
}

void
ls_sched_wake (GString *trace, const LsTestThread *thread, double at_ms, const LsTestThread *waker)
{
  add_heading (trace, waker, waker ? waker->core : thread->core, at_ms, waker ? "d..2" : "d.h2");
  g_string_append_printf (trace, "sched_waking: comm=%s pid=%d prio=120 target_cpu=%03d\n",
                          thread->name, thread->tid, thread->core);
}

void
ls_sched_slice (GString *trace, const LsTestThread *thread, const char *name, double from_ms,
                double to_ms)
{
  ls_sched_event (trace, thread, from_ms, "tracing_mark_write: B|%d|%s", thread->pid, name);
  ls_sched_event (trace, thread, to_ms, "tracing_mark_write: E|%d", thread->pid);
}

LsCapture *
ls_sched_load (GString *trace)
{
  LsCapture *capture = ls_test_load (trace->str);

  g_string_truncate (trace, 0);
  return capture;
}
