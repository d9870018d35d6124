/* Every fast path against a plain loop, over a generated trace whose rows have several levels. */
#include <math.h>

#include "model/analysis/counts.h"
#include "model/analysis/hotspots.h"
#include "model/base/varint.h"
#include "model/query/cells.h"
#include "model/query/nearest.h"
#include "model/query/row-cursor.h"
#include "model/query/slice-iter.h"
#include "model/store/cache.h"
#include "tests/support.h"
#include "tests/trace-generator.h"

#define WIDTH_PX 500
#define WIDE_PX 4

static GBytes *text;
static LsTraceTruth truth;
static LsCapture *capture;

static const LsTrueSlice *
get_true_slice (guint index)
{
  return &g_array_index (truth.slices, LsTrueSlice, index);
}

/* From a few microseconds to everything; some end exactly on the edges of slices. */
static LsRange
choose_range (GRand *dice)
{
  gint64 length_ns =
      (gint64) ((double) capture->duration_ns
                * pow (10, g_rand_double_range (dice, -5, 0) * g_rand_double (dice)));
  gint64 start_ns = (gint64) ((double) (capture->duration_ns - length_ns) * g_rand_double (dice));
  const LsTrueSlice *edge =
      get_true_slice ((guint) g_rand_int_range (dice, 0, (gint32) truth.slices->len));

  if (g_rand_boolean (dice))
    start_ns = g_rand_boolean (dice) ? edge->start_ns : edge->end_ns;
  return (LsRange){ start_ns, start_ns + length_ns };
}

static gboolean
is_in_source (const LsTrueSlice *slice, LsHotspotSource source)
{
  if (source == LS_SOURCE_CPU)
    return slice->kind != LS_TRUE_JOB;
  return slice->kind == (source == LS_SOURCE_API ? LS_TRUE_CALL : LS_TRUE_JOB);
}

static gboolean
is_recursive (const LsTrueSlice *slice)
{
  for (int above = slice->parent; above >= 0; above = get_true_slice ((guint) above)->parent)
    if (get_true_slice ((guint) above)->name == slice->name)
      return TRUE;
  return FALSE;
}

static LsHotspot *
get_sum (GHashTable *sums, const char *name)
{
  if (!g_hash_table_contains (sums, name))
    g_hash_table_insert (sums, (gpointer) name, g_new0 (LsHotspot, 1));
  return g_hash_table_lookup (sums, name);
}

static GHashTable *
sum_plainly (LsHotspotSource source, LsRange range)
{
  GHashTable *sums = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < truth.slices->len; i++)
    {
      const LsTrueSlice *slice = get_true_slice (i);
      gint64 time_ns = MIN (slice->end_ns, range.end_ns) - MAX (slice->start_ns, range.start_ns);

      if (time_ns > 0 && slice->parent >= 0
          && is_in_source (get_true_slice ((guint) slice->parent), source))
        get_sum (sums, get_true_slice ((guint) slice->parent)->name)->self_ns -= time_ns;
      if (time_ns > 0 && is_in_source (slice, source))
        {
          LsHotspot *sum = get_sum (sums, slice->name);

          sum->count++;
          sum->self_ns += time_ns;
          sum->total_ns += is_recursive (slice) ? 0 : time_ns;
        }
    }
  return sums;
}

static void
check_hotspots (LsHotspotSource source, LsRange range)
{
  g_autoptr (GHashTable) sums = sum_plainly (source, range);
  g_autoptr (GArray) hotspots = ls_hotspots_compute (capture, source, range, NULL);

  g_assert_cmpuint (hotspots->len, ==, g_hash_table_size (sums));
  for (guint i = 0; i < hotspots->len; i++)
    {
      const LsHotspot *hotspot = &g_array_index (hotspots, LsHotspot, i);
      const LsHotspot *sum = get_sum (sums, g_intern_string (hotspot->name));

      g_assert_cmpuint (hotspot->count, ==, sum->count);
      g_assert_cmpint (hotspot->self_ns, ==, sum->self_ns);
      g_assert_cmpint (hotspot->total_ns, ==, sum->total_ns);
      g_assert_true (i == 0 || hotspot[-1].self_ns >= hotspot->self_ns);
    }
}

static void
test_hotspots (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (int round = 0; round < 60; round++)
    check_hotspots ((LsHotspotSource) (round % LS_SOURCE_SAMPLES),
                    round < LS_SOURCE_SAMPLES ? LS_RANGE_ALL : choose_range (dice));
}

static void
check_counts_and_order (LsRange range)
{
  g_autoptr (LsSliceIter) iter = ls_slice_iter_new (capture, range);
  LsCounts counts = ls_counts_compute (capture, range);
  guint64 n_by_kind[3] = { 0 };
  gint64 gpu_time_ns = 0;
  gint64 previous_ns = 0;
  guint64 n_listed = 0;

  for (guint i = 0; i < truth.slices->len; i++)
    {
      const LsTrueSlice *slice = get_true_slice (i);

      if (slice->end_ns <= range.start_ns || slice->start_ns >= range.end_ns)
        continue;
      n_by_kind[slice->kind]++;
      if (slice->kind == LS_TRUE_JOB)
        gpu_time_ns += MIN (slice->end_ns, range.end_ns) - MAX (slice->start_ns, range.start_ns);
    }
  g_assert_cmpuint (counts.slices, ==,
                    n_by_kind[LS_TRUE_SLICE] + n_by_kind[LS_TRUE_CALL] + n_by_kind[LS_TRUE_JOB]);
  g_assert_cmpuint (counts.api_calls, ==, n_by_kind[LS_TRUE_CALL]);
  g_assert_cmpuint (counts.gpu_slices, ==, n_by_kind[LS_TRUE_JOB]);
  g_assert_cmpuint (counts.gpu_linked, ==, n_by_kind[LS_TRUE_JOB]);
  g_assert_cmpint (counts.gpu_time_ns, ==, gpu_time_ns);

  for (LsSlice slice; ls_slice_iter_next (iter, &slice); n_listed++)
    {
      g_assert_cmpint (slice.span.start_ns, >=, previous_ns);
      previous_ns = slice.span.start_ns;
    }
  g_assert_cmpuint (n_listed, ==, counts.slices);
}

static void
test_counts (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);

  g_assert_cmpuint (ls_counts_compute (capture, LS_RANGE_ALL).counter_points, ==, truth.n_points);
  g_assert_cmpuint (ls_counts_glance (capture).slices, ==, truth.n_slices);
  g_assert_cmpuint (ls_counts_glance (capture).gpu_slices, ==, truth.n_jobs);
  g_assert_cmpuint (ls_counts_glance (capture).api_calls, ==,
                    ls_counts_compute (capture, LS_RANGE_ALL).api_calls);
  check_counts_and_order (LS_RANGE_ALL);
  for (int round = 0; round < 20; round++)
    check_counts_and_order (choose_range (dice));
}

static const LsRow *
find_longest_row (LsRowRole role)
{
  const LsRow *longest = NULL;

  for (guint32 id = 0; id < capture->rows->len; id++)
    if (ls_capture_get_row (capture, id)->role == role
        && (longest == NULL || ls_capture_get_row (capture, id)->n_events > longest->n_events))
      longest = ls_capture_get_row (capture, id);
  g_assert_nonnull (longest);
  return longest;
}

static LsViewport
choose_viewport (GRand *dice)
{
  LsViewport viewport = ls_viewport_make (capture->duration_ns, WIDTH_PX);

  ls_viewport_fit (&viewport, choose_range (dice), 0);
  return viewport;
}

/* Marks the columns from @left_px to @right_px, and @reach_px more on each side. */
static void
mark (gboolean *columns, double left_px, double right_px, int reach_px)
{
  for (int x = (int) MAX (floor (left_px) - reach_px, 0);
       x <= MIN (right_px + reach_px, WIDTH_PX - 1); x++)
    columns[x] = TRUE;
}

/* A summary may move ink by a pixel or two, but neither loses nor invents any. */
static void
check_cells (const LsRow *row, const GArray *events, const LsViewport *viewport)
{
  g_auto (LsCells) cells = { 0 };
  gboolean near_events[WIDTH_PX] = { 0 };
  double missing_px = 0;
  guint n_wide = 0;

  ls_cells_init (&cells, WIDTH_PX);
  ls_cells_gather (&cells, row, viewport, WIDE_PX, NULL);
  for (guint i = 0; i < events->len; i++)
    {
      const LsEvent *event = &g_array_index (events, LsEvent, i);
      double left_px = ls_viewport_to_x (viewport, event->start_ns);
      double right_px = ls_viewport_to_x (viewport, event->end_ns);

      mark (near_events, left_px, right_px, 1);
      if (right_px <= 0 || left_px >= WIDTH_PX)
        continue;
      if (right_px - left_px < WIDE_PX)
        {
          g_assert_cmpfloat (cells.cells[(int) MAX (left_px, 0)].weight, >, 0);
          missing_px += MIN (right_px, WIDTH_PX) - MAX (left_px, 0);
        }
      else
        {
          g_assert_cmpuint (n_wide, <, cells.wide->len);
          g_assert_cmpint (g_array_index (cells.wide, LsWideSlice, n_wide).span.start_ns, ==,
                           event->start_ns);
          g_assert_cmpuint (g_array_index (cells.wide, LsWideSlice, n_wide).label, ==,
                            event->label);
          n_wide++;
        }
    }
  for (guint x = 0; x < WIDTH_PX; x++)
    {
      g_assert_true (cells.cells[x].weight == 0 || near_events[x]);
      missing_px -= cells.cells[x].coverage;
    }
  g_assert_cmpfloat (fabs (missing_px), <, 1);
}

static void
test_cells (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (3);
  const LsRow *row = find_longest_row (LS_ROW_NESTED);
  g_autoptr (GArray) events = ls_test_list_events (row);

  g_assert_cmpuint (row->n_levels, >=, 3);
  for (int round = 0; round < 100; round++)
    {
      LsViewport viewport = choose_viewport (dice);

      check_cells (row, events, &viewport);
    }
}

static void
test_levels (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (4);
  const LsRow *row = find_longest_row (LS_ROW_VALUES);
  g_autoptr (GArray) points = ls_test_list_events (row);

  g_assert_cmpuint (row->n_levels, >=, 2);
  for (int round = 0; round < 60; round++)
    {
      LsViewport viewport = choose_viewport (dice);
      g_autofree LsLevel *levels = ls_row_gather_levels (row, &viewport, NULL);

      for (guint i = 0; i < points->len; i++)
        {
          double x_px = ls_viewport_to_x (&viewport, g_array_index (points, LsEvent, i).start_ns);
          double value = ls_double_of_bits (g_array_index (points, LsEvent, i).value);
          const LsLevel *level = x_px >= 2 && x_px < WIDTH_PX - 2 ? &levels[(int) x_px] : NULL;

          /* No spike is lost, though it may show one column aside. */
          g_assert_true (level == NULL
                         || value >= fmin (level->low, fmin (level[-1].low, level[1].low)));
          g_assert_true (level == NULL
                         || value <= fmax (level->high, fmax (level[-1].high, level[1].high)));
        }
    }
}

static void
test_nearest (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (5);
  const LsRow *row = find_longest_row (LS_ROW_NESTED);
  g_autoptr (GArray) events = ls_test_list_events (row);

  for (guint round = 0; round < 200; round++)
    {
      /* Half of the times lie beside the seam between two blocks. */
      gint64 time_ns = round % 2 ? choose_range (dice).start_ns
                                 : row->nodes[round % ls_row_count_nodes (row, 0)].extent.end_ns
                                       + g_rand_int_range (dice, -2, 3);
      guint expected = 0;
      LsNeighbour before;
      LsNeighbour after;

      while (expected < events->len && g_array_index (events, LsEvent, expected).start_ns < time_ns)
        expected++;
      ls_row_find_neighbours (row, time_ns, &before, &after);
      g_assert_cmpuint (before.exists ? ls_event_id_get_index (before.id) + 1 : 0, ==, expected);
      g_assert_cmpuint (after.exists ? ls_event_id_get_index (after.id) : events->len, ==,
                        expected);
    }
}

/* Out of time and with no room in the cache, a view still shows something and comes to rest. */
/* A counter's points touch, also from one block to the next. */
static void
test_row_cursor (void)
{
  LsRowCursor cursor = { find_longest_row (LS_ROW_VALUES) };
  g_autoptr (GArray) points = ls_test_list_events (cursor.row);
  guint event;

  g_assert_cmpuint (points->len, >, LS_BLOCK_EVENTS);
  for (guint i = 0; i < points->len; i++)
    {
      g_assert_true (
          ls_row_cursor_seek (&cursor, g_array_index (points, LsEvent, i).start_ns, &event));
      g_assert_cmpuint (cursor.index * LS_BLOCK_EVENTS + event, ==, i);
    }
  g_assert_false (ls_row_cursor_seek (&cursor, capture->duration_ns, &event));
  ls_row_cursor_clear (&cursor);
}

static void
test_late_blocks (void)
{
  const LsRow *row = find_longest_row (LS_ROW_NESTED);
  LsViewport viewport = ls_viewport_make (capture->duration_ns, 4 * WIDTH_PX);
  g_auto (LsCells) cells = { 0 };
  g_auto (LsFetcher) fetcher = { 0 };
  g_autoptr (GPtrArray) held = NULL;
  double coverage = 0;

  ls_cache_set_budget (0);
  g_assert_cmpuint (ls_cache_get_size (), ==, 0);
  ls_viewport_zoom (&viewport, 3, WIDTH_PX);
  ls_cells_init (&cells, 4 * WIDTH_PX);
  ls_fetcher_init (&fetcher, -1);
  ls_cells_gather (&cells, row, &viewport, WIDE_PX, &fetcher);
  for (guint x = 0; x < cells.width_px; x++)
    coverage += cells.cells[x].coverage;
  g_assert_cmpfloat (coverage, >, 100);
  g_assert_cmpuint (fetcher.missing->len, >, 0);

  held = ls_fetch_missing (fetcher.missing, NULL);
  g_array_set_size (fetcher.missing, 0);
  ls_cells_gather (&cells, row, &viewport, WIDE_PX, &fetcher);
  g_assert_cmpuint (fetcher.missing->len, ==, 0);
  ls_cache_set_budget (LS_CACHE_DEFAULT_BUDGET);
}

static void
test_spilling (void)
{
  g_autoptr (LsCapture) spilled =
      ls_load_bytes (text, &(LsLoadOptions){ .budget_bytes = 100000 }, NULL);
  guint64 size = ls_backing_get_size (capture->backing);
  g_autofree guint8 *expected = g_malloc (size);
  g_autofree guint8 *actual = g_malloc (size);

  g_assert_cmpuint (ls_backing_get_size (spilled->backing), ==, size);
  g_assert_true (ls_backing_read (capture->backing, 0, expected, size));
  g_assert_true (ls_backing_read (spilled->backing, 0, actual, size));
  g_assert_cmpmem (actual, size, expected, size);
}

int
main (int argc, char **argv)
{
  int status;

  ls_test_init (&argc, &argv);
  text = ls_generate_trace_bytes (&(LsTraceShape){ 220000, 1, 60, 1, TRUE }, &truth);
  capture = ls_test_load_bytes (text);
  g_test_add_func ("/queries/hotspots", test_hotspots);
  g_test_add_func ("/queries/counts", test_counts);
  g_test_add_func ("/queries/cells", test_cells);
  g_test_add_func ("/queries/levels", test_levels);
  g_test_add_func ("/queries/nearest", test_nearest);
  g_test_add_func ("/queries/row-cursor", test_row_cursor);
  g_test_add_func ("/queries/late-blocks", test_late_blocks);
  g_test_add_func ("/queries/spilling", test_spilling);
  status = g_test_run ();
  ls_capture_unref (capture);
  g_array_unref (truth.slices);
  g_bytes_unref (text);
  return status;
}
