/* Runs jobs on a second core, one at a time and in order, so results never depend on timing. */
#pragma once

#include <glib.h>

typedef struct _LsWorker LsWorker;
typedef void (*LsJobFunc) (gpointer owner, gpointer data);

/* Pushing waits while @max_jobs are queued, which bounds the memory that they hold. */
LsWorker *ls_worker_new (guint max_jobs);
/* Runs the jobs that are left. */
void ls_worker_free (LsWorker *self);

void ls_worker_push (LsWorker *self, LsJobFunc run, gpointer owner, gpointer data);
/* Afterwards the caller may touch what the jobs did. */
void ls_worker_wait (LsWorker *self);
