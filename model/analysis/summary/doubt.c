/* Says why there is no verdict, and what would give one. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/drivers/drivers.h"
#include "model/analysis/drivers/running.h"
#include "model/analysis/summary/case.h"
#include "model/analysis/waits/waits.h"
#include "model/base/units.h"

#define HUGE_GAP_SHARE 0.25
#define MIN_JOBS_AROUND_GAP 100

static LsVerdict
explain_doubt_of_profile (const LsCase *self)
{
  const LsRunning *running = ls_inquiry_get (self->inquiry, &ls_running_analysis);
  const LsDrivers *drivers = ls_inquiry_get (self->inquiry, &ls_drivers_analysis);

  if (running != NULL && running->n_busiest_samples >= LS_CASE_MIN_SAMPLES
      && (double) running->busiest_ns < LS_CASE_BUSY_SHARE * self->elapsed_ns)
    {
      g_autofree char *share = ls_format_share ((double) running->busiest_ns / self->elapsed_ns);

      return (LsVerdict){ "unknown",
                          g_strdup_printf (
                              _ ("No verdict: the busiest thread is seen running for about %s of "
                                 "the time, and the samples cannot account for the rest."),
                              share),
                          "hotspots" };
    }
  if (drivers != NULL && drivers->n_samples > 0 && drivers->n_samples < LS_CASE_MIN_SAMPLES)
    return (LsVerdict){ "unknown",
                        g_strdup_printf (ngettext ("No verdict: %u sample is too few to judge by. "
                                                   "Record for longer or at a higher rate.",
                                                   "No verdict: %u samples are too few to judge "
                                                   "by. Record for longer or at a higher rate.",
                                                   drivers->n_samples),
                                         (guint) drivers->n_samples),
                        "hotspots" };
  if (drivers != NULL && drivers->n_samples > 0)
    return (LsVerdict){ "unknown",
                        g_strdup (_ ("No verdict: the samples show where the CPU’s time goes, but "
                                     "not whether the CPU is what limits the program.")),
                        "hotspots" };
  if (ls_capture_has_source (self->inquiry->scope.capture, LS_SOURCE_CPU))
    return (LsVerdict){ "unknown",
                        g_strdup (_ ("No verdict: the slices show what takes the time, but not "
                                     "whether it is spent running, waiting or on the GPU.")),
                        "hotspots" };
  return (LsVerdict){
    "unknown",
    g_strdup (_ ("No verdict: nothing here measures a program’s work on the CPU or the GPU."))
  };
}

/* A stray early job, or a stretch that the recorder overwrote, makes one huge gap that hides the
 * real load. */
static char *
dup_load_around_gap (const LsCase *self, const LsGpuDevice *gpu)
{
  gint64 gap_ns =
      gpu->gaps->len > 0 ? ls_range_length (g_array_index (gpu->gaps, LsGpuGap, 0).span) : 0;
  gint64 rest_ns = ls_range_length (gpu->span) - gap_ns;
  g_autofree char *share = ls_format_share ((double) gpu->busy_ns / (double) MAX (rest_ns, 1));
  g_autofree char *rest = ls_format_duration (rest_ns);
  g_autofree char *gap = ls_format_duration (gap_ns);

  if (gpu->n_jobs < MIN_JOBS_AROUND_GAP || ls_gpu_device_get_share (gpu, gap_ns) < HUGE_GAP_SHARE)
    return ls_case_dup_busy_share (self, gpu);
  return g_strdup_printf (_ ("%s of %s, apart from one gap of %s"), share, rest, gap);
}

static char *
dup_scheduler_doubt (const LsWaits *waits)
{
  const LsThreadWaits *main_thread = waits->main_thread;
  g_autofree char *share = ls_format_share (main_thread ? (double) main_thread->time.running_ns
                                                              / (double) MAX (waits->measured_ns, 1)
                                                        : waits->cores_busy_share);

  if (main_thread != NULL)
    return g_strdup_printf (_ ("No verdict: the main thread runs for %s of the time, and no one "
                               "wait or limit stands out. Select a slow part to judge it alone."),
                            share);
  if (waits->scope.lanes != NULL)
    return g_strdup_printf (_ ("No verdict: the cores are busy for %s of the time, and no one of "
                               "the chosen processes stands out. Filter to one by its id."),
                            share);
  return g_strdup_printf (
      _ ("No verdict: the cores are busy for %s of the time, and no one program stands out. Filter "
         "to a process, as in process:NAME, or select a slow part."),
      share);
}

LsVerdict
ls_case_explain_doubt (const LsCase *self)
{
  const LsFramesInRange *frames = ls_inquiry_get (self->inquiry, &ls_frames_analysis);
  const LsWaits *waits = ls_inquiry_get (self->inquiry, &ls_waits_analysis);
  const LsGpuDevice *gpu = ls_case_find_working_gpu (self);
  g_autofree char *text = NULL;

  if (gpu != NULL)
    {
      text = dup_load_around_gap (self, gpu);
      return (LsVerdict){
        "unknown",
        g_strdup_printf (
            _ ("No verdict: %s is busy for %s, but the capture shows too little to name a limit."),
            ls_case_name_gpu (self), text),
        "gpu"
      };
    }
  if (frames != NULL && frames->figures.unknown_reason != NULL && !frames->set->stream->is_on_demand
      && ls_case_has_enough_frames (self, &frames->figures))
    {
      text = ls_case_dup_pace (frames);
      return (LsVerdict){ "unknown",
                          g_strdup_printf (_ ("No verdict on the frames. %s %s"),
                                           frames->figures.unknown_reason, text),
                          "frames" };
    }
  if (waits != NULL
      && (waits->main_thread ? waits->main_thread->has_states : !isnan (waits->cores_busy_share)))
    return (LsVerdict){ "unknown", dup_scheduler_doubt (waits), "waits" };
  return explain_doubt_of_profile (self);
}
