#include "model/analysis/counters.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/knowledge/counter-notes.h"
#include "model/base/varint.h"
#include "model/base/wordings.h"

static const LsColumn columns[] = {
  { "name", N_ ("Counter"), LS_COLUMN_TEXT },
  { "group", N_ ("Group"), LS_COLUMN_TEXT, N_ ("The process or device of the counter"),
    .spare_rank = 1 },
  { "minimum", N_ ("Minimum"), LS_COLUMN_VALUE, N_ ("The lowest value in force") },
  { "mean", N_ ("Mean"), LS_COLUMN_VALUE, N_ ("Each value counts for as long as it is in force") },
  { "maximum", N_ ("Maximum"), LS_COLUMN_VALUE, N_ ("The highest value in force") },
  { "last", N_ ("Last"), LS_COLUMN_VALUE, N_ ("The last value that was measured"),
    .spare_rank = 2 },
  { "points", N_ ("Points"), LS_COLUMN_COUNT, N_ ("How often it was recorded"), .spare_rank = 3 },
  { "definition", N_ ("Meaning"), LS_COLUMN_TEXT,
    N_ ("What a well-known counter of this name measures") },
};

typedef struct
{
  LsCounterFigures figures;
  char *name;
  char *group;
  char *definition;
} Counter;

typedef struct
{
  LsCapture *capture;
  GArray *counters;
  LsColumn columns[G_N_ELEMENTS (columns)];
} Counters;

/* Long doubles, since a value times a duration can pass the largest double. */
typedef struct
{
  long double weighted;
  long double plain;
  gint64 measured_ns;
  guint64 n_values;
  gboolean has_match;
} Sums;

static LsLocatedEvent
get_point (const LsRowScan *scan, guint index)
{
  return (LsLocatedEvent){ ls_row_scan_get_id (scan, index),
                           scan->row,
                           { scan->block->start_ns[index], scan->block->end_ns[index],
                             scan->block->value[index] } };
}

static void
add_block (LsCounterFigures *figures, Sums *sums, const LsRowScan *scan)
{
  const LsBlock *block = scan->block;

  for (guint i = scan->first; i < scan->last; i++)
    {
      double value = ls_double_of_bits (block->value[i]);
      gint64 length_ns =
          ls_range_overlap (scan->scope->range, block->start_ns[i], block->end_ns[i]);

      if (!ls_row_scan_matches (scan, i))
        continue;
      sums->has_match = TRUE;
      figures->n_points += block->start_ns[i] >= scan->scope->range.start_ns
                           && !(block->flags[i] & LS_EVENT_STARTS_EARLIER);
      if ((block->flags[i] & LS_EVENT_INCOMPLETE) || !isfinite (value))
        continue;
      if (sums->n_values++ == 0)
        figures->first_point = get_point (scan, i);
      if (!(value <= figures->maximum))
        {
          figures->maximum = value;
          figures->highest_point = get_point (scan, i);
        }
      if (!(value >= figures->minimum))
        figures->minimum = value;
      figures->last = value;
      sums->weighted += (long double) value * length_ns;
      sums->plain += value;
      sums->measured_ns = ls_add_durations (sums->measured_ns, (guint64) length_ns);
    }
}

/* FALSE if the counter is not in the scope. */
static gboolean
measure (const LsScope *scope, const LsRow *row, LsCounterFigures *figures,
         GCancellable *cancellable)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (scope, row);
  Sums sums = { .has_match = scan.extent == LS_MATCH_ALL };

  *figures = (LsCounterFigures){ row->lane, 0, NAN, NAN, NAN, NAN };
  while (scan.extent != LS_MATCH_NONE && !g_cancellable_is_cancelled (cancellable)
         && ls_row_scan_next (&scan))
    add_block (figures, &sums, &scan);
  if (sums.n_values > 0)
    figures->mean = (double) (sums.measured_ns > 0 ? sums.weighted / sums.measured_ns
                                                   : sums.plain / sums.n_values);
  return sums.has_match;
}

LsCounterFigures
ls_counter_measure (const LsLane *lane, LsRange range, GCancellable *cancellable)
{
  LsCounterFigures figures = { lane, 0, NAN, NAN, NAN, NAN };

  if (lane->rows->len > 0)
    {
      LsScope scope = ls_scope_of_range (ls_lane_get_row (lane, 0)->capture, range);

      measure (&scope, ls_lane_get_row (lane, 0), &figures, cancellable);
    }
  return figures;
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Counter *counter = &g_array_index (((const Counters *) data)->counters, Counter, index);

  cells[0].text = ls_wordings_get (counter->name);
  cells[1] = (LsTableCell){ ls_wordings_get (counter->group), .is_muted = TRUE };
  cells[2] = ls_decimal_cell (counter->figures.minimum);
  cells[3] = ls_decimal_cell (counter->figures.mean);
  cells[4] = ls_decimal_cell (counter->figures.maximum);
  cells[5] = ls_decimal_cell (counter->figures.last);
  cells[6].number = (gint64) counter->figures.n_points;
  cells[7] = (LsTableCell){ ls_wordings_get (counter->definition), .is_muted = TRUE };
}

static void
clear_counter (gpointer data)
{
  g_free (((Counter *) data)->name);
  g_free (((Counter *) data)->group);
  g_free (((Counter *) data)->definition);
}

static void
free_counters (gpointer data)
{
  Counters *self = data;

  g_array_unref (self->counters);
  ls_capture_unref (self->capture);
  g_free (self);
}

LsTable *
ls_counter_table_new (const LsScope *scope, GCancellable *cancellable)
{
  static const LsTableClass class = { get_row, free_counters };
  Counters *self = g_new (Counters, 1);
  gboolean has_definition = FALSE;

  *self =
      (Counters){ ls_capture_ref (scope->capture), g_array_new (FALSE, FALSE, sizeof (Counter)) };
  g_array_set_clear_func (self->counters, clear_counter);
  for (guint i = 0; i < scope->capture->lanes->len && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      const LsLane *lane = ls_capture_get_lane (scope->capture, i);
      Counter counter;

      if (lane->kind != LS_LANE_COUNTER || lane->rows->len == 0
          || !measure (scope, ls_lane_get_row (lane, 0), &counter.figures, cancellable))
        continue;
      counter.name = LS_WORDINGS_OF (ls_lane_dup_title (lane));
      counter.group = LS_WORDINGS_OF (ls_group_dup_title (lane->group));
      counter.definition =
          LS_WORDINGS_OF (g_strdup (ls_counter_note_of_name (lane->name).definition));
      g_array_append_val (self->counters, counter);
      has_definition |= counter.definition != NULL;
    }
  memcpy (self->columns, columns, sizeof columns);
  if (!has_definition)
    self->columns[G_N_ELEMENTS (columns) - 1].title = NULL;
  if (!g_cancellable_is_cancelled (cancellable))
    return ls_table_new (&class, self->columns, G_N_ELEMENTS (columns), self->counters->len, self);
  free_counters (self);
  return NULL;
}

const LsCounterFigures *
ls_counter_table_get_figures (const LsTable *table, guint64 index)
{
  const Counters *self = ls_table_get_data (table);

  return &g_array_index (self->counters, Counter, index).figures;
}
