#include "model/analysis/compare/differences.h"

#include <string.h>

#include "model/analysis/compare/gathering.h"
#include "model/analysis/compare/noise.h"
#include "model/base/interner.h"

/* Fewer instances show too little of their own scatter. */
#define MIN_INSTANCES 6
/* Beyond this, batches count the same long slices again and again. */
#define MAX_RECOUNT 2
#define MIN_JUDGED_SHARE 0.5

typedef struct
{
  guint count;
  LsRange ranges[LS_MAX_BATCHES];
  double divisors[LS_MAX_BATCHES];
} Batches;

/* Of one row, on the side that is being read. */
typedef struct
{
  float amounts[LS_MAX_BATCHES];
  float counts[LS_MAX_BATCHES];
} Series;

typedef struct
{
  const LsPair *pair;
  LsDifferences *result;
  LsInterner *names; /* by row */
  GArray *noises[LS_N_SIDES];
  LsSide side;
  guint batch;
  GArray *series;
} Comparing;

static Batches
cut_batches (const LsPair *pair, const LsPairSide *side)
{
  const LsFramesInRange *frames = pair->norm == LS_PER_FRAME ? side->frames : NULL;
  guint64 n_frames = frames ? frames->end - frames->first : 0;
  Batches self = { frames ? (guint) MIN (n_frames, LS_MAX_BATCHES) : LS_MAX_BATCHES };
  gint64 step_ns = ls_range_length (side->measured) / self.count;

  for (guint i = 0; i < self.count; i++)
    {
      guint64 first = n_frames * i / self.count;
      guint64 end = n_frames * (i + 1) / self.count;

      self.ranges[i].start_ns =
          frames ? ls_frames_get (frames->set->frames, frames->first + (guint) first)->start_ns
                 : side->measured.start_ns + step_ns * i;
      self.ranges[i].end_ns = side->measured.end_ns;
      if (i > 0)
        self.ranges[i - 1].end_ns = self.ranges[i].start_ns;
      self.divisors[i] = frames ? (double) (end - first) : side->divisor / self.count;
    }
  return self;
}

static guint32
find_row (Comparing *self, const char *name)
{
  guint32 index = ls_interner_add (self->names, name, strlen (name));
  GArray *rows = self->result->rows;

  if (index == rows->len)
    g_array_append_vals (rows, &(LsDifference){ g_string_chunk_insert (self->result->texts, name) },
                         1);
  return index;
}

static LsDifference *
get_row (Comparing *self, const char *name)
{
  guint32 index = find_row (self, name);

  return &g_array_index (self->result->rows, LsDifference, index);
}

static void
note_spelling (Comparing *self, LsDifference *row, const char *spelling)
{
  const char *known = row->spellings[self->side];
  gsize common = 0;

  if (known == NULL)
    row->spellings[self->side] = g_string_chunk_insert (self->result->texts, spelling);
  if (known == NULL || g_str_equal (known, spelling))
    return;
  while (known[common] != '\0' && known[common] == spelling[common])
    common++;
  while (common > 0 && (known[common] & 0xc0) == 0x80)
    common--;
  row->has_many_spellings[self->side] = TRUE;
  if (known[common] != '\0')
    row->spellings[self->side] =
        g_string_chunk_insert_len (self->result->texts, known, (gssize) common);
}

static void
add_measured (const LsGathered *gathered, gpointer data)
{
  Comparing *self = data;
  LsDifference *row = get_row (self, gathered->name);

  row->change.values[self->side] += ls_pair_normalize (self->pair, self->side, gathered->amount);
  row->normal_counts[self->side] +=
      (double) gathered->count / self->pair->sides[self->side].divisor;
}

static void
add_total (const LsGathered *gathered, gpointer data)
{
  Comparing *self = data;
  LsDifference *row = get_row (self, gathered->name);
  const LsPairSide *side = &self->pair->sides[self->side];

  row->totals[self->side] += gathered->amount / (self->pair->is_time ? side->weight_per_ns : 1);
  row->counts[self->side] += gathered->count;
  note_spelling (self, row, gathered->own_name);
  if (self->pair->norm != LS_PER_FRAME)
    add_measured (gathered, data);
}

static void
add_to_batch (const LsGathered *gathered, gpointer data)
{
  Comparing *self = data;
  guint32 index = find_row (self, gathered->name);
  Series *series =
      &g_array_index (g_array_set_size (self->series, self->result->rows->len), Series, index);

  series->amounts[self->batch] +=
      (float) (ls_pair_normalize (self->pair, self->side, gathered->amount)
               * self->pair->sides[self->side].divisor);
  series->counts[self->batch] += (float) gathered->count;
}

/* A total takes the number of instances as given, and only their length as noisy. So each batch is
 * held against what its instances would take on average. Adds those residuals to @sums. */
static LsNoise
judge_total (const Series *series, guint64 n_instances, guint n_batches, double *sums)
{
  double residuals[LS_MAX_BATCHES];
  double amount = 0;
  double count = 0;
  guint n_active = 0;

  for (guint i = 0; i < n_batches; i++)
    {
      amount += series->amounts[i];
      count += series->counts[i];
    }
  if (n_instances == 0)
    return (LsNoise){ 0 };
  if (n_instances < MIN_INSTANCES || count > MAX_RECOUNT * (double) n_instances || count == 0)
    return (LsNoise){ NAN };
  for (guint i = 0; i < n_batches; i++)
    if (series->counts[i] > 0)
      {
        residuals[n_active] = series->amounts[i] - amount / count * series->counts[i];
        sums[i] += residuals[n_active++];
      }
  return ls_noise_of_sum (residuals, n_active);
}

static LsNoise
judge_rate (const Series *series, const Batches *batches, double *sums)
{
  double rates[LS_MAX_BATCHES];

  for (guint i = 0; i < batches->count; i++)
    {
      rates[i] = series->amounts[i] / batches->divisors[i];
      sums[i] += rates[i];
    }
  return ls_noise_of_mean (rates, batches->count);
}

/* Returns the noise of the side's sum. */
static LsNoise
judge_rows (Comparing *self, const Batches *batches)
{
  const GArray *rows = self->result->rows;
  gboolean is_total = self->pair->norm == LS_PER_CAPTURE;
  gboolean counts_samples = is_total && self->pair->source == LS_COMPARE_SAMPLES;
  double sums[LS_MAX_BATCHES] = { 0 };
  double judged = 0;
  double all = 0;
  guint64 count = 0;

  g_array_set_size (self->series, rows->len);
  for (guint i = 0; i < rows->len; i++)
    {
      const LsDifference *row = &g_array_index (rows, LsDifference, i);
      const Series *series = &g_array_index (self->series, Series, i);
      double value = row->change.values[self->side];
      LsNoise noise =
          counts_samples
              ? ls_noise_of_samples (value, row->counts[self->side])
              : (is_total ? judge_total (series, row->counts[self->side], batches->count, sums)
                          : judge_rate (series, batches, sums));

      g_array_append_val (self->noises[self->side], noise);
      judged += isnan (noise.variance) ? 0 : value;
      all += value;
      count += row->counts[self->side];
    }
  self->result->sum.values[self->side] = self->result->has_source[self->side] ? all : NAN;
  if (counts_samples)
    return ls_noise_of_samples (all, count);
  if (judged < MIN_JUDGED_SHARE * all)
    return (LsNoise){ NAN };
  return (is_total ? ls_noise_of_sum : ls_noise_of_mean) (sums, batches->count);
}

static LsNoise
read_side (Comparing *self, LsSide index, GCancellable *cancellable)
{
  const LsPair *pair = self->pair;
  const LsPairSide *side = &pair->sides[index];
  Batches batches = cut_batches (pair, side);

  self->side = index;
  g_array_set_size (self->series, 0);
  ls_pair_gather (pair, index, side->scope.range, add_total, self, cancellable);
  if (pair->norm == LS_PER_FRAME)
    ls_pair_gather (pair, index, side->measured, add_measured, self, cancellable);
  if (pair->norm != LS_PER_CAPTURE || pair->source != LS_COMPARE_SAMPLES)
    for (self->batch = 0; self->batch < batches.count; self->batch++)
      ls_pair_gather (pair, index, batches.ranges[self->batch], add_to_batch, self, cancellable);
  return judge_rows (self, &batches);
}

static double
weigh_row (const LsDifference *row)
{
  double delta = ls_change_get_delta (&row->change);

  return isnan (delta) ? fmax (row->change.values[LS_SIDE_A], row->change.values[LS_SIDE_B])
                       : fabs (delta);
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  double a_value = ((const LsDifference *) a)->change.values[LS_SIDE_A];
  double b_value = ((const LsDifference *) b)->change.values[LS_SIDE_A];
  if (weigh_row (a) != weigh_row (b))
    return weigh_row (a) < weigh_row (b) ? 1 : -1;
  if (islessgreater (a_value, b_value))
    return a_value < b_value ? 1 : -1;
  return strcmp (((const LsDifference *) a)->name, ((const LsDifference *) b)->name);
}

/* Rows that only B has came after A was judged. */
static void
finish_rows (Comparing *self)
{
  LsDifferences *result = self->result;
  gboolean has_both = result->has_source[LS_SIDE_A] && result->has_source[LS_SIDE_B];

  g_array_set_size (self->noises[LS_SIDE_A], result->rows->len);
  for (guint i = 0; i < result->rows->len; i++)
    {
      LsDifference *row = &g_array_index (result->rows, LsDifference, i);

      row->change.margin =
          has_both ? ls_noise_find_margin (g_array_index (self->noises[LS_SIDE_A], LsNoise, i),
                                           g_array_index (self->noises[LS_SIDE_B], LsNoise, i))
                   : NAN;
      for (LsSide side = 0; side < LS_N_SIDES; side++)
        if (!result->has_source[side])
          row->change.values[side] = row->totals[side] = row->normal_counts[side] = NAN;
    }
  g_array_sort (result->rows, compare_rows);
}

LsDifferences *
ls_differences_new (const LsPair *pair, GCancellable *cancellable)
{
  g_autoptr (LsDifferences) self = g_atomic_rc_box_new (LsDifferences);
  g_autoptr (LsInterner) names = ls_interner_new ();
  g_autoptr (GArray) a_noises = g_array_new (FALSE, TRUE, sizeof (LsNoise));
  g_autoptr (GArray) b_noises = g_array_new (FALSE, TRUE, sizeof (LsNoise));
  g_autoptr (GArray) series = g_array_new (FALSE, TRUE, sizeof (Series));
  Comparing comparing = { pair, self, names, { a_noises, b_noises }, .series = series };
  LsNoise a_noise;

  *self = (LsDifferences){ pair->source,
                           pair->norm,
                           pair->is_time,
                           { pair->sides[LS_SIDE_A].has_source, pair->sides[LS_SIDE_B].has_source },
                           g_array_new (FALSE, FALSE, sizeof (LsDifference)),
                           .absence = ls_pair_dup_absence (pair),
                           .texts = g_string_chunk_new (4096) };
  a_noise = read_side (&comparing, LS_SIDE_A, cancellable);
  self->sum.margin = ls_noise_find_margin (a_noise, read_side (&comparing, LS_SIDE_B, cancellable));
  finish_rows (&comparing);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

LsDifferences *
ls_differences_ref (LsDifferences *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_differences (gpointer data)
{
  LsDifferences *self = data;

  g_array_unref (self->rows);
  g_free (self->absence);
  g_string_chunk_free (self->texts);
}

void
ls_differences_unref (LsDifferences *self)
{
  g_atomic_rc_box_release_full (self, clear_differences);
}

static LsNoise
judge_frame_times (const LsFramesInRange *frames, double *mean_ns)
{
  *mean_ns = frames->figures.stats.mean_ms * 1e6;
  return ls_noise_of_frames (ls_frames_get (frames->set->frames, frames->first),
                             frames->end - frames->first);
}

LsChange
ls_pair_compare_frame_times (const LsPair *pair)
{
  LsChange change;
  LsNoise a_noise = judge_frame_times (pair->sides[LS_SIDE_A].frames, &change.values[LS_SIDE_A]);

  change.margin = ls_noise_find_margin (
      a_noise, judge_frame_times (pair->sides[LS_SIDE_B].frames, &change.values[LS_SIDE_B]));
  return change;
}

char *
ls_difference_dup_term (const LsDifference *self, LsSide side)
{
  const char *spelling = self->spellings[side];
  g_autofree char *escaped = NULL;
  g_autoptr (GString) pattern = NULL;

  if (spelling == NULL || (self->has_many_spellings[side] && *spelling == '\0'))
    return NULL;
  if (!self->has_many_spellings[side])
    return ls_filter_dup_term ("name", spelling);
  escaped = g_regex_escape_string (spelling, -1);
  pattern = g_string_new (escaped);
  g_string_replace (pattern, "/", "\\/", 0);
  return g_strdup_printf ("name=/^%s.*/", pattern->str);
}
