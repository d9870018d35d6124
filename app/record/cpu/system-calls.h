/* Makes sense of the system call that a thread is blocked in. */
#pragma once

#include "app/record/cpu/system-call-table.h"

typedef struct
{
  int pid;
  int tid;
  gint64 since_ns;
  gint64 number; /* -1 outside any, as in a page fault */
  guint64 arguments[6];
  guint64 stack_pointer;
  guint64 pc;
  LsMachine machine;
  const LsSystemCallType *type; /* NULL if it is not known */
} LsSystemCall;

/* Fills in all after @since_ns from the thread's file "syscall". FALSE if the thread runs. */
gboolean ls_system_call_parse (LsSystemCall *self, const char *line);

/* These may append nothing. */
void ls_system_call_append_name (const LsSystemCall *self, GString *text);
void ls_system_call_append_object (const LsSystemCall *self, GString *text);

/* Counted from @since_ns; 0 for none. */
gint64 ls_system_call_find_timeout (const LsSystemCall *self);

/* Whether waiting is all that it does, so that the kernel's reason would add nothing. */
gboolean ls_system_call_only_waits (const LsSystemCall *self);
