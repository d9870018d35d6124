/* The GPUs and rings that kernel events name. A ring gets a lane when it first has a job to show.
 */
#pragma once

#include "model/builder/builder.h"

/* Queues are numbered from 1, and their numbers fit a sorter's flags. */
#define LS_NO_GPU_QUEUE 0

typedef struct
{
  guint32 device;
  guint32 ring;
  LsTrack *track;
  /* By LsGpuStep.is_address. */
  guint64 n_jobs[2];
  guint64 n_finished[2];
  gint64 last_finished_start_ns; /* the latest start of a job that has an end */
  gint64 busy_until_ns;
  gboolean has_unclosed_job;
} LsGpuQueue;

typedef struct _LsGpuQueues LsGpuQueues;

LsGpuQueues *ls_gpu_queues_new (LsBuilder *builder);
void ls_gpu_queues_free (LsGpuQueues *self);

/* @vendor, which is static, and @device may be NULL. LS_NO_GPU_QUEUE if there are too many. */
guint16 ls_gpu_queues_add (LsGpuQueues *self, const char *vendor, const char *device,
                           const char *ring);
/* After the last addition: for a queue of no known device, that of the one device which has a ring
 * of its name, if there is just one; else @number itself. */
guint16 ls_gpu_queues_resolve (const LsGpuQueues *self, guint16 number);
gboolean ls_gpu_queues_has_device (const LsGpuQueues *self, guint16 number);
/* Holds until the next addition. */
LsGpuQueue *ls_gpu_queues_get (const LsGpuQueues *self, guint16 number);
LsTrack *ls_gpu_queues_get_track (LsGpuQueues *self, guint16 number);
