#include "tests/gpu-scene.h"

LsGpuScene
ls_gpu_scene_make (void)
{
  LsGpuScene self = { ls_builder_new (LS_BUILDER_DEFAULT_BUDGET, NULL) };

  ls_gpu_scene_add_process (&self, "game");
  ls_gpu_scene_add_gpu (&self, "0");
  return self;
}

LsCapture *
ls_gpu_scene_finish (LsGpuScene *self)
{
  g_autoptr (LsBuilder) builder = g_steal_pointer (&self->builder);
  g_autoptr (GError) error = NULL;
  LsCapture *capture = ls_builder_finish (builder, "test", NULL, &error);

  g_assert_no_error (error);
  return capture;
}

void
ls_gpu_scene_add_process (LsGpuScene *self, const char *name)
{
  LsGroup *process = ls_builder_add_group (self->builder, LS_GROUP_PROCESS, NULL);

  process->name = g_strdup (name);
  self->thread = ls_builder_add_track (self->builder, LS_LANE_THREAD, process, NULL);
  ls_track_set_name (self->thread, "Main");
}

void
ls_gpu_scene_add_gpu (LsGpuScene *self, const char *id)
{
  self->gpu = ls_builder_add_group (self->builder, LS_GROUP_GPU, id);
  ls_gpu_scene_add_queue (self, "gfx");
}

void
ls_gpu_scene_add_queue (LsGpuScene *self, const char *name)
{
  self->queue = ls_builder_add_track (self->builder, LS_LANE_GPU, self->gpu, NULL);
  ls_track_set_name (self->queue, name);
}

static void
add (LsGpuScene *self, LsTrack *track, const char *name, LsRange span_us, guint64 correlation)
{
  guint32 label = ls_builder_intern_label (
      self->builder, name, "", track == self->queue ? LS_LABEL_GPU_JOB : LS_LABEL_SLICE);

  ls_builder_add_slice (self->builder, track,
                        &(LsOccurrence){ span_us.start_ns * LS_US, label, 0, correlation },
                        span_us.end_ns * LS_US);
}

void
ls_gpu_scene_slice (LsGpuScene *self, const char *name, gint64 start_us, gint64 end_us)
{
  add (self, self->thread, name, (LsRange){ start_us, end_us }, 0);
}

void
ls_gpu_scene_submit (LsGpuScene *self, const char *name, gint64 start_us, gint64 end_us)
{
  add (self, self->thread, name, (LsRange){ start_us, end_us }, ++self->correlation);
}

void
ls_gpu_scene_job (LsGpuScene *self, const char *name, gint64 start_us, gint64 end_us)
{
  add (self, self->queue, name, (LsRange){ start_us, end_us }, self->correlation);
}

void
ls_gpu_scene_state (LsGpuScene *self, LsThreadState state, gint64 start_us)
{
  ls_builder_set_thread_state (self->builder, self->thread, start_us * LS_US, state, NULL);
}

void
ls_gpu_scene_counter (LsGpuScene *self, const char *name, const double *values, guint count)
{
  LsTrack *counter = ls_builder_add_track (self->builder, LS_LANE_COUNTER, self->gpu, NULL);

  ls_track_set_name (counter, name);
  for (guint i = 0; i < count; i++)
    ls_builder_add_value (self->builder, counter, &(LsOccurrence){ 1000 * LS_US * i }, values[i]);
}
