#include "model/analysis/compare/frame-differences.h"

#include <glib/gi18n.h>

#include "model/base/units.h"
#include "model/base/wordings.h"

#define NS_PER_MS 1e6
#define LEAST_PERCENT 0.05 /* that does not round to zero */

typedef enum
{
  UNIT_COUNT,
  UNIT_FPS,
  UNIT_MS,
  UNIT_SHARE
} Unit;

enum
{
  FRAMES,
  AVERAGE_FPS,
  LOW_FPS,
  MEAN,
  MEDIAN,
  P90,
  P95,
  P99,
  LONGEST,
  STUTTERS,
  FIRST_SHARE,
  N_FIGURES = FIRST_SHARE + LS_N_BOUNDS
};

static const struct
{
  const char *id;
  const char *title; /* NULL for a verdict */
  Unit unit;
  LsBound bound;
} figures[N_FIGURES] = {
  { "frames", N_ ("Frames"), UNIT_COUNT },
  { "average_fps", N_ ("Average FPS"), UNIT_FPS },
  /* xgettext:no-c-format */
  { "low1_fps", N_ ("1% low FPS"), UNIT_FPS },
  { "mean_ms", N_ ("Mean"), UNIT_MS },
  { "median_ms", N_ ("Median"), UNIT_MS },
  { "p90_ms", N_ ("p90"), UNIT_MS },
  { "p95_ms", N_ ("p95"), UNIT_MS },
  { "p99_ms", N_ ("p99"), UNIT_MS },
  { "longest_ms", N_ ("Longest"), UNIT_MS },
  { "stutters", N_ ("Stutters"), UNIT_COUNT },
  { "cpu_share", NULL, UNIT_SHARE, LS_BOUND_CPU },
  { "gpu_share", NULL, UNIT_SHARE, LS_BOUND_GPU },
  { "wait_share", NULL, UNIT_SHARE, LS_BOUND_WAIT },
  { "capped_share", NULL, UNIT_SHARE, LS_BOUND_CAPPED },
  { "unknown_share", NULL, UNIT_SHARE, LS_BOUND_UNKNOWN },
};

static const LsColumn columns[] = {
  { "id", NULL, LS_COLUMN_TEXT },
  { "name", N_ ("Figure"), LS_COLUMN_TEXT },
  { "a", NULL, LS_COLUMN_VALUE },
  { "b", NULL, LS_COLUMN_VALUE },
  { "delta", NULL, LS_COLUMN_VALUE },
  { "delta_percent", NULL, LS_COLUMN_DECIMAL },
  { "a_text", N_ ("A"), LS_COLUMN_TEXT },
  { "b_text", N_ ("B"), LS_COLUMN_TEXT },
  { "delta_text", N_ ("Change"), LS_COLUMN_TEXT,
    N_ ("B less A; for shares, in percentage points") },
  { "delta_percent_text", N_ ("%"), LS_COLUMN_TEXT, N_ ("The change as a percentage of A") },
};

typedef struct
{
  guint figure;
  double values[LS_N_SIDES];
  double percent;
  char *words[LS_N_SIDES]; /* these are NULL for what was not measured */
  char *change_words;
  char *percent_words;
} Row;

typedef struct
{
  LsFrameOverlay *overlay;
  Row rows[N_FIGURES];
  guint n_rows;
} Differences;

static double
find_value (const LsFrameSeries *series, guint figure)
{
  const LsFrameStats *stats = &series->figures.stats;
  const double values[FIRST_SHARE] = { (double) stats->n_frames,
                                       stats->average_fps,
                                       stats->low1_fps,
                                       stats->mean_ms,
                                       stats->median_ms,
                                       (double) series->p90_ns / NS_PER_MS,
                                       stats->p95_ms,
                                       stats->p99_ms,
                                       (double) series->longest_ns / NS_PER_MS,
                                       (double) stats->n_stutters };

  if (series->set == NULL)
    return NAN;
  if (figure >= FIRST_SHARE)
    {
      /* Where no frame could be judged, none is known not to be GPU-bound either. */
      if (figures[figure].bound != LS_BOUND_UNKNOWN
          && series->figures.counts[LS_BOUND_UNKNOWN] == stats->n_frames)
        return NAN;
      return (double) series->figures.counts[figures[figure].bound] / (double) stats->n_frames;
    }
  if ((figure != FRAMES && series->n_measured == 0)
      || (figures[figure].unit == UNIT_FPS && series->set->stream->is_on_demand))
    return NAN;
  return values[figure];
}

static char *
dup_words (double value, Unit unit)
{
  if (isnan (value))
    return NULL;
  switch (unit)
    {
    case UNIT_COUNT:
      return ls_format_count ((guint64) value);
    case UNIT_FPS:
      return g_strdup_printf (value < 10 ? "%.2f" : "%.1f", value);
    case UNIT_MS:
      return ls_format_duration (llround (value * NS_PER_MS));
    default:
      return ls_table_cell_dup_words (&(LsTableCell){ .decimal = value }, LS_COLUMN_SHARE);
    }
}

static char *
dup_change_words (double change, Unit unit)
{
  g_autofree char *size = NULL;

  if (isnan (change))
    return NULL;
  if (change == 0)
    return g_strdup ("0");
  /* Translators: percentage points. */
  size = unit == UNIT_SHARE ? g_strdup_printf (_ ("%.1f pt"), fabs (change) * 100)
                            : dup_words (fabs (change), unit);
  return g_strconcat (change < 0 ? "−" : "+", size, NULL);
}

static char *
dup_percent_words (double percent)
{
  if (!isfinite (percent))
    return g_strdup ("");
  return g_strdup_printf ("%s%.1f %%",
                          fabs (percent) < LEAST_PERCENT ? ""
                          : percent < 0                  ? "−"
                                                         : "+",
                          fabs (percent));
}

static void
add_row (Differences *self, guint figure)
{
  double a = find_value (&self->overlay->sides[LS_SIDE_A], figure);
  double b = find_value (&self->overlay->sides[LS_SIDE_B], figure);
  Unit unit = figures[figure].unit;
  double percent = unit != UNIT_SHARE && a > 0 ? (b - a) / a * 100 : NAN;

  if (!isnan (a) || !isnan (b))
    self->rows[self->n_rows++] =
        (Row){ figure,
               { a, b },
               percent,
               { LS_WORDINGS_OF (dup_words (a, unit)), LS_WORDINGS_OF (dup_words (b, unit)) },
               LS_WORDINGS_OF (dup_change_words (b - a, unit)),
               LS_WORDINGS_OF (dup_percent_words (percent)) };
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Row *row = &((const Differences *) data)->rows[index];
  const char *title = figures[row->figure].title;
  double change = row->values[LS_SIDE_B] - row->values[LS_SIDE_A];

  cells[0].text = figures[row->figure].id;
  cells[1].text = title ? _ (title) : ls_bound_get_title (figures[row->figure].bound);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      cells[2 + side] = ls_decimal_cell (row->values[side]);
      cells[6 + side] = (LsTableCell){ ls_wordings_get (row->words[side]),
                                       .is_unmeasured = row->words[side] == NULL };
    }
  cells[4] = ls_decimal_cell (change);
  cells[5] = ls_decimal_cell (row->percent);
  cells[8] = (LsTableCell){ ls_wordings_get (row->change_words), .is_unmeasured = isnan (change),
                            .is_muted = change == 0 };
  cells[9] = (LsTableCell){ ls_wordings_get (row->percent_words), .is_muted = change == 0 };
}

static void
free_differences (gpointer data)
{
  Differences *self = data;

  for (Row *row = self->rows; row < self->rows + self->n_rows; row++)
    {
      g_free (row->words[LS_SIDE_A]);
      g_free (row->words[LS_SIDE_B]);
      g_free (row->change_words);
      g_free (row->percent_words);
    }
  ls_frame_overlay_free (self->overlay);
  g_free (self);
}

LsTable *
ls_frame_difference_table_new (const LsPair *pair, GCancellable *cancellable)
{
  static const LsTableClass class = { get_row, free_differences };
  LsFrameOverlay *overlay = ls_frame_overlay_new (pair, cancellable);
  Differences *self;

  if (overlay == NULL)
    return NULL;
  self = g_new0 (Differences, 1);
  self->overlay = overlay;
  for (guint figure = 0; figure < N_FIGURES; figure++)
    add_row (self, figure);
  return ls_table_new (&class, columns, G_N_ELEMENTS (columns), self->n_rows, self);
}

const LsFrameOverlay *
ls_frame_difference_table_get_overlay (const LsTable *table)
{
  return ((const Differences *) ls_table_get_data (table))->overlay;
}
