/* The GPU hardly ever idles, so its own work is what takes the time. */
#include <glib/gi18n.h>

#include "model/analysis/experiments/diagnosis.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/gpu/judging.h"
#include "model/analysis/profile/calls.h"

#define MIN_RANGE_SHARE 0.5
#define MIN_BUSY_NS 1000000
#define MIN_FOREIGN_SHARE 0.1
#define N_NAMED 3

/* Job time by the key of a function. */
typedef struct
{
  gint64 *of_jobs;
  gint64 *of_submitters;
} Sums;

/* A call's note is the innermost own slice at or around it. */
static gboolean
enter (LsCall *call, const LsCall *caller, const guint32 *keys, gpointer data)
{
  const Sums *sums = data;
  gboolean is_job = call->kind == LS_LABEL_GPU_JOB;

  call->note = call->kind == LS_LABEL_SLICE ? call->key : caller ? caller->note : LS_NO_KEY;
  if (is_job && call->is_counted)
    {
      sums->of_jobs[call->key] = ls_add_durations (sums->of_jobs[call->key], call->amount.value);
      if (call->note != LS_NO_KEY)
        sums->of_submitters[call->note] =
            ls_add_durations (sums->of_submitters[call->note], call->amount.value);
    }
  return TRUE;
}

static void
leave (const LsCall *call, const LsCall *caller, const guint32 *keys, gpointer data)
{
}

static LsProfile *
new_profile (const LsGpuReport *report, const LsGpuDevice *device)
{
  guint n_lanes = report->capture->lanes->len;
  guint8 *is_chosen = g_new0 (guint8, n_lanes);
  g_autoptr (GBytes) lanes = g_bytes_new_take (is_chosen, n_lanes);

  for (guint i = 0; i < device->engines->len; i++)
    {
      const LsGpuEngine *engine = &g_array_index (device->engines, LsGpuEngine, i);

      is_chosen[engine->lane->index] = !engine->is_foreign;
    }
  return ls_profile_new (&(LsScope){ report->capture, device->span, lanes },
                         &(LsProfileOptions){ LS_SOURCE_GPU, .merges_numbered = TRUE });
}

/* Lists the largest, and takes them out of @times_ns. Returns how many; *@first is the largest. */
static guint
list_largest (GString *list, LsWords *words, const LsProfile *profile, gint64 *times_ns,
              guint32 *first)
{
  guint32 n_keys = ls_profile_count_keys (profile);
  guint count = 0;

  for (; count < N_NAMED; count++)
    {
      guint32 best = 0;

      for (guint32 key = 1; key < n_keys; key++)
        if (times_ns[key] > times_ns[best])
          best = key;
      if (times_ns[best] == 0)
        break;
      ls_list_append (list, "%s (%s)",
                      ls_words_name (words, ls_profile_get_function_name (profile, best)),
                      ls_words_time (words, times_ns[best]));
      times_ns[best] = 0;
      *first = count == 0 ? best : *first;
    }
  return count;
}

static void
name_work (LsFinding *finding, GString *evidence, LsWords *words, const LsProfile *profile,
           const Sums *sums)
{
  g_autoptr (GString) jobs = g_string_new (NULL);
  g_autoptr (GString) submitters = g_string_new (NULL);
  guint32 job = 0, submitter = 0;

  if (list_largest (jobs, words, profile, sums->of_jobs, &job) == 0)
    {
      finding->next_step =
          g_strdup (_ ("Give the GPU less to do: try a lower resolution or quality, and see if the "
                       "frame time falls. To find the costly passes, record with a GPU profiler."));
      return;
    }
  g_string_append_c (evidence, ' ');
  g_string_append_printf (evidence, _ ("The largest jobs: %s."), jobs->str);
  if (list_largest (submitters, words, profile, sums->of_submitters, &submitter) > 0)
    {
      g_string_append_c (evidence, ' ');
      g_string_append_printf (evidence, _ ("The slices that submit the most work: %s."),
                              submitters->str);
    }
  finding->next_step = g_strdup_printf (
      _ ("Make the largest jobs cheaper or run them less often, starting with %s unless it only "
         "waits for another GPU. While the GPU is this busy, faster CPU code does not help."),
      ls_words_name (words, ls_profile_get_function_name (profile, job)));
  finding->pointer.highlight = ls_profile_dup_function_term (profile, job);
}

static void
add_finding (LsInquiry *inquiry, const LsGpuReport *report, const LsGpuDevice *device,
             GArray *findings)
{
  static const LsCallVisitor visitor = { enter, leave };
  g_autoptr (LsWords) words = ls_words_new ();
  g_autoptr (LsProfile) profile = new_profile (report, device);
  g_autofree gint64 *of_jobs = g_new0 (gint64, ls_profile_count_keys (profile));
  g_autofree gint64 *of_submitters = g_new0 (gint64, ls_profile_count_keys (profile));
  Sums sums = { of_jobs, of_submitters };
  LsFinding finding = { .stake_ns = device->busy_ns - device->unfinished_ns,
                        .pointer.pane = "gpu",
                        .experiment =
                            ls_experiments_are_untried (inquiry) ? LS_DIAGNOSE_ID : NULL };
  gint64 span_ns = ls_range_length (device->span),
         foreign_ns = device->busy_ns - device->own_busy_ns;
  GString *evidence;

  if (!ls_profile_walk (profile, &visitor, &sums, inquiry->cancellable))
    return;
  evidence = g_string_new (NULL);
  finding.title = g_strdup_printf (_ ("%s is saturated: it is busy %s of the time"),
                                   ls_words_gpu (words, report, device),
                                   ls_words_share (words, device->busy_ns, span_ns));
  g_string_printf (evidence, _ ("It works for %s of %s."), ls_words_time (words, device->busy_ns),
                   ls_words_span (words, device));
  if (ls_reaches_share (foreign_ns, MIN_FOREIGN_SHARE, device->busy_ns))
    {
      g_string_append_c (evidence, ' ');
      g_string_append_printf (evidence, _ ("Other processes take %s of that."),
                              ls_words_time (words, foreign_ns));
    }
  name_work (&finding, evidence, words, profile, &sums);
  finding.evidence = g_string_free (evidence, FALSE);
  g_array_append_val (findings, finding);
}

/* The busiest GPU speaks for the others. */
static void
check (LsInquiry *inquiry, GArray *findings)
{
  /* frames-gpu-bound speaks for a frame log. */
  const LsGpuReport *report =
      ls_gpu_jobs_are_of_log (inquiry) ? NULL : ls_inquiry_get (inquiry, &ls_gpu_analysis);

  for (guint i = 0; report != NULL && i < report->devices->len; i++)
    {
      const LsGpuDevice *device = ls_gpu_report_get_device (report, i);
      gint64 busy_ns = device->busy_ns - device->unfinished_ns;

      if (busy_ns >= MIN_BUSY_NS
          && ls_reaches_share (busy_ns, LS_GPU_SATURATED, ls_range_length (device->span))
          && ls_reaches_share (busy_ns, MIN_RANGE_SHARE, ls_range_length (report->range))
          && !ls_gpu_frames_are_capped (inquiry))
        {
          add_finding (inquiry, report, device, findings);
          return;
        }
    }
}

const LsRule ls_rule_gpu_saturated = { "gpu-saturated", check };
