/* Interprets Linux kernel trace events, for every format that carries them. Events may come in any
 * order of time, since each processor has a buffer of its own. */
#pragma once

#include <string.h>

#include "model/import/processes.h"

#define LS_FIELD_CODE_LETTERS 12
#define LS_FIELD_CODE_BITS 5

/* Stands for one name, and is quicker to compare. */
typedef guint64 LsFieldCode;

/* Named as in the event's format in tracefs. @text is NULL for a number. */
typedef struct
{
  const char *name;
  const char *text;
  gint64 number;
  LsFieldCode code; /* of the name, or 0 */
} LsKernelField;

/* What has been found out about the events of one name. It starts as zeros. */
typedef struct
{
  gboolean is_known;
  const struct _LsKernelRule *rule;
  guint32 label;
} LsKernelMemo;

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
  LsKernelMemo *memo; /* may be NULL */
} LsKernelEvent;

typedef struct _LsKernel LsKernel;

LsKernel *ls_kernel_new (LsBuilder *builder, LsProcesses *processes);
void ls_kernel_add_event (LsKernel *self, const LsKernelEvent *event);
/* After the last event and the last name. */
void ls_kernel_finish (LsKernel *self);
void ls_kernel_free (LsKernel *self);

/* 0 unless @name is a few small letters and underscores. The compiler works it out for a literal.
 */
__attribute__ ((always_inline)) static inline LsFieldCode
ls_field_code_of (const char *name)
{
  gsize length = strlen (name);
  LsFieldCode code = 0;

  if (length > LS_FIELD_CODE_LETTERS)
    return 0;
#pragma GCC unroll 12
  for (gsize i = 0; i < length; i++)
    {
      if (name[i] < '_' || name[i] > 'z')
        return 0;
      code = code << LS_FIELD_CODE_BITS | (LsFieldCode) (name[i] - '_' + 1);
    }
  return code;
}

__attribute__ ((always_inline)) static inline LsKernelField
ls_kernel_number_field (const char *name, gint64 number)
{
  return (LsKernelField){ name, NULL, number, ls_field_code_of (name) };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsKernel, ls_kernel_free)
