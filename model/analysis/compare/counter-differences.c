#include "model/analysis/compare/counter-differences.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/compare/lane-matching.h"
#include "model/base/wordings.h"

static const LsColumn columns[] = {
  { "name", N_ ("Counter"), LS_COLUMN_TEXT },
  { "group", N_ ("Group"), LS_COLUMN_TEXT, N_ ("The process or device of the counter"),
    .spare_rank = 2 },
  { "a_mean", N_ ("Mean A"), LS_COLUMN_VALUE,
    N_ ("Each value counts for as long as it is in force") },
  { "b_mean", N_ ("Mean B"), LS_COLUMN_VALUE,
    N_ ("Each value counts for as long as it is in force") },
  { "delta", N_ ("Change"), LS_COLUMN_VALUE, N_ ("The mean of B less that of A") },
  { "delta_percent", N_ ("Change (%)"), LS_COLUMN_DECIMAL, N_ ("The change as a percentage of A"),
    .has_bar = TRUE },
  { "a_minimum", N_ ("Min A"), LS_COLUMN_VALUE, N_ ("The lowest value in force"), .spare_rank = 4 },
  { "b_minimum", N_ ("Min B"), LS_COLUMN_VALUE, N_ ("The lowest value in force"), .spare_rank = 4 },
  { "a_maximum", N_ ("Max A"), LS_COLUMN_VALUE, N_ ("The highest value in force"),
    .spare_rank = 3 },
  { "b_maximum", N_ ("Max B"), LS_COLUMN_VALUE, N_ ("The highest value in force"),
    .spare_rank = 3 },
  { "state", NULL, LS_COLUMN_TEXT },
  { "note", N_ ("Note"), LS_COLUMN_TEXT, .spare_rank = 1 },
};

typedef struct
{
  const LsLane *lanes[LS_N_SIDES];             /* NULL where the capture has no such counter */
  const LsCounterFigures *figures[LS_N_SIDES]; /* NULL also where it is out of scope */
  char *name;
  char *group;
} Row;

typedef struct
{
  LsTable *sides[LS_N_SIDES]; /* own the figures */
  gboolean has_counters[LS_N_SIDES];
  GArray *rows;
  LsColumn columns[G_N_ELEMENTS (columns)];
} Differences;

static gboolean
is_counter (const LsLane *lane)
{
  return lane->kind == LS_LANE_COUNTER && lane->rows->len > 0;
}

/* The figures in @table by the index of their lane. */
static const LsCounterFigures **
index_figures (const LsTable *table, const LsCapture *capture)
{
  const LsCounterFigures **by_lane = g_new0 (const LsCounterFigures *, capture->lanes->len + 1);

  for (guint64 i = 0; i < ls_table_count_rows (table); i++)
    by_lane[ls_counter_table_get_figures (table, i)->lane->index] =
        ls_counter_table_get_figures (table, i);
  return by_lane;
}

static void
add_row (Differences *self, Row row)
{
  const LsLane *lane = row.lanes[row.lanes[LS_SIDE_A] ? LS_SIDE_A : LS_SIDE_B];

  if (row.figures[LS_SIDE_A] == NULL && row.figures[LS_SIDE_B] == NULL)
    return;
  row.name = LS_WORDINGS_OF (ls_lane_dup_title (lane));
  row.group = LS_WORDINGS_OF (ls_group_dup_title (lane->group));
  g_array_append_val (self->rows, row);
}

static void
add_rows (Differences *self, const LsCapture *a, const LsCapture *b)
{
  g_autofree const LsCounterFigures **of_a = index_figures (self->sides[LS_SIDE_A], a);
  g_autofree const LsCounterFigures **of_b = index_figures (self->sides[LS_SIDE_B], b);
  g_autoptr (LsLaneMatching) matching = ls_lane_matching_new (a, b);

  for (guint i = 0; i < a->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (a, i);
      const LsLane *match = ls_lane_matching_get_lane (matching, LS_SIDE_A, lane);

      self->has_counters[LS_SIDE_A] |= is_counter (lane);
      add_row (self, (Row){ { lane, match }, { of_a[i], match ? of_b[match->index] : NULL } });
    }
  for (guint i = 0; i < b->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (b, i);

      self->has_counters[LS_SIDE_B] |= is_counter (lane);
      if (ls_lane_matching_get_lane (matching, LS_SIDE_B, lane) == NULL)
        add_row (self, (Row){ { NULL, lane }, { NULL, of_b[i] } });
    }
}

static double
get_mean (const Row *row, LsSide side)
{
  return row->figures[side] ? row->figures[side]->mean : NAN;
}

/* Infinite for a change from zero, and NaN unless both sides have a value. */
static double
find_relative_change (const Row *row)
{
  double a = get_mean (row, LS_SIDE_A), change = get_mean (row, LS_SIDE_B) - a;

  if (change == 0 || isnan (change))
    return change;
  return a == 0 ? copysign (INFINITY, change) : change / fabs (a);
}

static int
compare_rows (gconstpointer one, gconstpointer other)
{
  /* fmax() turns NaN into its other argument. */
  double first = fmax (fabs (find_relative_change (one)), -1);
  double second = fmax (fabs (find_relative_change (other)), -1);

  return (first < second) - (first > second);
}

/* Translated; NULL if the figures say it all. */
static const char *
get_note (const Row *row)
{
  if (row->lanes[LS_SIDE_A] == NULL || row->lanes[LS_SIDE_B] == NULL)
    return row->lanes[LS_SIDE_A] ? _ ("Only in A") : _ ("Only in B");
  if (isnan (find_relative_change (row)))
    return _ ("No value in range");
  return isinf (find_relative_change (row)) ? _ ("Zero in A") : NULL;
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Row *row = &g_array_index (((const Differences *) data)->rows, Row, index);
  double relative = find_relative_change (row);

  cells[0].text = ls_wordings_get (row->name);
  cells[1] = (LsTableCell){ ls_wordings_get (row->group), .is_muted = TRUE };
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      cells[2 + side] = ls_decimal_cell (get_mean (row, side));
      cells[6 + side] = ls_decimal_cell (row->figures[side] ? row->figures[side]->minimum : NAN);
      cells[8 + side] = ls_decimal_cell (row->figures[side] ? row->figures[side]->maximum : NAN);
    }
  cells[4] = ls_decimal_cell (get_mean (row, LS_SIDE_B) - get_mean (row, LS_SIDE_A));
  cells[5] = ls_decimal_cell (relative * 100);
  cells[5].bar = fmin (fabs (relative), 1);
  cells[4].is_muted = cells[5].is_muted = relative == 0;
  cells[10].text = row->lanes[LS_SIDE_A] == NULL   ? "only_b"
                   : row->lanes[LS_SIDE_B] == NULL ? "only_a"
                                                   : "both";
  cells[11] = (LsTableCell){ get_note (row), .is_muted = TRUE };
}

static void
free_differences (gpointer data)
{
  Differences *self = data;

  for (guint i = 0; i < self->rows->len; i++)
    {
      g_free (g_array_index (self->rows, Row, i).name);
      g_free (g_array_index (self->rows, Row, i).group);
    }
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    g_clear_pointer (&self->sides[side], ls_table_unref);
  g_array_unref (self->rows);
  g_free (self);
}

LsTable *
ls_counter_difference_table_new (const LsPair *pair, GCancellable *cancellable)
{
  static const LsTableClass class = { get_row, free_differences };
  Differences *self = g_new0 (Differences, 1);
  gboolean has_note = FALSE;

  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    self->sides[side] = ls_counter_table_new (&pair->sides[side].scope, cancellable);
  if (self->sides[LS_SIDE_A] == NULL || self->sides[LS_SIDE_B] == NULL)
    {
      free_differences (self);
      return NULL;
    }
  add_rows (self, pair->sides[LS_SIDE_A].scope.capture, pair->sides[LS_SIDE_B].scope.capture);
  g_array_sort (self->rows, compare_rows);
  for (guint i = 0; i < self->rows->len; i++)
    has_note |= get_note (&g_array_index (self->rows, Row, i)) != NULL;
  memcpy (self->columns, columns, sizeof columns);
  if (!has_note)
    self->columns[G_N_ELEMENTS (columns) - 1].title = NULL;
  return ls_table_new (&class, self->columns, G_N_ELEMENTS (columns), self->rows->len, self);
}

const LsCounterFigures *
ls_counter_difference_table_get_figures (const LsTable *table, guint64 index, LsSide side)
{
  const Differences *self = ls_table_get_data (table);

  return g_array_index (self->rows, Row, index).figures[side];
}

gboolean
ls_counter_difference_table_has_side (const LsTable *table, LsSide side)
{
  return ((const Differences *) ls_table_get_data (table))->has_counters[side];
}
