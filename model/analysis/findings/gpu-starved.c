/* The GPU idles because the CPU has not yet given it the next job. */
#include <glib/gi18n.h>

#include "model/analysis/findings/rules.h"
#include "model/analysis/frames/frame-set.h"
#include "model/analysis/gpu/judging.h"

#define MAX_FINDINGS 2
#define MIN_LATE_SHARE 0.1 /* of the span */
#define MIN_LATE_NS 1000000
#define HARDLY_USED 0.1
#define MIN_PEER_SHARE 0.25 /* of the busiest GPU's work; with less, it is not meant to be busy */
#define MOST 0.5
#define MAIN_CAUSE_SHARE 0.4 /* of the late time */

/* The late time in which the threads are known to have had something to do. Waiting for a file or
 * another thread counts, unless the GPU is hardly used: then that is how a program idles. */
static gint64
measure_work (const LsGpuDevice *device, gboolean is_hardly_used)
{
  gint64 work_ns = 0;

  for (guint i = 0; i < device->feeders->len; i++)
    {
      const LsGpuFeeder *feeder = &g_array_index (device->feeders, LsGpuFeeder, i);
      gint64 idling_ns = is_hardly_used ? MAX (feeder->locked_ns, feeder->blocked_ns) : 0;

      work_ns +=
          MAX (MAX (feeder->in_slices_ns - idling_ns, feeder->active_ns) - feeder->pacing_ns, 0);
    }
  return work_ns;
}

/* A frame log's "CPU busy", or the bare inside of a wrapper, may as well be a sleep. */
static gboolean
may_be_asleep (const LsGpuDevice *device, LsInquiry *inquiry, gboolean is_hardly_used)
{
  const LsGpuFeeder *feeder = &g_array_index (device->feeders, LsGpuFeeder, 0);
  const LsFramesInRange *frames;

  if (ls_gpu_jobs_are_of_log (inquiry))
    return TRUE;
  if (ls_reaches_share (feeder->active_ns, MOST, feeder->late_ns)
      || device->cause.kind != LS_CAUSE_WRAPPER
      || !ls_reaches_share (device->cause.late_ns, MOST, device->late_ns))
    return FALSE;
  frames = ls_inquiry_get (inquiry, &ls_frames_analysis);
  if (ls_reaches_share (feeder->blocked_ns, MOST, feeder->late_ns) || is_hardly_used)
    return TRUE;
  return frames != NULL
         && !ls_reaches_share (frames->figures.times_ns[LS_BOUND_CPU], MOST,
                               frames->figures.total_ns);
}

static const LsIdleCause *
find_hottest_function (const LsGpuDevice *device)
{
  for (guint i = 0; i < device->causes->len; i++)
    {
      const LsIdleCause *cause = &g_array_index (device->causes, LsIdleCause, i);

      if (cause->kind == LS_CAUSE_FUNCTION && cause->thread == device->cause.thread)
        return cause;
    }
  return NULL;
}

static void
blame_slice (LsFinding *finding, LsWords *words, const LsGpuDevice *device, const char *idles)
{
  const LsIdleCause *cause = &device->cause;
  const char *name = ls_words_name (words, cause->name);

  finding->title = g_strdup_printf (_ ("%s, %s of it while %s runs"), idles,
                                    ls_words_time (words, cause->idle_ns), name);
  finding->next_step = g_strdup_printf (
      _ ("Make %s faster, move it to another thread, or do it ahead of time while the GPU still "
         "has work queued. Faster shaders or kernels would not win this time back."),
      name);
  finding->stake_ns = cause->late_ns;
  finding->pointer = (LsPointer){ cause->longest_span, TRUE, cause->longest,
                                  ls_idle_cause_dup_term (cause), "gpu" };
}

static void
blame_thread (LsFinding *finding, LsWords *words, const LsGpuDevice *device, const char *idles,
              gboolean has_slice)
{
  const LsIdleCause *cause = &device->cause;
  const LsIdleCause *function = find_hottest_function (device);
  const LsGpuGap *gap = &g_array_index (device->gaps, LsGpuGap, 0);

  finding->title = g_strdup_printf (_ ("%s, as the CPU does not submit work fast enough"), idles);
  finding->pointer = (LsPointer){ gap->span, gap->has_next_job, gap->next_job, NULL, "gpu" };
  if (has_slice)
    finding->next_step =
        g_strdup_printf (_ ("No one slice is to blame: the largest part, %s, is in %s. Lower the "
                            "CPU’s cost for each job, or give the GPU more work in each."),
                         ls_words_time (words, cause->idle_ns), ls_words_name (words, cause->name));
  else if (function != NULL)
    finding->next_step = g_strdup_printf (
        _ ("Shorten the thread’s work between submissions. Meanwhile it was sampled most in %s."),
        ls_words_name (words, function->name));
  else
    finding->next_step = g_strdup (_ ("Shorten the thread’s work between submissions. To see what "
                                      "that is, record with finer slices or with stack samples."));
}

static void
describe (LsFinding *finding, const LsGpuReport *report, const LsGpuDevice *device)
{
  gboolean has_slice = device->cause.name != NULL && device->cause.kind <= LS_CAUSE_API_CALL;
  g_autoptr (LsWords) words = ls_words_new ();
  const LsGpuFeeder *feeder = &g_array_index (device->feeders, LsGpuFeeder, 0);
  g_autofree char *idles =
      g_strdup_printf (_ ("%s idles for %s of %s"), ls_words_gpu (words, report, device),
                       ls_words_time (words, device->idle_ns),
                       ls_words_time (words, ls_range_length (device->span)));

  finding->evidence = g_strdup_printf (
      _ ("It is busy for %s of %s. For %s the next job had not been submitted yet, and it waited "
         "longest for %s. The longest gap is %s."),
      ls_words_share (words, device->busy_ns, ls_range_length (device->span)),
      ls_words_span (words, device), ls_words_time (words, device->late_ns),
      ls_words_thread (words, feeder->thread),
      ls_words_time (words, ls_range_length (g_array_index (device->gaps, LsGpuGap, 0).span)));
  if (has_slice && ls_reaches_share (device->cause.late_ns, MAIN_CAUSE_SHARE, device->late_ns))
    blame_slice (finding, words, device, idles);
  else
    blame_thread (finding, words, device, idles, has_slice);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsGpuReport *report = ls_inquiry_get (inquiry, &ls_gpu_analysis);
  const char *told = NULL;
  guint n_found = 0;

  /* The least busy first. */
  for (guint i = report ? report->devices->len : 0; i-- > 0 && n_found < MAX_FINDINGS;)
    {
      const LsGpuDevice *device = ls_gpu_report_get_device (report, i);
      gboolean is_hardly_used = ls_gpu_device_get_share (device, device->own_busy_ns) < HARDLY_USED;
      LsFinding finding = { .stake_ns = measure_work (device, is_hardly_used) };

      if (!ls_reaches_share (device->busy_ns, MIN_PEER_SHARE,
                             ls_gpu_report_get_device (report, 0)->busy_ns)
          || finding.stake_ns < MIN_LATE_NS
          || !ls_reaches_share (finding.stake_ns, MOST, device->late_ns)
          || !ls_reaches_share (finding.stake_ns, MIN_LATE_SHARE, ls_range_length (device->span))
          || !ls_reaches_share (finding.stake_ns, LS_GPU_MIN_STAKE, ls_range_length (report->range))
          || ls_gpu_device_is_paced (device, inquiry)
          || may_be_asleep (device, inquiry, is_hardly_used))
        continue;
      /* Several GPUs that run the same program have the same trouble. */
      if (n_found > 0 && g_strcmp0 (told, device->cause.name) == 0)
        continue;
      told = device->cause.name;
      describe (&finding, report, device);
      g_array_append_val (findings, finding);
      n_found++;
    }
}

const LsRule ls_rule_gpu_starved = { "gpu-starved", check };
