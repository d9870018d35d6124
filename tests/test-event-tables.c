/* The tables of events and of counters, against plain loops. */
#include "model/analysis/counters.h"
#include "model/analysis/events/event-table.h"
#include "model/export/outline.h"
#include "model/store/cache.h"
#include "tests/support.h"
#include "tests/trace-generator.h"

#define N_POINTS 10000
#define NS_PER_US 1000

enum
{
  NAME,
  START,
  DURATION
};

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  gint64 one_ns = ((const LsLocatedEvent *) a)->event.start_ns;
  gint64 other_ns = ((const LsLocatedEvent *) b)->event.start_ns;

  return (one_ns > other_ns) - (one_ns < other_ns);
}

static gint64
get_length (const LsLocatedEvent *located)
{
  return located->event.end_ns - located->event.start_ns;
}

static GArray *
list_plainly (const LsScope *scope, gint64 longer_than_ns)
{
  GArray *listed = g_array_new (FALSE, FALSE, sizeof (LsLocatedEvent));

  for (guint i = 0; i < scope->capture->lanes->len; i++)
    for (guint j = 0; j < ls_capture_get_lane (scope->capture, i)->rows->len; j++)
      {
        const LsRow *row = ls_lane_get_row (ls_capture_get_lane (scope->capture, i), j);
        g_autoptr (GArray) events = ls_test_list_events (row);

        for (guint k = 0; k < events->len && row->role != LS_ROW_VALUES
                          && row->role != LS_ROW_QUEUED && ls_scope_has_lane (scope, row->lane);
             k++)
          {
            LsLocatedEvent located = { ls_event_id (row, k), row,
                                       g_array_index (events, LsEvent, k) };

            if (!ls_span_is_before (located.event.start_ns, located.event.end_ns,
                                    scope->range.start_ns)
                && located.event.start_ns < scope->range.end_ns
                && get_length (&located) > longer_than_ns)
              g_array_append_val (listed, located);
          }
      }
  g_array_sort (listed, compare_starts);
  return listed;
}

static void
check_any_order (const LsTable *table, const GArray *expected, GRand *random)
{
  for (guint i = 0; i < 60; i++)
    {
      guint index = i == 0 ? expected->len - 1 : g_rand_int (random) % expected->len;
      LsLocatedEvent located;
      guint64 found;

      g_assert_true (ls_event_table_locate (table, index, &located));
      g_assert_cmphex (located.id, ==, g_array_index (expected, LsLocatedEvent, index).id);
      g_assert_true (ls_event_table_find (table, &located, &found));
      g_assert_cmpuint (found, ==, index);
    }
}

static void
check_events (const LsScope *scope, gint64 longer_than_ns, GRand *random)
{
  g_autoptr (GArray) expected = list_plainly (scope, longer_than_ns);
  g_autoptr (LsTable) table = ls_event_table_new (scope, NULL);
  g_autoptr (LsOutline) sorted = NULL;
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
  gint64 previous_ns = G_MAXINT64;

  g_assert_cmpuint (expected->len, >, 0);
  g_assert_cmpuint (ls_table_count_rows (table), ==, expected->len);
  check_any_order (table, expected, random);
  for (guint i = 0; i < expected->len; i++)
    {
      const LsEvent *event = &g_array_index (expected, LsLocatedEvent, i).event;

      ls_table_get_row (table, i, cells);
      g_assert_cmpstr (cells[NAME].text, ==, ls_capture_get_name (scope->capture, event->label));
      g_assert_cmpint (cells[START].number, ==, event->start_ns);
    }

  sorted = ls_outline_new (table, (LsTableSort){ "duration_ns" }, NULL, NULL);
  check_any_order (table, expected, random);
  for (guint line = 0; line < expected->len; line += 37)
    {
      guint64 index = ls_outline_get_line (sorted, line).index;

      ls_table_get_row (table, index, cells);
      g_assert_cmpint (cells[DURATION].is_unmeasured ? 0 : cells[DURATION].number, ==,
                       get_length (&g_array_index (expected, LsLocatedEvent, index)));
      g_assert_cmpint (cells[DURATION].number, <=, previous_ns);
      previous_ns = cells[DURATION].number;
    }
}

static LsMatcher *
new_matcher (LsCapture *capture, const char *text)
{
  g_autoptr (LsFilter) filter = ls_filter_parse (text, NULL, NULL);

  return ls_matcher_new (capture, filter);
}

static void
test_events (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) trace = ls_generate_trace_bytes (&(LsTraceShape){ 80000, 3, 40, 5 }, &truth);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (trace);
  g_autoptr (LsMatcher) matcher = new_matcher (capture, "dur>5us");
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  guint8 *chosen = g_malloc (capture->lanes->len);
  g_autoptr (GBytes) lanes = g_bytes_new_take (chosen, capture->lanes->len);

  for (guint i = 0; i < capture->lanes->len; i++)
    chosen[i] = i % 3 != 1;
  check_events (&(LsScope){ capture, LS_RANGE_ALL }, -1, random);
  for (guint i = 0; i < 6; i++)
    {
      LsRange range = {
        (gint64) (g_rand_double_range (random, 0, 0.4) * (double) capture->duration_ns),
        (gint64) (g_rand_double_range (random, 0.5, 1) * (double) capture->duration_ns)
      };

      check_events (&(LsScope){ capture, range, i % 3 == 0 ? lanes : NULL, i % 2 ? matcher : NULL },
                    i % 2 ? 5 * NS_PER_US : -1, random);
    }
}

static void
test_simultaneous_events (void)
{
  g_autoptr (GString) text = g_string_new ("[{'ph':'X','name':'first','ts':0,'dur':1,'tid':9}");
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (LsCapture) capture = NULL;

  for (guint i = 0; i < 15000; i++)
    g_string_append_printf (text, ",{'ph':'i','name':'n%u','ts':%u,'tid':%u}", i, 5 + i / 12000,
                            i % 2);
  g_string_append_c (text, ']');
  capture = ls_test_load (text->str);
  check_events (&(LsScope){ capture, LS_RANGE_ALL }, -1, random);
}

static void
test_unlisted_event (void)
{
  g_autoptr (LsCapture) capture =
      ls_test_load ("[{'ph':'X','name':'a','ts':0,'dur':1},{'ph':'X','name':'b','ts':2,'dur':1},{'"
                    "ph':'B','name':'ab','ts':4}]");
  g_autoptr (LsMatcher) matcher = new_matcher (capture, "a");
  g_autoptr (LsTable) table =
      ls_event_table_new (&(LsScope){ capture, LS_RANGE_ALL, NULL, matcher }, NULL);
  LsLocatedEvent left_out = ls_test_find_event (capture, "b");
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
  guint64 index;

  g_assert_cmpuint (ls_table_count_rows (table), ==, 2);
  g_assert_false (ls_event_table_find (table, &left_out, &index));
  ls_table_get_row (table, 1, cells);
  g_assert_true (cells[DURATION].is_unmeasured);
}

static void
test_damaged_events (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) trace = ls_generate_trace_bytes (&(LsTraceShape){ 20000, 2, 10, 8 }, &truth);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (trace);
  const LsRow *row = ls_capture_get_row (capture, 0);
  g_autoptr (LsTable) table = NULL;
  guint n_damaged = 0;

  for (guint i = 0; i < capture->rows->len; i++)
    if (ls_row_role_has_slices (ls_capture_get_row (capture, i)->role)
        && ls_capture_get_row (capture, i)->n_events > row->n_events)
      row = ls_capture_get_row (capture, i);
  row->nodes[0].events.size--;
  ls_cache_forget (capture);
  table = ls_event_table_new (&(LsScope){ capture, LS_RANGE_ALL }, NULL);
  for (guint64 i = 0; i < ls_table_count_rows (table); i++)
    {
      LsTableCell cells[LS_TABLE_MAX_COLUMNS];
      LsLocatedEvent located;

      ls_table_get_row (table, i, cells);
      n_damaged += (guint) cells[START].is_unmeasured;
      if (i % 500 == 0)
        g_assert_cmpint (ls_event_table_locate (table, i, &located), !=,
                         cells[START].is_unmeasured);
    }
  g_assert_cmpuint (n_damaged, ==, ls_row_count_events_under (row, 0, 0));
}

/* Point number i is at 2 i microseconds, and the range is read a microsecond at a time. */
static void
check_counter (LsCapture *capture, const double *values, gint64 start_us, gint64 end_us)
{
  g_autoptr (LsTable) table = ls_counter_table_new (
      &(LsScope){ capture, { start_us * NS_PER_US, end_us * NS_PER_US } }, NULL);
  const LsCounterFigures *figures = ls_counter_table_get_figures (table, 0);
  LsCounterFigures plain = { NULL, 0, NAN, 0, NAN, NAN };
  guint n_measured = 0;

  for (gint64 time_us = start_us; time_us < end_us; time_us++)
    {
      double value = values[time_us / 2];

      plain.n_points += time_us % 2 == 0;
      if (isnan (value))
        continue;
      plain.minimum = fmin (plain.minimum, value);
      plain.maximum = fmax (plain.maximum, value);
      plain.last = value;
      plain.mean += value;
      n_measured++;
    }
  g_assert_cmpuint (figures->n_points, ==, plain.n_points);
  if (n_measured == 0)
    {
      g_assert_true (isnan (figures->minimum) && isnan (figures->mean) && isnan (figures->maximum)
                     && isnan (figures->last));
      return;
    }
  g_assert_cmpfloat (figures->minimum, ==, plain.minimum);
  g_assert_cmpfloat (figures->maximum, ==, plain.maximum);
  g_assert_cmpfloat (figures->last, ==, plain.last);
  g_assert_cmpfloat_with_epsilon (figures->mean, plain.mean / n_measured, 1e-9);
  g_assert_cmpfloat (values[figures->highest_point.event.start_ns / NS_PER_US / 2], ==,
                     plain.maximum);
}

static void
test_counters (void)
{
  g_autoptr (GString) text = g_string_new ("[{'ph':'X','name':'all','ts':0,'dur':20000}");
  g_autoptr (GRand) random = g_rand_new_with_seed (6);
  g_autoptr (LsCapture) capture = NULL;
  g_autofree double *values = g_new (double, N_POINTS);

  for (guint i = 0; i < N_POINTS; i++)
    {
      int value = g_rand_int_range (random, -900, 900);

      values[i] = i % 10 == 5 ? NAN : (double) value;
      g_string_append_printf (text, ",{'ph':'C','name':'heap','ts':%u,'args':{'bytes':", 2 * i);
      g_string_append_printf (text, "%d%s}}", isnan (values[i]) ? 1 : value,
                              isnan (values[i]) ? "e999" : "");
    }
  g_string_append_c (text, ']');
  capture = ls_test_load (text->str);
  check_counter (capture, values, 10, 12);
  check_counter (capture, values, 3, 4);
  for (guint i = 0; i < 100; i++)
    {
      gint64 start_us = g_rand_int_range (random, 0, N_POINTS);

      check_counter (capture, values, start_us,
                     start_us + g_rand_int_range (random, 1, i % 2 ? 9 : N_POINTS));
    }
}

static void
test_counter_scope (void)
{
  g_autoptr (LsCapture) capture =
      ls_test_load ("[{'ph':'C','name':'heap','ts':0,'args':{'value':4}},{'ph':'C','name':'late','"
                    "ts':9,'args':{'value':7}}]");
  g_autoptr (LsMatcher) matcher = new_matcher (capture, "late");
  g_autoptr (LsTable) early =
      ls_counter_table_new (&(LsScope){ capture, { 0, 5 }, NULL, matcher }, NULL);
  g_autoptr (LsTable) whole =
      ls_counter_table_new (&(LsScope){ capture, LS_RANGE_ALL, NULL, matcher }, NULL);

  g_assert_cmpuint (ls_table_count_rows (early), ==, 1);
  g_assert_true (isnan (ls_counter_table_get_figures (early, 0)->mean));
  g_assert_cmpfloat (ls_counter_table_get_figures (whole, 0)->mean, ==, 7);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/event-tables/events", test_events);
  g_test_add_func ("/event-tables/simultaneous", test_simultaneous_events);
  g_test_add_func ("/event-tables/unlisted", test_unlisted_event);
  g_test_add_func ("/event-tables/damaged", test_damaged_events);
  g_test_add_func ("/event-tables/counters", test_counters);
  g_test_add_func ("/event-tables/counter-scope", test_counter_scope);
  return g_test_run ();
}
