/* Stepping, snapping, frames and the history of views, against plain loops. */
#include <math.h>

#include "model/query/stepping.h"
#include "model/query/view-history.h"
#include "tests/support.h"
#include "tests/trace-generator.h"
#include "widgets/paint/scene.h"

#define NO_INDEX G_MAXUINT32

static LsCapture *
generate (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) text = ls_generate_trace_bytes (&(LsTraceShape){ 60000, 2, 20, 7 }, &truth);

  return ls_test_load_bytes (text);
}

static gint64
roll_time (GRand *dice, const LsCapture *capture)
{
  return (gint64) (g_rand_double (dice) * (double) capture->duration_ns);
}

static gboolean
is_match (const LsMatches *matches, const LsRow *row, guint32 index)
{
  return matches == NULL || ls_matches_has_event (matches, ls_event_id (row, index));
}

static void
check_step_along (const LsRow *row, const LsMatches *matches, GRand *dice)
{
  guint32 start = (guint32) g_rand_int_range (dice, 0, (int) row->n_events);
  gboolean goes_forward = g_rand_boolean (dice);
  guint32 expected = NO_INDEX;
  LsLocatedEvent from;
  LsLocatedEvent found;

  for (guint32 i = 0; i < row->n_events; i++)
    if (is_match (matches, row, i)
        && (goes_forward ? i > start && expected == NO_INDEX : i < start))
      expected = i;
  g_assert_true (ls_capture_locate (row->capture, ls_event_id (row, start), &from));
  g_assert_cmpuint (ls_step_along (&from, goes_forward, matches, NULL, &found)
                        ? ls_event_id_get_index (found.id)
                        : NO_INDEX,
                    ==, expected);
}

static gint64
measure (const LsEvent *event, gint64 time_ns)
{
  return event->start_ns > time_ns ? event->start_ns - time_ns : MAX (time_ns - event->end_ns, 0);
}

static void
check_step_into (const LsRow *row, const GArray *events, const LsMatches *matches, GRand *dice)
{
  gint64 time_ns = roll_time (dice, row->capture);
  gint64 reach_ns = 1 + (roll_time (dice, row->capture) >> g_rand_int_range (dice, 0, 20));
  LsRange range = { time_ns - reach_ns / 3, time_ns + reach_ns };
  gint64 nearest_ns = G_MAXINT64;
  LsLocatedEvent found;

  for (guint32 i = 0; i < events->len; i++)
    {
      const LsEvent *event = &g_array_index (events, LsEvent, i);

      if (is_match (matches, row, i) && event->start_ns < range.end_ns
          && MAX (event->end_ns, event->start_ns + 1) > range.start_ns)
        nearest_ns = MIN (nearest_ns, measure (event, time_ns));
    }
  g_assert_cmpint (ls_step_into (row, time_ns, range, matches, NULL, &found)
                       ? measure (&found.event, time_ns)
                       : G_MAXINT64,
                   ==, nearest_ns);
}

static void
test_steps (gconstpointer expression)
{
  g_autoptr (LsCapture) capture = generate ();
  g_autoptr (LsFilter) filter = ls_filter_parse (expression, NULL, NULL);
  g_autoptr (LsMatcher) matcher = filter ? ls_matcher_new (capture, filter) : NULL;
  g_autoptr (LsMatches) matches = filter ? ls_matches_find (capture, matcher, NULL) : NULL;
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  g_assert_true (*(const char *) expression == '\0' || ls_matches_count (matches) > 0);
  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);
      g_autoptr (GArray) events = ls_test_list_events (row);

      for (int round = 0; round < 30; round++)
        {
          check_step_along (row, matches, dice);
          check_step_into (row, events, matches, dice);
        }
    }
}

static void
test_snapping (void)
{
  g_autoptr (LsCapture) capture = generate ();
  g_autoptr (LsLayout) layout = ls_layout_new (capture, 2000);
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);
  LsScene scene = { .capture = capture,
                    .layout = layout,
                    .viewport = ls_viewport_make (capture->duration_ns, 1) };
  guint n_snapped = 0;

  ls_scene_resize (&scene, 1000, 2000);
  for (int round = 0; round < 400; round++)
    {
      double y_px = LS_LANES_TOP_PX + g_rand_double (dice) * ls_layout_get_height (layout);
      double x_px = g_rand_double_range (dice, scene.header_width_px, scene.width_px);
      const LsRow *row =
          ls_layout_item_find_row (ls_scene_find_item (&scene, y_px), y_px - LS_LANES_TOP_PX);
      g_autoptr (GArray) events = row ? ls_test_list_events (row) : NULL;
      gint64 time_ns = roll_time (dice, capture);
      double nearest_px = INFINITY;

      ls_viewport_fit (
          &scene.viewport,
          (LsRange){ time_ns,
                     time_ns + 2000 + (capture->duration_ns >> g_rand_int_range (dice, 0, 16)) },
          0);
      for (guint i = 0; events != NULL && i < 2 * events->len; i++)
        {
          const LsEvent *event = &g_array_index (events, LsEvent, i / 2);

          nearest_px =
              fmin (nearest_px,
                    fabs (ls_scene_to_x (&scene, i % 2 ? event->end_ns : event->start_ns) - x_px));
        }
      g_assert_cmpint (ls_scene_snap (&scene, x_px, y_px, &time_ns), ==, nearest_px < 6);
      if (nearest_px < 6)
        g_assert_cmpfloat (fabs (ls_scene_to_x (&scene, time_ns) - x_px), ==, nearest_px);
      n_snapped += nearest_px < 6;
    }
  g_assert_cmpuint (n_snapped, >, 40);
}

/* A view is known by its scrolling. */
static void
test_history (void)
{
  g_autofree LsViewHistory *history = g_new0 (LsViewHistory, 1);
  LsView view = { 0 };
  int n_steps = 0;

  g_assert_false (ls_view_history_step (history, FALSE, &view));
  for (; view.scroll_px < 10; view.scroll_px++)
    ls_view_history_leave (history, &view, FALSE, view.scroll_px * (LS_VIEW_HISTORY_PAUSE_US / 2));
  ls_view_history_leave (history, &view, FALSE, 10 * LS_VIEW_HISTORY_PAUSE_US);
  view.scroll_px = 11;
  g_assert_true (ls_view_history_step (history, FALSE, &view) && view.scroll_px == 10);
  g_assert_true (ls_view_history_step (history, FALSE, &view) && view.scroll_px == 0);
  g_assert_false (ls_view_history_step (history, FALSE, &view));
  g_assert_true (ls_view_history_step (history, TRUE, &view) && view.scroll_px == 10);
  g_assert_true (ls_view_history_step (history, TRUE, &view) && view.scroll_px == 11);
  g_assert_true (ls_view_history_step (history, FALSE, &view));

  for (view.scroll_px = 0; view.scroll_px < 3 * LS_VIEW_HISTORY_LENGTH; view.scroll_px++)
    ls_view_history_leave (history, &view, TRUE, 0);
  g_assert_false (ls_view_history_step (history, TRUE, &view));
  while (ls_view_history_step (history, FALSE, &view))
    g_assert_cmpint (view.scroll_px, ==, 3 * LS_VIEW_HISTORY_LENGTH - ++n_steps);
  g_assert_cmpint (n_steps, ==, LS_VIEW_HISTORY_LENGTH - 1);
}

/* Even an hour into a capture, the time that a zoom is centred on stays under the pointer. */
static void
test_blending (void)
{
  LsViewport far = ls_viewport_make (G_GINT64_CONSTANT (4000000000000), 1000);
  LsViewport near = far;
  gint64 time_ns = ls_viewport_to_time (&far, 900);

  ls_viewport_zoom (&near, 1e9, 900);
  for (int step = 0; step <= 20; step++)
    {
      LsViewport in = ls_viewport_blend (&far, &near, step / 20.0);
      LsViewport out = ls_viewport_blend (&near, &far, 1 - step / 20.0);

      g_assert_cmpfloat_with_epsilon (ls_viewport_to_x (&in, time_ns), 900, 0.5);
      g_assert_cmpfloat_with_epsilon (ls_viewport_to_x (&out, time_ns), 900, 0.5);
      g_assert_cmpfloat_with_epsilon (log10 (far.span_ns / in.span_ns), 9 * step / 20.0, 1e-6);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_data_func ("/stepping/everything", "", test_steps);
  g_test_add_data_func ("/stepping/by-name", "1", test_steps);
  g_test_add_data_func ("/stepping/by-duration", "dur>100us", test_steps);
  g_test_add_func ("/stepping/snapping", test_snapping);
  g_test_add_func ("/views/history", test_history);
  g_test_add_func ("/views/blending", test_blending);
  return g_test_run ();
}
