/* Puts GPU jobs together from the events that mark their stages, in bounded memory: one sort by
 * fence brings the stages of a job together, and one by time puts the jobs in their rings' order.
 */
#pragma once

#include "model/import/processes.h"

typedef enum
{
  LS_GPU_SUBMITTED,
  LS_GPU_STARTED, /* handed to the hardware's ring */
  LS_GPU_FINISHED,
} LsGpuStage;

typedef struct
{
  LsGpuStage stage;
  guint64 fence;
  gboolean is_address; /* @fence is an address, which later jobs use again */
  const char *vendor;  /* static; NULL if unknown */
  const char *device;  /* NULL if unknown */
  const char *ring;    /* NULL for LS_GPU_FINISHED */
  gint64 pid;
  gint64 tid;
} LsGpuStep;

typedef struct _LsGpuJobs LsGpuJobs;

LsGpuJobs *ls_gpu_jobs_new (LsBuilder *builder, LsProcesses *processes);
void ls_gpu_jobs_free (LsGpuJobs *self);

/* For a submission, sets the correlation of @event to that of its job. */
void ls_gpu_jobs_add_step (LsGpuJobs *self, const LsGpuStep *step, LsOccurrence *event);
/* Passes the jobs to the builder. The recording ends at @last_ns. */
void ls_gpu_jobs_finish (LsGpuJobs *self, gint64 last_ns);
