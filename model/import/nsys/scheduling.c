/* When each thread ran, and on which core. */
#include "model/import/nsys/report.h"

#define COLUMNS LS_NSYS_SPAN_COLUMNS ("globalTid") "cpu isSchedIn threadState"
enum
{
  CPU = LS_NSYS_FIRST_OWN_COLUMN,
  IS_SWITCH_IN,
  STATE,
};

enum
{
  STATE_RUNNING = 1,
  STATE_INTERRUPTIBLE = 2,
  STATE_UNINTERRUPTIBLE = 3,
  STATE_STOPPED = 4,
  STATE_UNSCHEDULED = 6,
  STATE_WAITING = 7,
  STATE_IN_OS_RUNTIME = 8,
};

#define MAX_CPUS 8192

/* Many recordings do not say why a thread left its core, and then neither do we. */
static LsThreadState
get_state_after_leaving (gint64 state)
{
  switch (state)
    {
    case STATE_RUNNING:
    case STATE_UNSCHEDULED:
      return LS_THREAD_RUNNABLE;
    case STATE_INTERRUPTIBLE:
    case STATE_UNINTERRUPTIBLE:
    case STATE_STOPPED:
    case STATE_WAITING:
    case STATE_IN_OS_RUNTIME:
      return LS_THREAD_BLOCKED;
    default:
      return LS_THREAD_GONE;
    }
}

void
ls_nsys_read_scheduling (LsNsysReport *report)
{
  g_autoptr (LsNsysRows) rows =
      ls_nsys_database_select (report->database, "SCHED_EVENTS", COLUMNS, NULL);
  LsNsysSpan span;

  while (ls_nsys_rows_next (rows))
    if (ls_nsys_report_read_span (report, rows, &span) && span.tid != 0)
      {
        LsTrack *thread = ls_nsys_report_get_thread (report, &span);
        gboolean is_in = ls_nsys_rows_get_integer (rows, IS_SWITCH_IN, 0) != 0;
        gint64 cpu = ls_nsys_rows_get_integer (rows, CPU, -1);
        LsThreadState state =
            is_in ? LS_THREAD_RUNNING
                  : get_state_after_leaving (ls_nsys_rows_get_integer (rows, STATE, 0));

        ls_builder_set_thread_state (report->builder, thread, span.start.time_ns, state, NULL);
        if (cpu >= 0 && cpu < MAX_CPUS)
          ls_builder_add_switch (report->builder, ls_processes_get_core (report->processes, cpu),
                                 span.start.time_ns, is_in ? thread : NULL);
      }
}
