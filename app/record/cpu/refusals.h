/* Words for what the kernel refuses, each with the one setting that would allow it. */
#pragma once

#include <glib.h>

typedef struct
{
  int paranoia;         /* kernel.perf_event_paranoid */
  int ptrace_scope;     /* kernel.yama.ptrace_scope */
  gboolean has_filter;  /* seccomp restricts the recorder's system calls */
  gboolean is_launched; /* the program is the recorder's child */
} LsRestrictions;

LsRestrictions ls_restrictions_read (gboolean is_launched);

/* @code is the errno of perf_event_open(), or 0 if the user has asked to do without it. */
char *ls_explain_lack_of_perf (const LsRestrictions *restrictions, int code);

/* @code is the errno of reading a thread's system call or memory. */
char *ls_explain_lack_of_wait_stacks (const LsRestrictions *restrictions, int code);
