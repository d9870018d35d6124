/* So many small kernels or draws that issuing them costs as much as the work in them. */
#include <glib/gi18n.h>

#include "model/analysis/findings/rules.h"
#include "model/analysis/frames/frame-set.h"
#include "model/analysis/gpu/api-calls.h"
#include "model/analysis/gpu/judging.h"

#define MIN_TINY_JOBS 30
#define MIN_TINY_SHARE 0.25 /* of the jobs */
#define MIN_LATE_SHARE 0.05
#define MIN_DRAWS 1000
#define MIN_DRAWS_PER_FRAME 500
#define MIN_DRAW_SHARE 0.2
#define MAX_DRAW_NS 50000
#define MAX_WORK_FOR_EACH_CALL 2 /* GPU time over the time in the draws */

static gboolean
check_jobs (LsInquiry *inquiry, const LsGpuReport *report, const LsGpuDevice *device,
            GArray *findings)
{
  const LsTinyJobs *tiny = &device->tiny;
  g_autoptr (LsWords) words = ls_words_new ();
  const char *call = ls_capture_get_name (report->capture, tiny->call);
  LsFinding finding = { .stake_ns = tiny->late_ns };

  if (tiny->count < MIN_TINY_JOBS
      || !ls_reaches_share ((gint64) tiny->count, MIN_TINY_SHARE, (gint64) device->n_jobs)
      || !ls_reaches_share (tiny->late_ns, MIN_LATE_SHARE, ls_range_length (report->range))
      || ls_gpu_device_is_paced (device, inquiry))
    return FALSE;
  finding.title =
      g_strdup_printf (_ ("%s of %s GPU jobs take less time to run than to launch"),
                       ls_words_count (words, tiny->count), ls_words_count (words, device->n_jobs));
  finding.evidence = g_strdup_printf (
      _ ("On average each runs for %s, and its call, such as %s, takes %s. %s idles for %s in the "
         "short gaps before them."),
      ls_words_time (words, tiny->work_ns / (gint64) tiny->count), ls_words_name (words, call),
      ls_words_time (words, tiny->launch_ns / (gint64) tiny->count),
      ls_words_gpu (words, report, device), ls_words_time (words, tiny->late_ns));
  finding.next_step =
      g_strdup (_ ("Launch fewer, larger jobs: merge neighbouring ones, use larger batches, or "
                   "record the sequence once as a graph or command buffer and replay it."));
  finding.pointer =
      (LsPointer){ { MAX (tiny->example_span.start_ns - LS_MAX_LAUNCH_GAP_NS * 2, 0),
                     MIN (tiny->example_span.end_ns + LS_MAX_LAUNCH_GAP_NS, report->range.end_ns) },
                   TRUE,
                   tiny->example,
                   NULL,
                   "gpu" };
  g_array_append_val (findings, finding);
  return TRUE;
}

/* Draws are batched into jobs, so only their sums can be compared. */
static void
check_draws (LsInquiry *inquiry, const LsGpuReport *report, const LsDrawCalls *draws,
             GArray *findings)
{
  const LsGpuDevice *device =
      report->devices->len > 0 ? ls_gpu_report_get_device (report, 0) : NULL;
  const char *call = ls_capture_get_name (report->capture, draws->call);
  g_autoptr (LsWords) words = ls_words_new ();
  LsFinding finding = {
    .stake_ns = MIN (draws->time_ns, device ? device->idle_ns : ls_range_length (report->range))
  };
  const LsFramesInRange *frames;
  g_autofree char *work = NULL;

  if (draws->count < MIN_DRAWS || draws->time_ns / (gint64) draws->count > MAX_DRAW_NS
      || !ls_reaches_share (finding.stake_ns, MIN_DRAW_SHARE, ls_range_length (report->range))
      || (device != NULL && device->own_busy_ns / MAX_WORK_FOR_EACH_CALL > draws->time_ns))
    return;
  frames = ls_inquiry_get (inquiry, &ls_frames_analysis);
  if ((frames != NULL && draws->count / MAX (frames->end - frames->first, 1) < MIN_DRAWS_PER_FRAME)
      || (device ? ls_gpu_device_is_paced (device, inquiry) : ls_gpu_frames_are_capped (inquiry)))
    return;
  work = device
             ? g_strdup_printf (_ ("The GPU works for %s for each."),
                                ls_words_time (words, device->own_busy_ns / (gint64) draws->count))
             : g_strdup (_ ("The GPU’s work on them was not recorded."));
  finding.title =
      frames ? g_strdup_printf (
          _ ("%s draw calls a frame take %s of the time"),
          ls_words_count (words, draws->count / MAX (frames->end - frames->first, 1)),
          ls_words_share (words, draws->time_ns, ls_range_length (report->range)))
             : g_strdup_printf (
                 _ ("%s draw calls take %s of the time"), ls_words_count (words, draws->count),
                 ls_words_share (words, draws->time_ns, ls_range_length (report->range)));
  finding.evidence =
      g_strdup_printf (_ ("On %s, the CPU spends %s in calls such as %s, %s in each. %s"),
                       ls_words_thread (words, draws->thread),
                       ls_words_time (words, draws->time_ns), ls_words_name (words, call),
                       ls_words_time (words, draws->time_ns / (gint64) draws->count), work);
  finding.next_step =
      g_strdup (_ ("Draw more with each call: merge meshes that share a material, use instancing "
                   "or indirect draws, and skip what cannot be seen."));
  finding.pointer =
      (LsPointer){ .highlight = ls_filter_dup_term ("name", call), .pane = "hotspots" };
  g_array_append_val (findings, finding);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsGpuReport *report = ls_inquiry_get (inquiry, &ls_gpu_analysis);
  const LsGpuApiCalls *calls;

  for (guint i = 0; report != NULL && i < report->devices->len; i++)
    if (check_jobs (inquiry, report, ls_gpu_report_get_device (report, i), findings))
      return;
  calls = ls_inquiry_get (inquiry, &ls_gpu_api_calls_analysis);
  if (report != NULL && calls != NULL)
    check_draws (inquiry, report, &calls->draws, findings);
}

const LsRule ls_rule_tiny_work = { "tiny-work", check };
