/* Elapsed time against CPU, wait and GPU time, each from the best source that the capture has. */
#include <glib/gi18n.h>

#include "model/analysis/drivers/drivers.h"
#include "model/analysis/drivers/running.h"
#include "model/analysis/frames/frame-set.h"
#include "model/analysis/gpu/report.h"
#include "model/analysis/summary/summary.h"
#include "model/analysis/waits/waits.h"
#include "model/base/units.h"

#define COVERED_SHARE 0.9

static void
set (LsTimeSpent *self, gint64 time_ns, const char *note)
{
  self->time_ns = time_ns;
  self->note = g_strdup (note);
}

static void
measure_cpu (LsInquiry *inquiry, LsTimeSpent *time)
{
  const LsWaits *waits = ls_inquiry_get (inquiry, &ls_waits_analysis);
  const LsDrivers *drivers = ls_inquiry_get (inquiry, &ls_drivers_analysis);
  const LsRunning *running = ls_inquiry_get (inquiry, &ls_running_analysis);

  if (waits != NULL && waits->main_thread != NULL && waits->program_cpu_ns != LS_NO_TIME)
    set (time, waits->program_cpu_ns, _ ("the program’s threads"));
  else if (waits != NULL && waits->cpu_ns != LS_NO_TIME)
    set (time, waits->cpu_ns, inquiry->scope.lanes ? _ ("the chosen threads") : _ ("all threads"));
  else if (running != NULL)
    set (time, running->all_ns,
         running->is_estimated ? _ ("all threads, estimated from cycles")
                               : _ ("all threads, from samples"));
  else
    set (time, LS_NO_TIME,
         drivers != NULL && drivers->n_samples > 0 ? _ ("the samples do not weigh time")
                                                   : _ ("no scheduler data"));
}

static void
measure_waits (LsInquiry *inquiry, LsTimeSpent *time)
{
  const LsWaits *waits = ls_inquiry_get (inquiry, &ls_waits_analysis);
  const LsThreadWaits *main_thread = waits ? waits->main_thread : NULL;
  gint64 sum_ns = 0;

  if (waits == NULL || waits->source == LS_WAITS_NOT_MEASURED)
    set (time, LS_NO_TIME, _ ("no scheduler data"));
  else if (main_thread != NULL && main_thread->source == LS_WAITS_FROM_SCHEDULER)
    set (time, main_thread->wait_ns, _ ("main thread"));
  else if (main_thread != NULL && main_thread->n_waits > 0)
    set (time, main_thread->wait_ns, _ ("main thread, in blocking calls"));
  else
    {
      for (guint i = 0; i < waits->threads->len; i++)
        sum_ns = ls_add_durations (
            sum_ns, (guint64) g_array_index (waits->threads, LsThreadWaits, i).non_idle_ns);
      /* Without stacks or slices, a stalled thread looks just like an idle one. */
      if (sum_ns == 0)
        set (time, LS_NO_TIME, _ ("no wait can be told from idling"));
      else
        set (time, sum_ns,
             waits->source == LS_WAITS_FROM_CALLS
                 ? _ ("all threads, in blocking calls, less idling")
                 : _ ("all threads, less idling"));
    }
}

static void
measure_gpu (LsInquiry *inquiry, LsTimeSpent *time)
{
  const LsGpuReport *report = ls_inquiry_get (inquiry, &ls_gpu_analysis);
  const LsFramesInRange *frames = ls_inquiry_get (inquiry, &ls_frames_analysis);
  gint64 sum_ns = LS_NO_TIME;

  if (report != NULL && report->devices->len > 0)
    {
      set (time, ls_gpu_report_get_device (report, 0)->busy_ns,
           report->devices->len > 1 ? _ ("the busiest GPU") : NULL);
      return;
    }
  for (guint i = frames ? frames->first : 0; frames != NULL && i < frames->end; i++)
    if (ls_frames_get (frames->set->frames, i)->gpu_ns >= 0)
      sum_ns = ls_add_durations (MAX (sum_ns, 0),
                                 (guint64) ls_frames_get (frames->set->frames, i)->gpu_ns);
  set (time, sum_ns, sum_ns != LS_NO_TIME ? _ ("the program’s frames") : _ ("no GPU jobs"));
}

/* Other times would be taken for small beside an elapsed time that the scheduler's data do not
 * fill. */
static void
note_coverage (LsInquiry *inquiry, LsTimeSpent *elapsed)
{
  const LsWaits *waits = ls_inquiry_get (inquiry, &ls_waits_analysis);
  g_autofree char *measured = waits ? ls_format_duration (waits->measured_ns) : NULL;

  if (waits != NULL && waits->cpu_ns != LS_NO_TIME && elapsed->note == NULL
      && (double) waits->measured_ns < COVERED_SHARE * (double) elapsed->time_ns)
    elapsed->note = g_strdup_printf (_ ("%s of it with scheduler data"), measured);
}

void
ls_times_spent_measure (LsInquiry *inquiry, LsTimeSpent *times)
{
  const LsCapture *capture = inquiry->scope.capture;

  times[LS_SPENT_ELAPSED] =
      (LsTimeSpent){ "elapsed", _ ("Elapsed"),
                     ls_range_overlap (inquiry->scope.range, 0, capture->duration_ns) };
  times[LS_SPENT_ON_CPU] = (LsTimeSpent){ "cpu", _ ("On the CPU") };
  times[LS_SPENT_WAITING] = (LsTimeSpent){ "wait", _ ("Waiting") };
  times[LS_SPENT_ON_GPU] = (LsTimeSpent){ "gpu", _ ("GPU busy") };
  if (!ls_capture_has_time_axis (capture))
    set (&times[LS_SPENT_ELAPSED], LS_NO_TIME, _ ("the samples have no times"));
  measure_cpu (inquiry, &times[LS_SPENT_ON_CPU]);
  measure_waits (inquiry, &times[LS_SPENT_WAITING]);
  measure_gpu (inquiry, &times[LS_SPENT_ON_GPU]);
  note_coverage (inquiry, &times[LS_SPENT_ELAPSED]);
}
