/* Says in a sentence what limits the program. The surest evidence goes first: experiments,
 * frames, the GPU's queues, the scheduler and samples. Where a rule weighs the same evidence, its
 * finding decides, so that the two never disagree. docs/summary.md has the thresholds. */
#include <glib/gi18n.h>

#include "model/analysis/drivers/drivers.h"
#include "model/analysis/drivers/running.h"
#include "model/analysis/experiments/diagnosis.h"
#include "model/analysis/summary/case.h"
#include "model/analysis/waits/waits.h"
#include "model/base/units.h"

#define MIN_JUDGED_SHARE 0.5
#define DOMINANT_SHARE 0.6
#define MIN_HOTTEST_SHARE 0.05
#define STARVED_SHARE 0.25

static const char *const bound_ids[LS_N_BOUNDS] = { "unknown", "cpu-bound", "gpu-bound", "waiting",
                                                    "capped" };

static const LsFinding *
find_finding (const LsCase *self, const char *id)
{
  for (guint i = 0; i < self->findings->len; i++)
    if (g_str_equal (g_array_index (self->findings, LsFinding, i).id, id))
      return &g_array_index (self->findings, LsFinding, i);
  return NULL;
}

static char *
dup_bound_statement (const LsFrameFigures *figures, LsBound bound)
{
  guint64 n_all = figures->stats.n_frames;
  g_autofree char *count = ls_format_count (figures->counts[bound]);
  g_autofree char *all = ls_format_count (n_all);
  /* Translators: which frames a verdict is about. */
  g_autofree char *which =
      n_all == 1
          ? g_strdup (_ ("the one frame"))
          : g_strdup_printf (ngettext ("%s of %s frame", "%s of %s frames", n_all), count, all);

  if (bound == LS_BOUND_GPU)
    return g_strdup_printf (_ ("GPU-bound: the GPU limits %s."), which);
  if (bound == LS_BOUND_WAIT)
    return g_strdup_printf (_ ("Waiting: a wait, rather than CPU or GPU work, limits %s."), which);
  if (bound == LS_BOUND_CAPPED)
    return g_strdup_printf (_ ("Capped: vsync or a limiter holds %s at %.0f FPS."), which,
                            figures->cap_fps);
  if (figures->in_driver_ns > figures->times_ns[LS_BOUND_CPU] / 2)
    return g_strdup_printf (_ ("CPU-bound in the driver: the CPU limits %s."), which);
  return g_strdup_printf (_ ("CPU-bound: the CPU limits %s."), which);
}

/* The one with the most time, other than @besides. */
static LsBound
find_main_bound (const LsFrameFigures *figures, LsBound besides)
{
  LsBound best = besides == LS_BOUND_CPU ? LS_BOUND_GPU : LS_BOUND_CPU;

  for (LsBound bound = LS_BOUND_CPU; bound < LS_N_BOUNDS; bound++)
    if (bound != besides && figures->times_ns[bound] > figures->times_ns[best])
      best = bound;
  return best;
}

static char *
dup_mixed_statement (const LsFrameFigures *figures, LsBound first)
{
  const char *const causes[LS_N_BOUNDS] = { NULL, _ ("the CPU"), _ ("the GPU"), _ ("waits"),
                                            _ ("vsync or a limiter") };
  LsBound second = find_main_bound (figures, first);
  g_autofree char *first_share =
      ls_format_share ((double) figures->times_ns[first] / (double) figures->total_ns);
  g_autofree char *second_share =
      ls_format_share ((double) figures->times_ns[second] / (double) figures->total_ns);

  return g_strdup_printf (_ ("Mixed: %s of the frames’ time is limited by %s, and %s by %s."),
                          first_share, causes[first], second_share, causes[second]);
}

/* NULL unless other processes have frames too. */
static char *
dup_owner (const LsFrameSet *set)
{
  g_autofree char *name = ls_finding_dup_name (set->stream->title);

  for (guint i = 0; i < set->streams->len; i++)
    {
      const LsFrameStream *other = g_ptr_array_index (set->streams, i);

      if (other->source != LS_FRAMES_OF_VSYNCS && other->lane->group != set->stream->lane->group)
        return g_strdup_printf (_ ("The frames are those of %s."), name);
    }
  return NULL;
}

static LsVerdict
judge_experiments (LsInquiry *inquiry)
{
  const char *const statements[LS_N_BOUNDS] = {
    [LS_BOUND_CPU] = _ ("CPU-bound, as the experiments show."),
    [LS_BOUND_GPU] = _ ("GPU-bound, as the experiments show."),
    [LS_BOUND_CAPPED] = _ ("Capped, as the experiments show."),
  };
  const LsDiagnosis *diagnosis = ls_inquiry_get (inquiry, &ls_diagnosis_analysis);
  const LsTrial *trial = diagnosis ? diagnosis->decisive : NULL;
  g_autofree char *mean = NULL;

  if (trial == NULL || diagnosis->bound == LS_BOUND_UNKNOWN)
    return (LsVerdict){ 0 };
  mean = ls_format_duration ((gint64) trial->baseline.frame_ns);
  return (LsVerdict){ bound_ids[diagnosis->bound],
                      g_strdup_printf (_ ("%s Without them, the average is %.1f FPS (%s)."),
                                       statements[diagnosis->bound], 1e9 / trial->baseline.frame_ns,
                                       mean),
                      "experiments" };
}

static LsVerdict
judge_frames (const LsCase *self)
{
  const LsFramesInRange *frames = ls_inquiry_get (self->inquiry, &ls_frames_analysis);
  const LsFrameFigures *figures = frames ? &frames->figures : NULL;
  double judged_ns =
      figures ? (double) (figures->total_ns - figures->times_ns[LS_BOUND_UNKNOWN]) : 0;
  g_autofree char *statement = NULL;
  g_autofree char *pace = NULL;
  g_autofree char *owner = NULL;
  gboolean is_mixed;
  LsBound bound;

  if (figures == NULL || judged_ns <= 0 || judged_ns < MIN_JUDGED_SHARE * (double) figures->total_ns
      || !ls_case_has_enough_frames (self, figures))
    return (LsVerdict){ 0 };
  bound = find_main_bound (figures, LS_BOUND_UNKNOWN);
  is_mixed = (double) figures->times_ns[bound] < DOMINANT_SHARE * judged_ns;
  statement =
      is_mixed ? dup_mixed_statement (figures, bound) : dup_bound_statement (figures, bound);
  pace = ls_case_dup_pace (frames);
  owner = dup_owner (frames->set);
  return (LsVerdict){ is_mixed ? "mixed" : bound_ids[bound],
                      g_strjoin (" ", statement, pace, owner, NULL), "frames" };
}

static LsVerdict
judge_gpu (const LsCase *self)
{
  const LsGpuDevice *gpu = ls_case_find_working_gpu (self);
  g_autofree char *busy = gpu ? ls_case_dup_busy_share (self, gpu) : NULL;
  g_autofree char *late =
      gpu ? ls_format_share (ls_gpu_device_get_share (gpu, gpu->late_ns)) : NULL;
  gboolean is_watched =
      gpu != NULL && (double) ls_range_length (gpu->span) >= MIN_JUDGED_SHARE * self->elapsed_ns;

  if (is_watched && find_finding (self, "gpu-saturated") != NULL)
    return (LsVerdict){
      "gpu-bound",
      g_strdup_printf (_ ("GPU-bound: %s is busy for %s."), ls_case_name_gpu (self), busy), "gpu"
    };
  if (gpu == NULL
      || (find_finding (self, "gpu-starved") == NULL && find_finding (self, "tiny-work") == NULL))
    return (LsVerdict){ 0 };
  if (ls_gpu_device_get_share (gpu, gpu->late_ns) >= STARVED_SHARE)
    return (LsVerdict){ "cpu-bound",
                        g_strdup_printf (_ ("Limited on the CPU’s side: %s is busy for %s, and for "
                                            "%s it waits for the program to submit work."),
                                         ls_case_name_gpu (self), busy, late),
                        "gpu" };
  if (is_watched && ls_gpu_device_get_share (gpu, gpu->busy_ns) >= DOMINANT_SHARE)
    return (LsVerdict){ "mixed",
                        g_strdup_printf (_ ("Mostly GPU-bound: %s is busy for %s, but for %s it "
                                            "waits for the program to submit work."),
                                         ls_case_name_gpu (self), busy, late),
                        "gpu" };
  return (LsVerdict){ 0 };
}

/* A thread that spins on a GPU looks busy, so its running proves nothing. */
static gboolean
may_spin_on_gpu (const LsCase *self)
{
  const LsDrivers *drivers = ls_inquiry_get (self->inquiry, &ls_drivers_analysis);

  return ls_case_find_working_gpu (self) != NULL
         || (drivers != NULL
             && (drivers->basis == LS_BASIS_CALLS
                     ? drivers->whole > 0
                     : drivers->shares[LS_OWNER_GPU_DRIVER] > 1 - LS_CASE_BUSY_SHARE));
}

static LsVerdict
judge_threads (const LsCase *self)
{
  const LsWaits *waits = ls_inquiry_get (self->inquiry, &ls_waits_analysis);
  const LsThreadWaits *main_thread = waits ? waits->main_thread : NULL;
  const LsFinding *long_wait = find_finding (self, "long-wait");
  double measured_ns = waits ? (double) MAX (waits->measured_ns, 1) : 1;
  g_autofree char *share = NULL;

  if (long_wait == NULL)
    long_wait = find_finding (self, "timed-out-waits");
  if (long_wait != NULL && main_thread != NULL
      && (double) MIN (long_wait->stake_ns, main_thread->wait_ns) >= DOMINANT_SHARE * measured_ns)
    {
      share = ls_format_share (MIN ((double) main_thread->wait_ns / measured_ns, 1));
      return (LsVerdict){
        "waiting",
        g_strdup_printf (
            _ ("Waiting: the main thread waits for %s of the time, so faster code would not help."),
            share),
        "waits"
      };
    }
  if (waits == NULL || may_spin_on_gpu (self))
    return (LsVerdict){ 0 };
  if (main_thread != NULL
      && (double) main_thread->time.running_ns >= LS_CASE_BUSY_SHARE * measured_ns)
    {
      share = ls_format_share ((double) main_thread->time.running_ns / measured_ns);
      return (LsVerdict){
        "cpu-bound",
        g_strdup_printf (_ ("CPU-bound: the main thread runs for %s of the time."), share), "waits"
      };
    }
  if (waits->cores_busy_share >= LS_CASE_BUSY_SHARE)
    {
      share = ls_format_share (waits->cores_busy_share);
      return (LsVerdict){
        "cpu-bound",
        g_strdup_printf (_ ("CPU-bound: the cores are busy for %s of the time."), share), "waits"
      };
    }
  return (LsVerdict){ 0 };
}

static LsVerdict
judge_samples (const LsCase *self)
{
  const LsRunning *running = ls_inquiry_get (self->inquiry, &ls_running_analysis);
  g_autofree char *title = NULL;
  g_autofree char *name = NULL;
  g_autofree char *share = NULL;

  if (running == NULL || running->n_busiest_samples < LS_CASE_MIN_SAMPLES
      || (double) running->busiest_ns < LS_CASE_BUSY_SHARE * self->elapsed_ns
      || may_spin_on_gpu (self))
    return (LsVerdict){ 0 };
  title = ls_lane_dup_title (running->busiest);
  name = ls_finding_dup_name (title);
  share = ls_format_share (MIN ((double) running->busiest_ns / self->elapsed_ns, 1));
  return (LsVerdict){
    "cpu-bound",
    g_strdup_printf (_ ("CPU-bound: the thread %s runs for about %s of the time."), name, share),
    "hotspots"
  };
}

/* A profile without a finding still has a place to start. */
static LsVerdict
name_hottest (const LsCase *self, LsVerdict verdict)
{
  const LsDrivers *drivers = ls_inquiry_get (self->inquiry, &ls_drivers_analysis);
  g_autofree char *sentence = NULL;
  g_autofree char *name = NULL;
  g_autofree char *share = NULL;

  if (drivers == NULL || drivers->hottest == NULL || drivers->n_samples < LS_CASE_MIN_SAMPLES
      || g_strcmp0 (verdict.pane, "hotspots") != 0 || find_finding (self, "hot-function") != NULL
      || drivers->hottest_share < MIN_HOTTEST_SHARE)
    return verdict;
  sentence = verdict.sentence;
  name = ls_finding_dup_name (drivers->hottest);
  share = ls_format_share (drivers->hottest_share);
  verdict.sentence = g_strdup_printf (_ ("%s The hottest function with a name is %s, at %s."),
                                      sentence, name, share);
  return verdict;
}

/* Not where a finding offers one already. */
static LsVerdict
suggest_experiment (const LsCase *self, LsVerdict verdict)
{
  for (guint i = 0; i < self->findings->len; i++)
    if (g_array_index (self->findings, LsFinding, i).experiment != NULL)
      return verdict;
  if (!ls_experiments_are_untried (self->inquiry))
    return verdict;
  if (g_str_equal (verdict.id, "capped"))
    verdict.experiment = ls_experiment_get_id (LS_EXPERIMENT_NO_VSYNC);
  else if (!g_str_equal (verdict.id, "cpu-bound") && !g_str_equal (verdict.id, "waiting"))
    verdict.experiment = LS_DIAGNOSE_ID;
  return verdict;
}

LsVerdict
ls_verdict_make (LsInquiry *inquiry, const GArray *findings)
{
  static LsVerdict (*const judges[]) (const LsCase *) = { judge_frames, judge_gpu, judge_threads,
                                                          judge_samples };
  LsInquiry *unaltered = ls_inquiry_get_unaltered (inquiry);
  LsCase self = { unaltered, findings,
                  (double) MAX (ls_range_overlap (unaltered->scope.range, 0,
                                                  inquiry->scope.capture->duration_ns),
                                1) };
  LsVerdict verdict;

  if (inquiry->is_empty)
    return (LsVerdict){ "unknown", g_strdup (_ ("No verdict: nothing matches the filter.")) };
  verdict = judge_experiments (inquiry);
  for (gsize i = 0; i < G_N_ELEMENTS (judges) && verdict.id == NULL; i++)
    verdict = judges[i](&self);
  return suggest_experiment (
      &self, name_hottest (&self, verdict.id ? verdict : ls_case_explain_doubt (&self)));
}
