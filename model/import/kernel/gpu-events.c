/* Reads the stages of GPU jobs from the events of amdgpu, i915, the DRM scheduler and fences. Each
 * of these events is an instant as well, so a job that cannot be put together still leaves them. */
#include "model/import/kernel/kernel-private.h"

#include <string.h>

#define SEQUENCE_BITS 32
#define HEXADECIMAL 16
#define NAME_BYTES 64

/* A fence is named by its context and a sequence number. Some events cut both to 32 bits. */
static gboolean
read_fence (const LsKernelEvent *event, LsGpuStep *step)
{
  gint64 context;
  gint64 sequence;
  gboolean has_context = ls_kernel_event_get_number (event, "context", &context)
                         || ls_kernel_event_get_number (event, "fence_context", &context)
                         || ls_kernel_event_get_number (event, "ctx", &context);
  gboolean has_sequence = ls_kernel_event_get_number (event, "seqno", &sequence)
                          || ls_kernel_event_get_number (event, "fence_seqno", &sequence);

  if (!(has_context && has_sequence)
      && !ls_kernel_event_get_pair (event, "fence", &context, &sequence))
    return FALSE;
  step->fence = (guint64) context << SEQUENCE_BITS | (guint32) sequence;
  return TRUE;
}

static gboolean
read_address (const LsKernelEvent *event, LsGpuStep *step)
{
  const char *text = ls_kernel_event_get_text (event, "fence");
  gint64 number = 0;

  if (text == NULL)
    ls_kernel_event_get_number (event, "fence", &number);
  step->fence = text ? g_ascii_strtoull (text, NULL, HEXADECIMAL) : (guint64) number;
  step->is_address = TRUE;
  return step->fence != 0;
}

static gboolean
add_step (LsKernel *self, const LsKernelEvent *event, LsGpuStep *step)
{
  LsOccurrence instant = ls_kernel_describe (self, event);
  /* Signals come in interrupts, though not every format says so. */
  LsTrack *track = step->stage == LS_GPU_FINISHED
                       ? ls_kernel_get_system_track (self, LS_LANE_MARKS, "Fence signals")
                       : ls_kernel_get_track (self, event);

  step->pid = event->pid;
  step->tid = event->tid;
  ls_gpu_jobs_add_step (self->jobs, step, &instant);
  ls_builder_add_instant (self->builder, track, &instant);
  return TRUE;
}

/* The scheduler's fence for "handed to the ring" has the context before the job's, so its signal
 * matches no job. */
static gboolean
add_signal (LsKernel *self, const LsKernelEvent *event)
{
  LsGpuStep step = { LS_GPU_FINISHED };

  return read_fence (event, &step) && add_step (self, event, &step);
}

static gboolean
add_amdgpu (LsKernel *self, const LsKernelEvent *event)
{
  LsGpuStep step = { .stage = g_str_has_suffix (event->name, "ioctl") ? LS_GPU_SUBMITTED
                                                                      : LS_GPU_STARTED,
                     .vendor = "AMD",
                     .ring = ls_kernel_event_get_text (event, "timeline") };

  return step.ring != NULL && read_fence (event, &step) && add_step (self, event, &step);
}

static gboolean
add_scheduler_step (LsKernel *self, const LsKernelEvent *event, LsGpuStage stage)
{
  LsGpuStep step = { .stage = stage, .device = ls_kernel_event_get_text (event, "dev") };

  if (stage != LS_GPU_FINISHED)
    {
      step.ring = ls_kernel_event_get_text (event, "name");
      if (step.ring == NULL)
        step.ring = ls_kernel_event_get_text (event, "ring");
      if (step.ring == NULL)
        step.ring = "Queue";
    }
  return (read_fence (event, &step) || read_address (event, &step))
         && add_step (self, event, &step);
}

static gboolean
add_scheduler_submission (LsKernel *self, const LsKernelEvent *event)
{
  return add_scheduler_step (self, event, LS_GPU_SUBMITTED);
}

static gboolean
add_scheduler_start (LsKernel *self, const LsKernelEvent *event)
{
  return add_scheduler_step (self, event, LS_GPU_STARTED);
}

static gboolean
add_scheduler_end (LsKernel *self, const LsKernelEvent *event)
{
  return add_scheduler_step (self, event, LS_GPU_FINISHED);
}

/* An engine has a class and an instance; before Linux 4.19, just a number. */
static void
name_i915_engine (const LsKernelEvent *event, char name[NAME_BYTES])
{
  static const char *const classes[] = { "rcs", "bcs", "vcs", "vecs", "ccs" };
  gint64 class = 0;
  gint64 instance = 0;

  if (!ls_kernel_event_get_pair (event, "engine", &class, &instance)
      && !ls_kernel_event_get_number (event, "class", &class))
    {
      ls_kernel_event_get_number (event, "ring", &instance);
      g_snprintf (name, NAME_BYTES, "ring %" G_GINT64_FORMAT, instance);
      return;
    }
  ls_kernel_event_get_number (event, "instance", &instance);
  if ((guint64) class < G_N_ELEMENTS (classes))
    g_snprintf (name, NAME_BYTES, "%s%" G_GINT64_FORMAT, classes[class], instance);
  else
    g_snprintf (name, NAME_BYTES, "engine %" G_GINT64_FORMAT ":%" G_GINT64_FORMAT, class, instance);
}

static gboolean
add_i915 (LsKernel *self, const LsKernelEvent *event)
{
  char device[NAME_BYTES];
  char engine[NAME_BYTES];
  gint64 card = 0;
  LsGpuStep step = { .stage =
                         g_str_has_suffix (event->name, "add") ? LS_GPU_SUBMITTED : LS_GPU_STARTED,
                     .vendor = "Intel",
                     .device = device,
                     .ring = engine };

  ls_kernel_event_get_number (event, "dev", &card);
  g_snprintf (device, sizeof device, "card%" G_GINT64_FORMAT, card);
  name_i915_engine (event, engine);
  return read_fence (event, &step) && add_step (self, event, &step);
}

/* A request also leaves its engine when it is preempted. */
static gboolean
add_i915_exit (LsKernel *self, const LsKernelEvent *event)
{
  gint64 is_completed = TRUE;

  if (!ls_kernel_event_get_number (event, "completed", &is_completed))
    ls_kernel_event_get_number (event, "completed?", &is_completed);
  return is_completed && add_signal (self, event);
}

const LsKernelRule ls_kernel_gpu_rules[] = {
  { "dma_fence_signaled", add_signal },
  { "fence_signaled", add_signal },
  { "amdgpu_cs_ioctl", add_amdgpu },
  { "amdgpu_sched_run_job", add_amdgpu },
  { "drm_sched_job", add_scheduler_submission },
  { "drm_run_job", add_scheduler_start },
  { "drm_sched_process_job", add_scheduler_end },
  { "drm_sched_job_queue", add_scheduler_submission },
  { "drm_sched_job_run", add_scheduler_start },
  { "drm_sched_job_done", add_scheduler_end },
  { "i915_request_add", add_i915 },
  { "i915_request_in", add_i915 },
  { "i915_request_out", add_i915_exit },
  { "i915_gem_request_add", add_i915 },
  { "i915_gem_request_in", add_i915 },
  { "i915_gem_request_out", add_i915_exit },
  { NULL, NULL },
};
