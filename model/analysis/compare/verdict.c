#include "model/analysis/compare/verdict.h"

#include <glib/gi18n.h>

#include "model/analysis/experiments/trials.h"
#include "model/analysis/findings/finding.h"
#include "model/analysis/hotspots.h"
#include "model/analysis/waits/places.h"
#include "model/base/units.h"

/* A smaller part of the change explains too little of it to be named. */
#define MIN_CAUSE_SHARE 0.2
#define MAX_CAUSE_SHARE 1.02
#define MOST 0.5
#define WHOLE_FRAME_TOLERANCE 0.001
/* Sides of about one length that differ this much in their number of events did unlike amounts of
 * work. */
#define MIN_COUNT_CHANGE 0.05
#define MAX_LENGTH_CHANGE 0.02

char *
ls_compare_dup_amount (double value, gboolean is_time)
{
  return is_time
             ? ls_format_duration ((gint64) fmin (round (fabs (value)), (double) LS_DURATION_MAX))
             : ls_format_value (fabs (value));
}

static gboolean
is_mostly (const LsPairSide *side, LsBound bound)
{
  return (double) side->frames->figures.times_ns[bound]
         > MOST * (double) side->frames->figures.total_ns;
}

/* Such as the slice that marks the frames, or a thread that sleeps through them. */
static gboolean
fills_frames (const LsDifference *row, const LsChange *frame_times)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (fabs (row->change.values[side] / frame_times->values[side] - 1) > WHOLE_FRAME_TOLERANCE)
      return FALSE;
  return TRUE;
}

static const LsDifference *
find_cause (const LsDifferences *differences, const LsChange *whole)
{
  for (guint i = 0; i < differences->rows->len; i++)
    {
      const LsDifference *row = &g_array_index (differences->rows, LsDifference, i);
      double share = ls_change_get_delta (&row->change) / ls_change_get_delta (whole);
      /* A present or a wait for the GPU only takes up what others leave of a frame. */
      gboolean is_slack = differences->source == LS_COMPARE_CPU
                          && ls_call_kind_waits_for_gpu (ls_call_kind_of_name (row->name));

      if (!(fabs (share) >= MIN_CAUSE_SHARE))
        break;
      if (share > 0 && !is_slack
          && !(differences->norm == LS_PER_FRAME && fills_frames (row, whole)))
        return row;
    }
  return NULL;
}

/* The largest row that only @side has, if it is large enough to have taken over from @cause. */
static const LsDifference *
find_counterpart (const LsDifferences *differences, const LsDifference *cause, LsSide side)
{
  for (guint i = 0; i < differences->rows->len; i++)
    {
      const LsDifference *row = &g_array_index (differences->rows, LsDifference, i);

      if (row->counts[!side] == 0)
        return row->change.values[side] >= MIN_CAUSE_SHARE * cause->change.values[!side] ? row
                                                                                         : NULL;
    }
  return NULL;
}

static char *
dup_name_and_amount (const LsDifferences *differences, const LsDifference *row)
{
  g_autofree char *name = row ? ls_finding_dup_name (row->name) : NULL;
  g_autofree char *amount =
      row ? ls_compare_dup_amount (ls_change_get_delta (&row->change), differences->is_time) : NULL;

  return row ? g_strdup_printf ("%s (%s)", name, amount) : NULL;
}

/* For a @cause that one side alone has. */
static char *
dup_replacement (const LsDifferences *differences, const LsDifference *cause)
{
  gboolean is_new = cause->counts[LS_SIDE_A] == 0;
  const LsDifference *other = find_counterpart (differences, cause, is_new ? LS_SIDE_A : LS_SIDE_B);
  g_autofree char *gone = dup_name_and_amount (differences, is_new ? other : cause);
  g_autofree char *added = dup_name_and_amount (differences, is_new ? cause : other);

  if (other != NULL)
    return g_strdup_printf (_ ("; %s is gone and %s is new."), gone, added);
  return is_new ? g_strdup_printf (_ ("; %s is new."), added)
                : g_strdup_printf (_ ("; %s is gone."), gone);
}

/* Where the GPU limits the slower side's frames, its jobs explain them whatever the source. */
static LsDifferences *
dup_explaining (const LsPair *pair, LsDifferences *differences, double delta,
                GCancellable *cancellable)
{
  LsPair of_gpu = *pair;

  if (pair->norm != LS_PER_FRAME || pair->source == LS_COMPARE_GPU
      || !is_mostly (&pair->sides[delta > 0 ? LS_SIDE_B : LS_SIDE_A], LS_BOUND_GPU))
    return ls_differences_ref (differences);
  of_gpu.source = LS_COMPARE_GPU;
  of_gpu.is_time = TRUE;
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      of_gpu.sides[side].has_source =
          ls_capture_has_source (pair->sides[side].scope.capture, LS_SOURCE_GPU);
      of_gpu.sides[side].weight_per_ns = 1;
    }
  return ls_differences_new (&of_gpu, cancellable);
}

static gboolean
has_log (const LsPair *pair)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (pair->sides[side].frames != NULL && pair->sides[side].frames->set->makers.is_log)
      return TRUE;
  return FALSE;
}

/* The end of the sentence. A log's slices only draw its columns, and name no code. */
static char *
dup_cause (const LsPair *pair, LsDifferences *differences, const LsChange *whole,
           GCancellable *cancellable)
{
  double delta = ls_change_get_delta (whole);
  g_autoptr (LsDifferences) explaining =
      has_log (pair) ? NULL : dup_explaining (pair, differences, delta, cancellable);
  gboolean is_in_one_unit =
      explaining != NULL && (explaining->is_time || pair->norm != LS_PER_FRAME);
  const LsDifference *cause = is_in_one_unit ? find_cause (explaining, whole) : NULL;
  g_autofree char *quoted = cause ? ls_finding_dup_name (cause->name) : NULL;
  g_autofree char *name = cause && explaining != differences
                              ? g_strdup_printf (_ ("the GPU job %s"), quoted)
                              : g_strdup (quoted);
  g_autofree char *amount =
      cause ? ls_compare_dup_amount (ls_change_get_delta (&cause->change), explaining->is_time)
            : NULL;

  if (cause == NULL)
    return g_strdup (".");
  if (cause->counts[LS_SIDE_A] == 0 || cause->counts[LS_SIDE_B] == 0)
    return dup_replacement (explaining, cause);
  if (ls_change_get_delta (&cause->change) / delta <= MAX_CAUSE_SHARE)
    return g_strdup_printf (_ ("; %s of that is in %s."), amount, name);
  return g_strdup_printf (
      delta > 0 ? _ ("; %s alone takes %s more.") : _ ("; %s alone takes %s less."), name, amount);
}

static char *
dup_percent (const LsChange *change)
{
  double percent = fabs (ls_change_get_percent (change));

  return isnan (percent) ? g_strdup (_ ("from nothing"))
                         : g_strdup_printf ("%.*f %%", percent < 10, percent);
}

static const char *
name_measure (const LsPair *pair)
{
  const char *const measures[LS_N_COMPARE_SOURCES] = { _ ("time in CPU slices"),
                                                       _ ("time in API calls"), _ ("GPU time"),
                                                       _ ("sampled CPU time"),
                                                       _ ("time in waits") };

  if (pair->norm == LS_PER_FRAME)
    return _ ("frame time");
  return pair->is_time ? measures[pair->source] : _ ("sample weight");
}

/* Recordings that were cut to one length take the same time however fast they ran. Returns how many
 * more events B got through, as a share of A's, or 0 for other sides. */
static double
find_change_of_pace (const LsPair *pair, const LsDifferences *differences)
{
  double counts[LS_N_SIDES] = { 0 };
  double lengths_ns[LS_N_SIDES];

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      const LsScope *scope = &pair->sides[side].scope;

      lengths_ns[side] = (double) ls_range_overlap (scope->range, 0, scope->capture->duration_ns);
      for (guint i = 0; i < differences->rows->len; i++)
        counts[side] += (double) g_array_index (differences->rows, LsDifference, i).counts[side];
    }
  if (pair->norm == LS_PER_FRAME || pair->source == LS_COMPARE_SAMPLES || counts[LS_SIDE_A] == 0
      || !(fabs (lengths_ns[LS_SIDE_B] / lengths_ns[LS_SIDE_A] - 1) <= MAX_LENGTH_CHANGE))
    return 0;
  return counts[LS_SIDE_B] / counts[LS_SIDE_A] - 1;
}

static gboolean
have_one_cap (const LsPair *pair)
{
  const LsPairSide *a = &pair->sides[LS_SIDE_A];
  const LsPairSide *b = &pair->sides[LS_SIDE_B];

  return is_mostly (a, LS_BOUND_CAPPED) && is_mostly (b, LS_BOUND_CAPPED)
         && fabs (b->frames->figures.cap_fps / a->frames->figures.cap_fps - 1) <= MAX_LENGTH_CHANGE;
}

static char *
dup_unclear (const LsPair *pair, const LsDifferences *differences)
{
  double pace = find_change_of_pace (pair, differences);

  if (pair->norm == LS_PER_FRAME && have_one_cap (pair))
    return g_strdup (_ ("No clear difference in frame time, but vsync or a limiter holds both: "
                        "compare their work below."));
  if (fabs (pace) >= MIN_COUNT_CHANGE)
    return g_strdup_printf (
        pace > 0 ? _ (
            "No clear difference in %s, but B gets through %.0f %% more events in the same time.")
                 : _ ("No clear difference in %s, but B gets through %.0f %% fewer events in the "
                      "same time."),
        name_measure (pair), 100 * fabs (pace));
  return g_strdup_printf (_ ("No clear difference in %s."), name_measure (pair));
}

static char *
dup_sentence (const LsPairVerdict *self, const LsPair *pair, LsDifferences *differences,
              GCancellable *cancellable)
{
  double delta = ls_change_get_delta (&self->change);
  g_autofree char *amount =
      ls_compare_dup_amount (delta, pair->is_time || pair->norm == LS_PER_FRAME);
  g_autofree char *percent = dup_percent (&self->change);
  g_autofree char *cause = NULL;

  if (self->outcome == LS_OUTCOME_UNCLEAR)
    return dup_unclear (pair, differences);
  cause = dup_cause (pair, differences, &self->change, cancellable);
  if (isnan (self->change.margin))
    {
      g_autofree char *certain = g_steal_pointer (&cause);

      cause = g_strconcat (_ (", which may be noise"), certain, NULL);
    }
  if (pair->norm == LS_PER_FRAME)
    return g_strdup_printf (delta > 0 ? _ ("B is %s (%s) slower per frame%s")
                                      : _ ("B is %s (%s) faster per frame%s"),
                            amount, percent, cause);
  /* Translators: an amount, a percentage, a measure such as "GPU time", "in total" or "per second",
   * and the cause. */
  return g_strdup_printf (
      delta > 0 ? _ ("B has %s (%s) more %s %s%s") : _ ("B has %s (%s) less %s %s%s"), amount,
      percent, name_measure (pair), ls_norm_get_phrase (pair->norm), cause);
}

static char *
dup_side (const LsPairVerdict *self, const LsPair *pair, LsSide index)
{
  const LsPairSide *side = &pair->sides[index];
  g_autofree char *amount = ls_compare_dup_amount (self->change.values[index],
                                                   pair->is_time || pair->norm == LS_PER_FRAME);
  g_autofree char *length = ls_format_duration (
      ls_range_overlap (side->scope.range, 0, side->scope.capture->duration_ns));
  g_autofree char *count = ls_format_count ((guint64) side->divisor);

  if (pair->norm == LS_PER_FRAME)
    return g_strdup_printf (
        ngettext ("%s over %s frame", "%s over %s frames", (gulong) side->divisor), amount, count);
  return ls_capture_has_time_axis (side->scope.capture)
             ? g_strdup_printf (_ ("%s in a range of %s"), amount, length)
             : g_steal_pointer (&amount);
}

static char *
dup_side_with_experiments (const LsPairVerdict *self, const LsPair *pair, LsSide index)
{
  g_autofree char *side = dup_side (self, pair, index);
  g_autofree char *titles = ls_experiments_dup_titles (pair->sides[index].inquiry);

  return titles ? g_strdup_printf (_ ("%s, under an experiment (%s)"), side, titles)
                : g_steal_pointer (&side);
}

static char *
dup_detail (const LsPairVerdict *self, const LsPair *pair)
{
  g_autofree char *a = dup_side_with_experiments (self, pair, LS_SIDE_A);
  g_autofree char *b = dup_side_with_experiments (self, pair, LS_SIDE_B);
  g_autofree char *margin =
      isnan (self->change.margin)
          ? NULL
          : ls_compare_dup_amount (self->change.margin,
                                   pair->is_time || pair->norm == LS_PER_FRAME);

  if (margin == NULL)
    return g_strdup_printf (_ ("A: %s. B: %s. That is too little to tell a change from noise."), a,
                            b);
  return g_strdup_printf (_ ("A: %s. B: %s. Noise: ±%s (at least 95 %% confidence), which cannot "
                             "see variation between runs."),
                          a, b, margin);
}

static LsOutcome
decide (const LsChange *change)
{
  double delta = ls_change_get_delta (change);

  if (isnan (delta))
    return LS_OUTCOME_UNKNOWN;
  if (isnan (change->margin) ? delta == 0 : !ls_change_is_clear (change))
    return LS_OUTCOME_UNCLEAR;
  return delta > 0 ? LS_OUTCOME_SLOWER : LS_OUTCOME_FASTER;
}

LsPairVerdict *
ls_pair_verdict_new (const LsPair *pair, LsDifferences *known, GCancellable *cancellable)
{
  g_autoptr (LsDifferences) differences =
      known ? ls_differences_ref (known) : ls_differences_new (pair, cancellable);
  g_autoptr (LsPairVerdict) self = g_new0 (LsPairVerdict, 1);

  if (differences == NULL)
    return NULL;
  self->change = pair->norm == LS_PER_FRAME ? ls_pair_compare_frame_times (pair) : differences->sum;
  self->outcome = decide (&self->change);
  if (self->outcome == LS_OUTCOME_UNKNOWN)
    {
      self->sentence = g_strdup (_ ("No verdict: the two do not share frames or this source."));
      self->detail = g_strdup (differences->absence);
    }
  else
    {
      self->sentence = dup_sentence (self, pair, differences, cancellable);
      self->detail = dup_detail (self, pair);
    }
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

void
ls_pair_verdict_free (LsPairVerdict *self)
{
  g_free (self->sentence);
  g_free (self->detail);
  g_free (self);
}

gboolean
ls_pair_verdict_exceeds (const LsPairVerdict *self, double percent)
{
  double margin = isnan (self->change.margin) ? 0 : self->change.margin;

  return self->outcome == LS_OUTCOME_SLOWER
         && ls_change_get_delta (&self->change) - margin
                > percent / 100 * self->change.values[LS_SIDE_A];
}
