/* Builds small captures of threads that feed GPUs. Times are in microseconds. */
#pragma once

#include "model/builder/builder.h"

#define LS_US G_GINT64_CONSTANT (1000)

typedef struct
{
  LsBuilder *builder;
  LsGroup *gpu;
  /* Where the next events go. */
  LsTrack *thread;
  LsTrack *queue;
  guint64 correlation;
} LsGpuScene;

/* With the thread "Main" of the process "game", and the queue "gfx" of GPU 0. */
LsGpuScene ls_gpu_scene_make (void);
LsCapture *ls_gpu_scene_finish (LsGpuScene *self);

/* Each makes a new one, and goes on with it. */
void ls_gpu_scene_add_process (LsGpuScene *self, const char *name);
void ls_gpu_scene_add_gpu (LsGpuScene *self, const char *id);
void ls_gpu_scene_add_queue (LsGpuScene *self, const char *name);

void ls_gpu_scene_slice (LsGpuScene *self, const char *name, gint64 start_us, gint64 end_us);
/* A slice that the jobs after it are linked to, until @correlation changes. */
void ls_gpu_scene_submit (LsGpuScene *self, const char *name, gint64 start_us, gint64 end_us);
void ls_gpu_scene_job (LsGpuScene *self, const char *name, gint64 start_us, gint64 end_us);
void ls_gpu_scene_state (LsGpuScene *self, LsThreadState state, gint64 start_us);
/* A counter of the GPU with a value for each millisecond. */
void ls_gpu_scene_counter (LsGpuScene *self, const char *name, const double *values, guint count);
