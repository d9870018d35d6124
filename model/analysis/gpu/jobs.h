/* The jobs of some GPU lanes that touch a range, in the order of their starts. Holds one block for
 * each row. */
#pragma once

#include "model/base/heap.h"
#include "model/query/scope.h"

typedef struct
{
  const LsRow *row;
  LsEventId id;
  LsRange span;     /* whole */
  gint64 queued_ns; /* when it was handed to its queue, or LS_NO_TIME */
  guint32 label;
  gboolean is_unfinished; /* its end was not recorded */
} LsGpuJob;

/* The call, slice or instant that a job is linked to. */
typedef struct
{
  const LsLane *thread; /* never an API lane */
  LsEventId id;
  LsRange span;
  guint32 label;
} LsSubmitter;

typedef struct _LsJobIter LsJobIter;

/* @lanes are of one capture. */
LsJobIter *ls_job_iter_new (const LsLane *const *lanes, guint n_lanes, LsRange range,
                            GCancellable *cancellable);
/* FALSE at the end, or if cancelled. */
gboolean ls_job_iter_next (LsJobIter *self, LsGpuJob *job);
/* These two are about the latest job. The first reads only links, and gives NULL without one. */
const LsLane *ls_job_iter_get_thread (LsJobIter *self);
gboolean ls_job_iter_get_submitter (LsJobIter *self, LsSubmitter *submitter);
void ls_job_iter_free (LsJobIter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsJobIter, ls_job_iter_free)
