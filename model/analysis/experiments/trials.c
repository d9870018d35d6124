#include "model/analysis/experiments/trials.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/compare/noise.h"
#include "model/analysis/frames/marks.h"
#include "model/store/renderdoc-frames.h"
#include "model/store/stored-draws.h"

#define MS G_GINT64_CONSTANT (1000000)
/* Frames that were queued before a switch still finish after it. */
#define SETTLING_FRAMES 3
#define SETTLING_NS (100 * MS)
#define START_UP_NS (500 * MS)
#define MIN_FRAMES 5
/* A scene changes, so a baseline is only as long as its experiment, or this. */
#define MIN_BASELINE_NS (2000 * MS)
#define MIN_BASELINE_FRAMES 12
#define MAX_BASELINE_DISTANCE_NS (10000 * MS)
#define MAX_BASELINE_STEPS 16
#define MIN_DISAGREEMENT 0.05
#define MIN_CHANGE 0.02

typedef struct
{
  const GArray *spans;
  const GArray *frames;       /* NULL if the process has none */
  const guint8 *is_disturbed; /* for each of them */
} Run;

/* The frames that count, of one stretch. */
typedef struct
{
  LsTrialMeans means;
  LsNoise noise;
} Sample;

static const Sample no_sample = { { 0, NAN, NAN, NAN, NAN, NAN, NAN }, { NAN } };

static const LsExperimentSpan *
get_span (const Run *run, guint index)
{
  return &g_array_index (run->spans, LsExperimentSpan, index);
}

/* A switch follows its present by a moment, so a frame belongs where its middle is. */
static guint
count_frames_before (const GArray *frames, gint64 time_ns)
{
  guint count = ls_frames_count_before (frames, time_ns);
  const LsFrame *last = count > 0 ? ls_frames_get (frames, count - 1) : NULL;

  return count - (last != NULL && time_ns - last->start_ns <= last->end_ns - time_ns);
}

static void
find_settled (const GArray *frames, LsRange stretch, guint *first, guint *end)
{
  guint start = count_frames_before (frames, stretch.start_ns);
  guint settled;

  *first = *end = MAX (count_frames_before (frames, stretch.end_ns), start);
  if (start == *end)
    return;
  settled = ls_frames_count_before (frames, ls_frames_get (frames, start)->start_ns
                                                + (start == 0 ? START_UP_NS : SETTLING_NS));
  settled = MIN (settled, start + (*end - start) / 4);
  *first = MIN (MAX (settled, start + SETTLING_FRAMES), *end);
}

/* The duration at @offset in an LsFrame. The last frames of a capture may lack their GPU's. */
static double
find_mean (const GArray *frames, glong offset)
{
  double sum_ns = 0;
  guint count = 0;

  for (guint i = 0; i < frames->len; i++)
    {
      gint64 time_ns = G_STRUCT_MEMBER (gint64, ls_frames_get (frames, i), offset);

      sum_ns += (double) MAX (time_ns, 0);
      count += time_ns >= 0;
    }
  return count > frames->len / 2 ? sum_ns / count : NAN;
}

static Sample
take_sample (const Run *run, guint first, guint end)
{
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (LsFrame));
  guint n_capped = 0;

  for (guint i = first; i < end; i++)
    {
      const LsFrame *frame = ls_frames_get (run->frames, i);

      if (frame->frame_ns <= 0 || run->is_disturbed[i])
        continue;
      g_array_append_vals (kept, frame, 1);
      n_capped += frame->bound == LS_BOUND_CAPPED;
    }
  if (kept->len < MIN_FRAMES)
    return no_sample;
  return (Sample){ { kept->len, find_mean (kept, G_STRUCT_OFFSET (LsFrame, frame_ns)),
                     find_mean (kept, G_STRUCT_OFFSET (LsFrame, cpu_ns)),
                     find_mean (kept, G_STRUCT_OFFSET (LsFrame, gpu_ns)),
                     find_mean (kept, G_STRUCT_OFFSET (LsFrame, wait_ns)),
                     find_mean (kept, G_STRUCT_OFFSET (LsFrame, pace_ns)),
                     (double) n_capped / kept->len },
                   ls_noise_of_frames (ls_frames_get (kept, 0), kept->len) };
}

/* What lies before span @index, or after the last. */
static LsRange
get_gap (const Run *run, guint index)
{
  return (LsRange){ index > 0 ? get_span (run, index - 1)->range.end_ns : 0,
                    index < run->spans->len ? get_span (run, index)->range.start_ns
                                            : LS_DURATION_MAX };
}

/* The end of @gap that is nearer to @trial. */
static Sample
sample_gap (const Run *run, LsRange gap, LsRange trial)
{
  gint64 length_ns = MAX (ls_range_length (trial), MIN_BASELINE_NS);
  guint first, end, least;

  find_settled (run->frames, gap, &first, &end);
  least = MIN (end - first, MIN_BASELINE_FRAMES);
  if (gap.end_ns <= trial.start_ns)
    first =
        CLAMP (ls_frames_count_before (run->frames, gap.end_ns - length_ns), first, end - least);
  else
    end = CLAMP (ls_frames_count_before (run->frames, ls_add_durations (gap.start_ns, length_ns)),
                 first + least, end);
  return take_sample (run, first, end);
}

/* The nearest with enough frames, as one experiment may follow another at once. */
static Sample
find_baseline (const Run *run, guint index, gboolean is_after)
{
  LsRange trial = get_span (run, index)->range;
  guint n_gaps = is_after ? run->spans->len - index : index + 1;
  Sample sample = no_sample;

  for (guint i = 0; i < MIN (n_gaps, MAX_BASELINE_STEPS) && sample.means.n_frames == 0; i++)
    {
      LsRange gap = get_gap (run, is_after ? index + 1 + i : index - i);

      if (MAX (gap.start_ns - trial.end_ns, trial.start_ns - gap.end_ns) > MAX_BASELINE_DISTANCE_NS)
        break;
      sample = sample_gap (run, gap, trial);
    }
  return sample;
}

/* Each counts the same however many frames it has, so that a steady drift cancels. */
static Sample
join_baselines (const Sample *before, const Sample *after)
{
  const LsTrialMeans *a = &before->means, *b = &after->means;

  if (a->n_frames == 0 || b->n_frames == 0)
    return a->n_frames > 0 ? *before : *after;
  return (Sample){ { a->n_frames + b->n_frames, (a->frame_ns + b->frame_ns) / 2,
                     (a->cpu_ns + b->cpu_ns) / 2, (a->gpu_ns + b->gpu_ns) / 2,
                     (a->wait_ns + b->wait_ns) / 2, (a->pace_ns + b->pace_ns) / 2,
                     (a->capped_share + b->capped_share) / 2 },
                   ls_noise_of_average (before->noise, after->noise) };
}

static void
judge (LsTrial *trial, const Sample *altered, const Sample *before, const Sample *after)
{
  Sample baseline = join_baselines (before, after);
  double drift_ns = fabs (before->means.frame_ns - after->means.frame_ns);

  trial->baseline = baseline.means;
  trial->before_ns = before->means.frame_ns;
  trial->after_ns = after->means.frame_ns;
  trial->baselines_disagree = drift_ns > ls_noise_find_margin (before->noise, after->noise)
                              && drift_ns > MIN_DISAGREEMENT * baseline.means.frame_ns;
  trial->saving_ns = baseline.means.frame_ns - altered->means.frame_ns;
  /* The scene may have changed at any moment in between, so the interval holds for either. */
  trial->margin_ns = ls_noise_find_margin (baseline.noise, altered->noise)
                     + (trial->baselines_disagree ? drift_ns / 2 : 0);
  if (baseline.means.n_frames == 0)
    trial->status = LS_TRIAL_NO_BASELINE;
  else if (fabs (trial->saving_ns) <= MAX (trial->margin_ns, MIN_CHANGE * baseline.means.frame_ns))
    trial->status = LS_TRIAL_UNCLEAR;
  else
    trial->status = trial->saving_ns > 0 ? LS_TRIAL_FASTER : LS_TRIAL_SLOWER;
}

static gboolean
follows_lingering (const Run *run, guint index)
{
  return index > 0 && get_span (run, index - 1)->obstacle == LS_OBSTACLE_LINGERS
         && ls_range_length (get_gap (run, index)) == 0;
}

static LsTrial
measure (const Run *run, guint index)
{
  LsTrial trial = { *get_span (run, index), LS_TRIAL_TOO_FEW, no_sample.means,  no_sample.means,
                    .before_ns = NAN,       .after_ns = NAN,  .saving_ns = NAN, .margin_ns = NAN };
  Sample altered, before, after;
  guint first, end;

  if (trial.span.obstacle != LS_OBSTACLE_NONE)
    trial.status = LS_TRIAL_NOT_APPLIED;
  if (trial.span.obstacle != LS_OBSTACLE_NONE || run->frames == NULL)
    return trial;
  find_settled (run->frames, trial.span.range, &first, &end);
  altered = take_sample (run, first, end);
  if (altered.means.n_frames == 0)
    return trial;
  after = find_baseline (run, index, TRUE);
  /* Nothing shows that the earlier experiment wore off, so a plain baseline would credit this one
   * with both. */
  before = follows_lingering (run, index) && after.means.n_frames == 0
               ? no_sample
               : find_baseline (run, index, FALSE);
  trial.altered = altered.means;
  judge (&trial, &altered, &before, &after);
  return trial;
}

/* *@set gets the frames, or NULL if the process that ran the experiments has none. */
static GArray *
list_spans (LsInquiry *inquiry, const LsFrameSet **set)
{
  const LsCapture *capture = inquiry->scope.capture;
  const LsLane *lane = ls_capture_find_experiment_lane (capture, NULL);
  const LsFramesInRange *frames = lane ? ls_inquiry_get (inquiry, &ls_frames_analysis) : NULL;

  *set = frames ? frames->set : NULL;
  if (frames != NULL)
    lane = ls_capture_find_experiment_lane (capture, frames->set->stream->lane->group);
  else if (lane != NULL && !ls_scope_has_lane (&inquiry->scope, lane))
    lane = NULL;
  return ls_experiment_spans_list (capture, lane);
}

static gboolean
is_draw (const LsCapture *capture, guint32 label, gconstpointer data)
{
  return ls_capture_label_is_draw (capture, label);
}

/* With a neighbour on each side, as the GPU runs behind. @spans are in order. */
static void
flag_frames (const GArray *frames, const GArray *spans, guint8 *flags)
{
  guint next = 0;

  for (guint i = 0; i < spans->len; i++)
    {
      LsRange span = g_array_index (spans, LsRange, i);
      guint first = MAX (ls_frames_count_before (frames, span.start_ns + 1), 2) - 2;
      guint end = MIN (ls_frames_count_before (frames, span.end_ns) + 1, frames->len);

      for (next = MAX (next, first); next < end; next++)
        flags[next] = TRUE;
    }
}

/* For each frame, whether measuring its draws or capturing it in RenderDoc has slowed it. */
static guint8 *
find_disturbed (const LsFrameSet *set, GCancellable *cancellable)
{
  g_autoptr (LsMarks) draws = ls_marks_new (set->capture, is_draw, NULL);
  guint8 *flags = g_new0 (guint8, set->frames->len);

  for (guint i = 0; i < set->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (set->capture, i);
      g_autoptr (GArray) spans = draws != NULL && lane->kind == LS_LANE_GPU
                                     ? ls_marks_dup_spans (draws, lane, cancellable)
                                     : g_array_new (FALSE, FALSE, sizeof (LsRange));

      if (ls_lane_has_renderdoc_frames (lane) && lane->rows->len > 0)
        ls_row_add_spans (ls_lane_get_row (lane, 0), spans, cancellable);
      flag_frames (set->frames, spans, flags);
    }
  return flags;
}

GArray *
ls_trials_list (LsInquiry *inquiry)
{
  const LsFrameSet *set;
  g_autoptr (GArray) spans = list_spans (inquiry, &set);
  g_autoptr (GArray) trials = g_array_new (FALSE, FALSE, sizeof (LsTrial));
  g_autofree guint8 *is_disturbed = set ? find_disturbed (set, inquiry->cancellable) : NULL;
  Run run = { spans, set ? set->frames : NULL, is_disturbed };

  for (guint i = 0; i < spans->len && !g_cancellable_is_cancelled (inquiry->cancellable); i++)
    {
      const LsExperimentSpan *span = get_span (&run, i);
      gint64 middle_ns = span->range.start_ns + ls_range_length (span->range) / 2;
      LsTrial trial;

      if (span->experiment == LS_EXPERIMENT_NONE
          || ls_range_overlap (inquiry->scope.range, middle_ns, middle_ns + 1) == 0)
        continue;
      trial = measure (&run, i);
      g_array_append_val (trials, trial);
    }
  return g_cancellable_is_cancelled (inquiry->cancellable) ? NULL : g_steal_pointer (&trials);
}

char *
ls_experiments_dup_titles (LsInquiry *inquiry)
{
  const LsFrameSet *set;
  g_autoptr (GArray) spans = list_spans (inquiry, &set);
  gboolean is_listed[LS_N_EXPERIMENTS] = { 0 };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < spans->len; i++)
    {
      const LsExperimentSpan *span = &g_array_index (spans, LsExperimentSpan, i);

      if (!ls_experiment_span_alters (span) || is_listed[span->experiment]
          || ls_range_overlap (inquiry->scope.range, span->range.start_ns, span->range.end_ns) == 0)
        continue;
      is_listed[span->experiment] = TRUE;
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "",
                              span->experiment != LS_EXPERIMENT_NONE
                                  ? ls_experiment_get_title (span->experiment)
                                  : _ ("what an earlier one left altered"));
    }
  return g_string_free (text, text->len == 0);
}

static gpointer
new_unaltered (LsInquiry *inquiry)
{
  const LsFrameSet *set;
  g_autoptr (GArray) spans = list_spans (inquiry, &set);
  g_autofree char *titles = ls_experiments_dup_titles (inquiry);
  LsScope scope = inquiry->scope;
  Run run = { spans };
  guint most = 0;

  for (guint i = 0; titles != NULL && set != NULL && i <= spans->len; i++)
    {
      guint first, end;

      find_settled (set->frames, get_gap (&run, i), &first, &end);
      first = MAX (first, ls_frames_count_before (set->frames, inquiry->scope.range.start_ns));
      end = MIN (end, ls_frames_count_before (set->frames, inquiry->scope.range.end_ns));
      if (end < first + MAX (most + 1, MIN_BASELINE_FRAMES))
        continue;
      most = end - first;
      scope.range = (LsRange){ ls_frames_get (set->frames, first)->start_ns,
                               ls_frames_get (set->frames, end - 1)->end_ns };
    }
  return most > 0
             ? ls_inquiry_new (&scope, inquiry->frame_choice,
                               (const char *const *) inquiry->own_modules, inquiry->cancellable)
             : NULL;
}

LsInquiry *
ls_inquiry_get_unaltered (LsInquiry *inquiry)
{
  static const LsAnalysis analysis = { new_unaltered, (GDestroyNotify) ls_inquiry_free };
  LsInquiry *unaltered = (LsInquiry *) ls_inquiry_get (inquiry, &analysis);

  return unaltered ? unaltered : inquiry;
}
