#include "model/analysis/compare/frame-overlay.h"

#include <math.h>

#include "model/analysis/profile/durations.h"

#define NS_PER_MS 1e6
#define MAX_STEP G_GINT64_CONSTANT (1000000000000000000)
#define MIN_WANTED_BINS 24
#define BINS_PER_ROOT 3

/* A side's bins end at the lower of these multiples of its percentiles. */
#define P99_HEADROOM 1.25
#define P90_HEADROOM 3

gint64
ls_find_round_step (double least)
{
  gint64 power = 1;

  for (; power < MAX_STEP; power *= 10)
    if ((double) power * 5 >= least)
      return power * ((double) power >= least ? 1 : (double) power * 2 >= least ? 2 : 5);
  return power;
}

static void
measure_series (LsFrameSeries *self, const LsPairSide *side)
{
  const LsFramesInRange *frames = side->frames;
  g_auto (LsDurations) times = { 0 };

  *self = (LsFrameSeries){ ls_frame_set_ref (frames->set), frames->first, frames->end,
                           side->scope.range.start_ns, frames->figures };
  for (guint i = self->first; i < self->end; i++)
    if (ls_frames_get (self->set->frames, i)->frame_ns >= 0)
      ls_durations_add (&times, ls_frames_get (self->set->frames, i)->frame_ns);
  self->n_measured = (guint) ls_durations_count (&times);
  if (self->n_measured == 0)
    return;
  self->shortest_ns = ls_durations_find_percentile (&times, 0);
  self->p90_ns = ls_durations_find_percentile (&times, 90);
  self->longest_ns = times.longest_ns;
}

static void
choose_bins (LsFrameOverlay *self)
{
  gint64 low_ns = G_MAXINT64, high_ns = 0, longest_ns = 0;
  double n_wanted = MIN_WANTED_BINS;

  for (const LsFrameSeries *series = self->sides; series < self->sides + LS_N_SIDES; series++)
    if (series->n_measured > 0)
      {
        double cut_ns = fmin (P99_HEADROOM * series->figures.stats.p99_ms * NS_PER_MS,
                              P90_HEADROOM * (double) series->p90_ns);

        low_ns = MIN (low_ns, series->shortest_ns);
        high_ns = MAX (high_ns,
                       cut_ns < (double) series->longest_ns ? (gint64) cut_ns : series->longest_ns);
        longest_ns = MAX (longest_ns, series->longest_ns);
        n_wanted = fmax (n_wanted, BINS_PER_ROOT * sqrt (series->n_measured));
      }
  if (low_ns > high_ns)
    return;

  /* Rounding may add a bin at either end, and the open one a third. Frames that hardly vary get
   * bins of a thousandth of their time, which the labels can still tell apart. */
  n_wanted = fmin (n_wanted, LS_OVERLAY_MAX_BINS - 3);
  self->bin_ns =
      ls_find_round_step (fmax ((double) (high_ns - low_ns) / n_wanted, (double) high_ns / 1000));
  self->low_ns = low_ns - low_ns % self->bin_ns;
  self->n_bins = (guint) ((high_ns - self->low_ns) / self->bin_ns) + 1;
  self->is_open = (longest_ns - self->low_ns) / self->bin_ns >= self->n_bins;
  self->n_bins += self->is_open;
}

static void
count_series (const LsFrameOverlay *self, LsFrameSeries *series)
{
  for (guint i = series->first; i < series->end; i++)
    {
      gint64 time_ns = ls_frames_get (series->set->frames, i)->frame_ns;

      if (time_ns >= 0)
        series->counts[MIN ((time_ns - self->low_ns) / self->bin_ns, self->n_bins - 1)]++;
    }
}

LsFrameOverlay *
ls_frame_overlay_new (const LsPair *pair, GCancellable *cancellable)
{
  g_autoptr (LsFrameOverlay) self = g_new0 (LsFrameOverlay, 1);

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (pair->sides[side].frames != NULL && !g_cancellable_is_cancelled (cancellable))
      measure_series (&self->sides[side], &pair->sides[side]);
  choose_bins (self);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (self->n_bins > 0 && !g_cancellable_is_cancelled (cancellable))
      count_series (self, &self->sides[side]);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

void
ls_frame_overlay_free (LsFrameOverlay *self)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    g_clear_pointer (&self->sides[side].set, ls_frame_set_unref);
  g_free (self);
}

gint64
ls_frame_overlay_measure (const LsFrameOverlay *self, LsFrameAxis axis)
{
  gint64 length = 1;

  for (const LsFrameSeries *series = self->sides; series < self->sides + LS_N_SIDES; series++)
    if (series->end > series->first && axis == LS_AXIS_NUMBER)
      length = MAX (length, series->end - series->first);
    else if (series->end > series->first)
      {
        const LsFrame *last = ls_frames_get (series->set->frames, series->end - 1);

        length = MAX (length, MAX (last->end_ns, last->start_ns + 1) - series->origin_ns);
      }
  return length;
}

/* Exact, and without the product that could overflow. */
static gint64
find_edge (gint64 length, guint column, guint n_columns)
{
  return length / n_columns * column + length % n_columns * column / n_columns;
}

/* The slowest of the frames that touch the part of the axis from @from up to @to. */
static guint
find_slowest (const LsFrameSeries *series, LsFrameAxis axis, gint64 from, gint64 to)
{
  const GArray *frames = series->set->frames;
  gint64 first = series->first + from, end = series->first + to;
  guint slowest;

  if (axis == LS_AXIS_TIME)
    {
      first = ls_frames_count_before (frames, series->origin_ns + from);
      end = ls_frames_count_before (frames, series->origin_ns + to);
      if (first > 0 && ls_frames_get (frames, (guint) first - 1)->end_ns > series->origin_ns + from)
        first--;
    }
  first = MAX (first, series->first);
  end = MIN (end, series->end);
  if (first >= end)
    return LS_NO_FRAME;
  slowest = ls_frame_set_find_slowest (series->set, (guint) first, (guint) end);
  return ls_frames_get (frames, slowest)->frame_ns >= 0 ? slowest : LS_NO_FRAME;
}

void
ls_frame_overlay_fill_columns (const LsFrameOverlay *self, LsSide side, LsFrameAxis axis,
                               guint *indexes, guint n_columns)
{
  const LsFrameSeries *series = &self->sides[side];
  gint64 length = ls_frame_overlay_measure (self, axis);

  for (guint column = 0; column < n_columns; column++)
    {
      gint64 from = find_edge (length, column, n_columns);
      gint64 to = find_edge (length, column + 1, n_columns);

      indexes[column] =
          series->set ? find_slowest (series, axis, from, MAX (to, from + 1)) : LS_NO_FRAME;
    }
}

double
ls_frame_overlay_get_share (const LsFrameOverlay *self, LsSide side, guint bin)
{
  return (double) self->sides[side].counts[bin] / MAX (self->sides[side].n_measured, 1);
}
