/* How far a long job has come. The job's thread writes it; any thread may poll it. */
#pragma once

#include <glib.h>

#define LS_PROGRESS_STEPS 10000

/* All zeros is a job that has not begun. */
typedef struct
{
  int steps; /* negative while the size of the job is unknown */
} LsProgress;

/* A negative @fraction means unknown. @self may be NULL. */
static inline void
ls_progress_set (LsProgress *self, double fraction)
{
  if (self != NULL)
    g_atomic_int_set (&self->steps, (int) (MIN (fraction, 1) * LS_PROGRESS_STEPS));
}

static inline double
ls_progress_get (LsProgress *self)
{
  return (double) g_atomic_int_get (&self->steps) / LS_PROGRESS_STEPS;
}
