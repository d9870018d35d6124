#include "model/analysis/compare/verdict.h"

#include <glib/gi18n.h>

#include "model/analysis/findings/finding.h"
#include "model/analysis/hotspots.h"
#include "model/analysis/waits/places.h"
#include "model/base/units.h"

/* A smaller part of the change explains too little of it to be named. */
#define MIN_CAUSE_SHARE 0.2
#define MAX_CAUSE_SHARE 1.02
#define MOST 0.5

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

/* A present or a wait for the GPU only takes up what others leave of a frame. */
static const LsDifference *
find_cause (const LsDifferences *differences, double delta)
{
  for (guint i = 0; i < differences->rows->len; i++)
    {
      const LsDifference *row = &g_array_index (differences->rows, LsDifference, i);
      double share = ls_change_get_delta (&row->change) / delta;

      if (!(fabs (share) >= MIN_CAUSE_SHARE))
        break;
      if (share > 0
          && (differences->source != LS_COMPARE_CPU
              || !ls_call_kind_waits_for_gpu (ls_call_kind_of_name (row->name))))
        return row;
    }
  return NULL;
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
dup_cause (const LsPair *pair, LsDifferences *differences, double delta, GCancellable *cancellable)
{
  g_autoptr (LsDifferences) explaining =
      has_log (pair) ? NULL : dup_explaining (pair, differences, delta, cancellable);
  gboolean is_in_one_unit =
      explaining != NULL && (explaining->is_time || pair->norm != LS_PER_FRAME);
  const LsDifference *cause = is_in_one_unit ? find_cause (explaining, delta) : NULL;
  g_autofree char *name = cause ? ls_finding_dup_name (cause->name) : NULL;
  g_autofree char *amount =
      cause ? ls_compare_dup_amount (ls_change_get_delta (&cause->change), explaining->is_time)
            : NULL;

  if (cause == NULL)
    return g_strdup (".");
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
    {
      if (pair->norm == LS_PER_FRAME && is_mostly (&pair->sides[LS_SIDE_A], LS_BOUND_CAPPED)
          && is_mostly (&pair->sides[LS_SIDE_B], LS_BOUND_CAPPED))
        return g_strdup (_ ("No clear difference in frame time, but vsync or a limiter holds both: "
                            "compare their work below."));
      return g_strdup_printf (_ ("No clear difference in %s."), name_measure (pair));
    }
  cause = dup_cause (pair, differences, delta, cancellable);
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
dup_detail (const LsPairVerdict *self, const LsPair *pair)
{
  g_autofree char *a = dup_side (self, pair, LS_SIDE_A);
  g_autofree char *b = dup_side (self, pair, LS_SIDE_B);
  g_autofree char *margin =
      isnan (self->change.margin)
          ? NULL
          : ls_compare_dup_amount (self->change.margin,
                                   pair->is_time || pair->norm == LS_PER_FRAME);

  if (margin == NULL)
    return g_strdup_printf (_ ("A: %s. B: %s. That is too little to tell a change from noise."), a,
                            b);
  return g_strdup_printf (
      _ ("A: %s. B: %s. Noise: ±%s at 99 %% confidence, which cannot see variation between runs."),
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
