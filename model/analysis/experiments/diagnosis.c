#include "model/analysis/experiments/diagnosis.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/experiments/trial-words.h"
#include "model/analysis/knowledge/gpu-types.h"

/* Of the baseline's frame time: a saving that names a limit. */
#define LARGE_SAVING 0.25
/* Of a wider experiment's saving: what a narrower one must save to explain it. */
#define MAIN_PART 0.5
#define DOMINANT_SHARE 0.6
#define BUSY_GPU_SHARE 0.75
#define NOTABLE_SHARE 0.35

typedef enum
{
  CPU_WORK,
  CPU_WAIT,
  DRAW_CALLS,
  PIXELS,
  TEXTURES,
  GEOMETRY,
  SOFTWARE_GEOMETRY,
  DRAWS,
  VSYNC,
  HIDDEN_BY_CAP,
  NO_BASELINE,
  NOT_APPLIED,
  TOO_NOISY,
  CONTRADICTION,
  OUTSIDE_DRAWS,
  INCOMPLETE,
  N_CONCLUSIONS
} Conclusion;

static const struct
{
  const char *id;
  LsBound bound;
  const char *title;
  const char *next_step;
} conclusions[N_CONCLUSIONS] = {
  [CPU_WORK] = { "cpu", LS_BOUND_CPU, N_ ("The CPU limits the frame rate"),
                 N_ ("Look at the hotspots of the thread that presents. Cheaper shaders or a lower "
                     "resolution will not help.") },
  [CPU_WAIT] = { "cpu", LS_BOUND_UNKNOWN, N_ ("The limit is on the CPU’s side, not in drawing"),
                 N_ ("The thread that presents spends much of a frame waiting. See in its waits "
                     "whether that is for another thread, a free core or a limiter.") },
  [DRAW_CALLS] = { "draw-calls", LS_BOUND_CPU,
                   N_ ("The CPU time of the draw calls limits the frame rate"),
                   N_ ("Most of the saving is the thread’s own time, which the driver needs for "
                       "each draw. Make fewer draws, by batching or instancing.") },
  [PIXELS] = { "pixels", LS_BOUND_GPU, N_ ("Fill rate or pixel shaders limit the frame rate"),
               N_ ("Record per-draw detail to find the draws that shade the most. Then cut "
                   "overdraw, simplify their fragment shaders or lower the resolution.") },
  [TEXTURES] = { "textures", LS_BOUND_GPU, N_ ("Texture bandwidth limits the frame rate"),
                 N_ ("Use smaller or compressed textures, less anisotropy or fewer texture reads. "
                     "Per-draw detail shows which draws to start with.") },
  [GEOMETRY] = { "geometry", LS_BOUND_GPU, N_ ("Vertex or compute work limits the frame rate"),
                 N_ ("Record per-draw detail to find the costly draws and dispatches. Then cull "
                     "more, or use simpler meshes and shaders. A lower resolution will not help "
                     "the draws.") },
  [SOFTWARE_GEOMETRY] = { "geometry", LS_BOUND_UNKNOWN,
                          N_ ("Vertex or compute work, or the number of draws, limits the frame "
                              "rate"),
                          N_ ("A software driver does all of these on the CPU, so they look alike. "
                              "Record per-draw detail to see whether a few draws stand out.") },
  [DRAWS] = { "draws", LS_BOUND_UNKNOWN,
              N_ ("Drawing limits the frame rate, but it is open which part of it"),
              N_ ("Record per-draw detail to see whether a few draws stand out. No Draws spares "
                  "the driver’s CPU time as well as the GPU’s.") },
  [VSYNC] = { "capped", LS_BOUND_CAPPED, N_ ("Vsync caps the frame rate"),
              N_ ("The program keeps up with the display. To find the next limit, turn vsync off "
                  "in the program and diagnose again.") },
  [HIDDEN_BY_CAP] = { "capped", LS_BOUND_CAPPED,
                      N_ ("Vsync or a limiter caps the frame rate, and hides any saving"),
                      N_ ("Turn vsync and any frame limiter off in the program, and diagnose "
                          "again.") },
  [NO_BASELINE] = { "no-baseline", LS_BOUND_UNKNOWN, N_ ("The experiment has no baseline here"),
                    N_ ("Record the same scene without an experiment, and compare the two "
                        "captures.") },
  [NOT_APPLIED] = { "unknown", LS_BOUND_UNKNOWN, N_ ("No experiment could be measured"),
                    N_ ("If a restart helps, record once with the experiment and once without, and "
                        "compare the two captures. One that was too short needs more frames.") },
  [TOO_NOISY] = { "unknown", LS_BOUND_UNKNOWN,
                  N_ ("The frame times vary too much for the experiments to tell"),
                  N_ ("Hold the scene still, close other programs, and run them again for "
                      "longer.") },
  [CONTRADICTION] = { "unknown", LS_BOUND_UNKNOWN, N_ ("The experiments contradict each other"),
                      N_ ("Removing a part of the draws’ work saved more than removing all of it, "
                          "so the scene has probably changed. Hold it still, and run them "
                          "again.") },
  [OUTSIDE_DRAWS] = { "unknown", LS_BOUND_UNKNOWN,
                      N_ ("Draws are not the limit, but the experiments cannot tell what is"),
                      N_ ("Copies, clears and presenting go on without draws, and so does a wait "
                          "for the display. See where a frame under No Draws spends its time.") },
  [INCOMPLETE] = { "unknown", LS_BOUND_UNKNOWN, N_ ("The experiments so far name no limit"),
                   N_ ("No Draws tells whether drawing is the limit at all.") },
};

/* The latest run of each experiment that was measured, or else its latest; NULL if it never ran. */
typedef struct
{
  const LsTrial *of[LS_N_EXPERIMENTS];
  gboolean has_software_gpu;
} Case;

typedef struct
{
  Conclusion conclusion;
  LsExperiment decisive;
} Ruling;

/* Of the baseline, which makes runs at different times comparable. NaN if it was not measured. */
static double
get_saving (const LsTrial *trial, int n_margins)
{
  return ls_trial_is_measured (trial)
             ? (trial->saving_ns + n_margins * trial->margin_ns) / trial->baseline.frame_ns
             : NAN;
}

static gboolean
saves_much (const LsTrial *trial)
{
  return get_saving (trial, 0) >= LARGE_SAVING && trial->status == LS_TRIAL_FASTER;
}

static gboolean
saves_little (const LsTrial *trial)
{
  return get_saving (trial, 1) < LARGE_SAVING;
}

static gboolean
explains (const LsTrial *part, const LsTrial *whole)
{
  return saves_much (part) && !(get_saving (part, 0) < MAIN_PART * get_saving (whole, 0));
}

/* No Draws saves much, and neither pixels nor textures explain it. */
static Conclusion
divide_draws (const Case *self)
{
  const LsTrial *draws = self->of[LS_EXPERIMENT_NO_DRAWS];
  double spared_cpu_ns = draws->baseline.cpu_ns - draws->altered.cpu_ns;
  double gpu_share = draws->baseline.gpu_ns / draws->baseline.frame_ns;
  gboolean spares_cpu = spared_cpu_ns >= MAIN_PART * draws->saving_ns;

  if (spares_cpu && gpu_share < BUSY_GPU_SHARE && !self->has_software_gpu)
    return DRAW_CALLS;
  if (!(get_saving (self->of[LS_EXPERIMENT_TINY_SCISSOR], 1) < MAIN_PART * get_saving (draws, 0)))
    return DRAWS;
  if (self->has_software_gpu)
    return SOFTWARE_GEOMETRY;
  return gpu_share >= BUSY_GPU_SHARE && !spares_cpu ? GEOMETRY : DRAWS;
}

/* No Draws saves little, which alone does not convict the CPU. */
static Conclusion
look_past_draws (const LsTrialMeans *frame)
{
  if (frame->cpu_ns >= DOMINANT_SHARE * frame->frame_ns)
    return CPU_WORK;
  return frame->gpu_ns < NOTABLE_SHARE * frame->frame_ns
                 && frame->pace_ns < NOTABLE_SHARE * frame->frame_ns
                 && frame->cpu_ns + frame->wait_ns >= DOMINANT_SHARE * frame->frame_ns
             ? CPU_WAIT
             : OUTSIDE_DRAWS;
}

static Conclusion
explain_doubt (const Case *self)
{
  Conclusion conclusion = NOT_APPLIED;

  if (ls_trial_is_measured (self->of[LS_EXPERIMENT_NO_DRAWS]))
    return TOO_NOISY;
  for (LsExperiment i = LS_EXPERIMENT_NO_DRAWS; i < LS_N_EXPERIMENTS; i++)
    if (ls_trial_is_measured (self->of[i]))
      return INCOMPLETE;
    else if (self->of[i] != NULL && self->of[i]->status == LS_TRIAL_NO_BASELINE)
      conclusion = NO_BASELINE;
  return conclusion;
}

/* The first experiment whose baseline was capped, or none. */
static LsExperiment
find_capped (const Case *self)
{
  for (LsExperiment i = LS_EXPERIMENT_NO_DRAWS; i < LS_N_EXPERIMENTS; i++)
    if (ls_trial_is_measured (self->of[i]) && self->of[i]->baseline.capped_share >= DOMINANT_SHARE)
      return i;
  return LS_EXPERIMENT_NONE;
}

/* A program that misses the refresh gains from No Vsync too, so the GPU's work is asked first. */
static Ruling
rule (const Case *self)
{
  const LsTrial *draws = self->of[LS_EXPERIMENT_NO_DRAWS];
  const LsTrial *scissor = self->of[LS_EXPERIMENT_TINY_SCISSOR];
  const LsTrial *textures = self->of[LS_EXPERIMENT_TINY_TEXTURES];

  if (saves_little (draws)
      && fmax (get_saving (scissor, -1), get_saving (textures, -1)) >= LARGE_SAVING)
    return (Ruling){ CONTRADICTION };
  if (!saves_little (draws) && explains (textures, scissor) && explains (textures, draws))
    return (Ruling){ TEXTURES, LS_EXPERIMENT_TINY_TEXTURES };
  if (!saves_little (draws) && explains (scissor, draws))
    return (Ruling){ PIXELS, LS_EXPERIMENT_TINY_SCISSOR };
  if (saves_much (draws))
    return (Ruling){ divide_draws (self), LS_EXPERIMENT_NO_DRAWS };
  if (saves_much (self->of[LS_EXPERIMENT_NO_VSYNC]))
    return (Ruling){ VSYNC, LS_EXPERIMENT_NO_VSYNC };
  if (find_capped (self) != LS_EXPERIMENT_NONE)
    return (Ruling){ HIDDEN_BY_CAP, find_capped (self) };
  if (saves_little (draws))
    return (Ruling){ look_past_draws (&draws->altered), LS_EXPERIMENT_NO_DRAWS };
  return (Ruling){ explain_doubt (self) };
}

/* @experiment, unless it has been measured or cannot be. */
static const char *
suggest_if_open (const Case *self, LsExperiment experiment)
{
  const LsTrial *trial = self->of[experiment];

  return trial == NULL || trial->status == LS_TRIAL_TOO_FEW
                 || ls_obstacle_yields_to_restart (trial->span.obstacle)
             ? ls_experiment_get_id (experiment)
             : NULL;
}

static const char *
suggest (const Case *self, Conclusion conclusion)
{
  const char *id = NULL;

  switch (conclusion)
    {
    case PIXELS:
      return suggest_if_open (self, LS_EXPERIMENT_TINY_TEXTURES);
    case DRAWS:
      return suggest_if_open (self, LS_EXPERIMENT_TINY_SCISSOR);
    case HIDDEN_BY_CAP:
    case OUTSIDE_DRAWS:
      return suggest_if_open (self, LS_EXPERIMENT_NO_VSYNC);
    case INCOMPLETE:
      return suggest_if_open (self, LS_EXPERIMENT_NO_DRAWS);
    case TOO_NOISY:
    case CONTRADICTION:
      return LS_DIAGNOSE_ID;
    case NOT_APPLIED:
      for (LsExperiment i = LS_EXPERIMENT_NO_DRAWS; i < LS_N_EXPERIMENTS && id == NULL; i++)
        id = self->of[i] ? suggest_if_open (self, i) : NULL;
      return id;
    default:
      return NULL;
    }
}

/* An experiment that did not apply is no evidence, unless there is no other. */
static char *
dup_evidence (const Case *self, Ruling ruling)
{
  const LsTrial *decisive = self->of[ruling.decisive];
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *caveat = decisive ? ls_trial_dup_caveat (decisive) : NULL;
  g_auto (GStrv) sentences = NULL;

  for (LsExperiment i = LS_EXPERIMENT_NO_DRAWS; i < LS_N_EXPERIMENTS; i++)
    {
      g_autofree char *sentence = self->of[i] ? ls_trial_dup_sentence (self->of[i]) : NULL;

      if (sentence != NULL && (decisive == NULL || ls_trial_is_measured (self->of[i])))
        g_strv_builder_add (builder, sentence);
      if (i == ruling.decisive && caveat != NULL)
        g_strv_builder_add (builder, caveat);
    }
  if (ruling.conclusion == PIXELS && !ls_trial_is_measured (self->of[LS_EXPERIMENT_TINY_TEXTURES]))
    g_strv_builder_add (builder, _ ("How much of that is texture reads was not measured."));
  sentences = g_strv_builder_end (builder);
  return g_strjoinv (" ", sentences);
}

LsDiagnosis *
ls_diagnosis_new (LsInquiry *inquiry)
{
  g_autoptr (GArray) trials = ls_trials_list (inquiry);
  Case facts = { 0 };
  LsDiagnosis *self;
  Ruling ruling;

  if (trials == NULL || trials->len == 0)
    return NULL;
  facts.has_software_gpu = ls_capture_find_software_gpu (inquiry->scope.capture).name != NULL;
  for (guint i = 0; i < trials->len; i++)
    {
      const LsTrial *trial = ls_trials_get (trials, i);

      if (ls_trial_is_measured (trial) || !ls_trial_is_measured (facts.of[trial->span.experiment]))
        facts.of[trial->span.experiment] = trial;
    }
  ruling = rule (&facts);
  self = g_new (LsDiagnosis, 1);
  *self = (LsDiagnosis){ g_steal_pointer (&trials),
                         conclusions[ruling.conclusion].id,
                         conclusions[ruling.conclusion].bound,
                         _ (conclusions[ruling.conclusion].title),
                         dup_evidence (&facts, ruling),
                         _ (conclusions[ruling.conclusion].next_step),
                         suggest (&facts, ruling.conclusion),
                         facts.of[ruling.decisive] };
  return self;
}

void
ls_diagnosis_free (LsDiagnosis *self)
{
  g_array_unref (self->trials);
  g_free (self->evidence);
  g_free (self);
}

static gpointer
compute (LsInquiry *inquiry)
{
  return ls_diagnosis_new (inquiry);
}

const LsAnalysis ls_diagnosis_analysis = { compute, (GDestroyNotify) ls_diagnosis_free };

gboolean
ls_experiments_are_untried (LsInquiry *inquiry)
{
  const LsFramesInRange *frames = ls_inquiry_get (inquiry, &ls_frames_analysis);
  const LsFrameStream *stream = frames ? frames->set->stream : NULL;

  return stream != NULL && stream->source != LS_FRAMES_OF_SLICES && !stream->is_on_demand
         && !stream->is_compositor
         && ls_capture_find_experiment_lane (inquiry->scope.capture, NULL) == NULL;
}
