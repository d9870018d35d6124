/* Collects the frames of one sample, which perf prints from the innermost outwards. */
#pragma once

#include "model/import/perf-script/syntax.h"

typedef struct _LsPerfStack LsPerfStack;

LsPerfStack *ls_perf_stack_new (LsBuilder *builder);
void ls_perf_stack_free (LsPerfStack *self);

/* FALSE if the stack is too deep to take @frame. */
gboolean ls_perf_stack_add_caller (LsPerfStack *self, const LsPerfFrame *frame);
/* For the frame that was added last. */
void ls_perf_stack_set_line (LsPerfStack *self, LsPerfText path, guint64 number);
/* The builder's number for the stack; 0 if it has no frames. */
guint32 ls_perf_stack_intern (LsPerfStack *self);
void ls_perf_stack_reset (LsPerfStack *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPerfStack, ls_perf_stack_free)
