/* Shows a job's progress on standard error, if that is a terminal and the job takes a while. */
#pragma once

#include "model/base/progress.h"

typedef struct _LsProgressLine LsProgressLine;

LsProgressLine *ls_progress_line_new (const char *action);
LsProgress *ls_progress_line_get (LsProgressLine *self);
/* Erases the line. */
void ls_progress_line_free (LsProgressLine *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsProgressLine, ls_progress_line_free)
