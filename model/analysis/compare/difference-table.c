#include "model/analysis/compare/difference-table.h"

#include <glib/gi18n.h>
#include <string.h>

enum
{
  NAME,
  A_VALUE,
  B_VALUE,
  CHANGE,
  PERCENT,
  MARGIN,
};

static const LsColumn columns[] = {
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
  { "a_normalized_ns", "A", LS_COLUMN_DURATION, N_ ("Its self time in A") },
  { "b_normalized_ns", "B", LS_COLUMN_DURATION, N_ ("Its self time in B") },
  { "delta_normalized_ns", N_ ("Change"), LS_COLUMN_DURATION, N_ ("B less A"), .has_bar = TRUE,
    .is_signed = TRUE },
  { "delta_percent", "%", LS_COLUMN_DECIMAL, N_ ("The change as a percentage of A"),
    .spare_rank = 1, .is_signed = TRUE },
  { "margin_ns", N_ ("Noise"), LS_COLUMN_DURATION,
    /* xgettext:no-c-format */
    N_ ("Half of the change’s 95% interval. It cannot see variation between runs."),
    .spare_rank = 4 },
  { "verdict", N_ ("Verdict"), LS_COLUMN_TEXT, N_ ("Whether the change is larger than the noise"),
    .spare_rank = 2 },
  { "a_normalized_count", N_ ("Count A"), LS_COLUMN_VALUE, N_ ("Its slices, samples or waits in A"),
    .spare_rank = 6 },
  { "b_normalized_count", N_ ("Count B"), LS_COLUMN_VALUE, N_ ("Its slices, samples or waits in B"),
    .spare_rank = 5 },
  { "delta_normalized_count", N_ ("Count change"), LS_COLUMN_VALUE, N_ ("B less A"),
    .spare_rank = 3, .is_signed = TRUE },
  { "a_ns", NULL, LS_COLUMN_DURATION },
  { "b_ns", NULL, LS_COLUMN_DURATION },
  { "delta_ns", NULL, LS_COLUMN_DURATION },
  { "a_count", NULL, LS_COLUMN_COUNT },
  { "b_count", NULL, LS_COLUMN_COUNT },
  { "delta_count", NULL, LS_COLUMN_ID },
  { "status", NULL, LS_COLUMN_TEXT },
  { "a_weight", NULL, LS_COLUMN_VALUE },
  { "b_weight", NULL, LS_COLUMN_VALUE },
};

typedef enum
{
  ABSENT,
  NEW,
  GONE,
  UNTOLD,
  UNCLEAR,
  SLOWER,
  FASTER
} Status;

static const struct
{
  const char *id;
  const char *title;
} statuses[] = {
  { "absent", N_ ("one side only") },
  { "new", N_ ("new") },
  { "gone", N_ ("gone") },
  { "too-few", N_ ("too few to tell") },
  { "unclear", N_ ("within noise") },
  { "slower", N_ ("more") },
  { "faster", N_ ("less") },
};

typedef struct
{
  LsDifferences *differences;
  const LsDifference **rows;
  LsColumn columns[G_N_ELEMENTS (columns)];
  double largest;
} Data;

static Status
find_status (const LsDifference *row)
{
  double delta = ls_change_get_delta (&row->change);

  if (isnan (delta))
    return ABSENT;
  if (row->counts[LS_SIDE_A] == 0 || row->counts[LS_SIDE_B] == 0)
    return row->counts[LS_SIDE_A] == 0 ? NEW : GONE;
  if (isnan (row->change.margin))
    return UNTOLD;
  if (!ls_change_is_clear (&row->change))
    return UNCLEAR;
  return delta > 0 ? SLOWER : FASTER;
}

/* Serves a column of times or of weights. */
static LsTableCell
make_cell (double value)
{
  return (LsTableCell){ .number = isnan (value)
                                      ? 0
                                      : (gint64) CLAMP (round (value), (double) -LS_DURATION_MAX,
                                                        (double) LS_DURATION_MAX),
                        .decimal = value,
                        .is_unmeasured = isnan (value) };
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Data *self = data;
  const LsDifference *row = self->rows[index];
  const gboolean *has = self->differences->has_source;
  double as_time = self->differences->is_time ? 1 : NAN;
  double as_weight = self->differences->is_time ? NAN : 1;
  Status status = find_status (row);
  LsTableCell filled[G_N_ELEMENTS (columns)] = {
    { *row->name ? row->name : _ ("(no name)") },
    make_cell (row->change.values[LS_SIDE_A]),
    make_cell (row->change.values[LS_SIDE_B]),
    make_cell (ls_change_get_delta (&row->change)),
    ls_decimal_cell (ls_change_get_percent (&row->change)),
    make_cell (row->change.margin),
    { _ (statuses[status].title), .is_muted = status == UNTOLD || status == UNCLEAR },
    ls_decimal_cell (row->normal_counts[LS_SIDE_A]),
    ls_decimal_cell (row->normal_counts[LS_SIDE_B]),
    ls_decimal_cell (row->normal_counts[LS_SIDE_B] - row->normal_counts[LS_SIDE_A]),
    make_cell (as_time * row->totals[LS_SIDE_A]),
    make_cell (as_time * row->totals[LS_SIDE_B]),
    make_cell (as_time * (round (row->totals[LS_SIDE_B]) - round (row->totals[LS_SIDE_A]))),
    { .number = (gint64) row->counts[LS_SIDE_A], .is_unmeasured = !has[LS_SIDE_A] },
    { .number = (gint64) row->counts[LS_SIDE_B], .is_unmeasured = !has[LS_SIDE_B] },
    { .number = (gint64) (row->counts[LS_SIDE_B] - row->counts[LS_SIDE_A]),
      .is_unmeasured = status == ABSENT },
    { statuses[status].id },
    ls_decimal_cell (as_weight * row->totals[LS_SIDE_A]),
    ls_decimal_cell (as_weight * row->totals[LS_SIDE_B]),
  };

  filled[CHANGE].bar = fabs (filled[CHANGE].decimal) / self->largest;
  filled[CHANGE].is_muted = status == UNCLEAR;
  filled[MARGIN].is_muted = TRUE;
  filled[PERCENT].text = status == ABSENT ? NULL : "–";
  filled[MARGIN].text = "–";
  memcpy (cells, filled, sizeof filled);
}

static void
free_data (gpointer data)
{
  Data *self = data;

  ls_differences_unref (self->differences);
  g_free (self->rows);
  g_free (self);
}

static int
compare_totals (gconstpointer first, gconstpointer second, gpointer data)
{
  const LsDifference *a = *(const LsDifference *const *) first;
  const LsDifference *b = *(const LsDifference *const *) second;
  double a_change = fabs (a->totals[LS_SIDE_B] - a->totals[LS_SIDE_A]);
  double b_change = fabs (b->totals[LS_SIDE_B] - b->totals[LS_SIDE_A]);

  return (a_change < b_change) - (a_change > b_change);
}

static void
use_weights (LsColumn *own)
{
  static const char *const keys[] = { [A_VALUE] = "a_normalized_weight",
                                      [B_VALUE] = "b_normalized_weight",
                                      [CHANGE] = "delta_normalized_weight",
                                      [MARGIN] = "margin_weight" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i] != NULL)
      {
        own[i].key = keys[i];
        own[i].type = LS_COLUMN_VALUE;
      }
  own[A_VALUE].explanation = own[B_VALUE].explanation =
      N_ ("The weight of its samples, which cannot be told in time");
}

LsTable *
ls_difference_table_new (LsDifferences *differences, LsDifferenceUse use)
{
  static const LsTableClass class = { get_row, free_data };
  guint n_rows = differences->rows->len;
  Data *self = g_new (Data, 1);

  *self = (Data){ ls_differences_ref (differences), g_new (const LsDifference *, n_rows + 1),
                  .largest = G_MINDOUBLE };
  for (guint i = 0; i < n_rows; i++)
    {
      self->rows[i] = &g_array_index (differences->rows, LsDifference, i);
      self->largest = fmax (self->largest, fabs (ls_change_get_delta (&self->rows[i]->change)));
    }
  if (use == LS_DIFFERENCES_FOR_PROGRAMS)
    g_qsort_with_data (self->rows, (int) n_rows, sizeof *self->rows, compare_totals, NULL);
  memcpy (self->columns, columns, sizeof columns);
  if (!differences->is_time)
    use_weights (self->columns);
  return ls_table_new (&class, self->columns, G_N_ELEMENTS (columns), n_rows, self);
}

const LsDifference *
ls_difference_table_get_row (const LsTable *table, guint64 index)
{
  return ((const Data *) ls_table_get_data (table))->rows[index];
}
