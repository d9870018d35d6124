/* Writes ftrace text of threads that run, sleep and wake each other. Times are in milliseconds. */
#pragma once

#include "model/store/capture.h"

typedef struct
{
  const char *name;
  int pid;
  int tid;
  int core;
} LsTestThread;

/* @state is the kernel's letter for what follows the run. */
void ls_sched_run (GString *trace, const LsTestThread *thread, double from_ms, double to_ms,
                   char state);
/* By an interrupt for NULL. */
void ls_sched_wake (GString *trace, const LsTestThread *thread, double at_ms,
                    const LsTestThread *waker);
void ls_sched_slice (GString *trace, const LsTestThread *thread, const char *name, double from_ms,
                     double to_ms);
void ls_sched_event (GString *trace, const LsTestThread *thread, double at_ms, const char *format,
                     ...) G_GNUC_PRINTF (4, 5);
/* Empties @trace. */
LsCapture *ls_sched_load (GString *trace);
