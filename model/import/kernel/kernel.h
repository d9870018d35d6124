/* Interprets Linux kernel trace events, for every format that carries them. Events may come in any
 * order of time, since each processor has a buffer of its own. */
#pragma once

#include "model/import/processes.h"

/* Named as in the event's format in tracefs. @text is NULL for a number. */
typedef struct
{
  const char *name;
  const char *text;
  gint64 number;
} LsKernelField;

/* Nothing in it needs to outlive the call. Markers are the event "print" with the text field
 * "buf". The "prev_state" of a switch is the kernel's number, or its letters, such as "R+". */
typedef struct
{
  const char *name; /* without its system: "sched_switch" */
  gint64 time_ns;   /* from 0 to LS_TIME_MAX */
  guint cpu;
  gint64 pid; /* the thread group; either may be LS_UNKNOWN_ID */
  gint64 tid;
  const char *thread_name; /* may be NULL */
  const LsKernelField *fields;
  guint n_fields;
  guint64 offset;
} LsKernelEvent;

typedef struct _LsKernel LsKernel;

LsKernel *ls_kernel_new (LsBuilder *builder, LsProcesses *processes);
void ls_kernel_add_event (LsKernel *self, const LsKernelEvent *event);
/* After the last event and the last name. */
void ls_kernel_finish (LsKernel *self);
void ls_kernel_free (LsKernel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsKernel, ls_kernel_free)
