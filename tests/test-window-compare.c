/* The tab of a comparison: its ways in, the link between its timelines, and their alignment. */
#include <math.h>

#include "tests/frame-makers.h"
#include "tests/window-driver.h"
#include "widgets/compare/compare-deck.h"
#include "widgets/compare/frame-plot-view.h"
#include "widgets/table/table-view.h"

#define N_FRAMES 11
#define LOADING_US 5000
#define US 1000
#define NARROW_DECK_PX 500

typedef struct
{
  LsWindow *window;
  LsCompareView *view;
  LsTimeline *timelines[LS_N_SIDES];
  const LsScene *scenes[LS_N_SIDES];
  LsSelection *selections[LS_N_SIDES];
} Fixture;

/* All differ. The median is frame 1 of A and frame 9 of B, counted from 0. */
static gint64
get_length_us (LsSide side, int frame)
{
  return side == LS_SIDE_A ? 1000 + 100 * (frame * 5 % N_FRAMES)
                           : 2000 + 100 * (frame * 3 % N_FRAMES);
}

static gint64
get_start_us (LsSide side, int frame)
{
  gint64 start_us = side == LS_SIDE_A ? 0 : LOADING_US;

  for (int i = 0; i < frame; i++)
    start_us += get_length_us (side, i);
  return start_us;
}

static gint64
get_draw_us (LsSide side, int frame)
{
  return get_start_us (side, frame) + (side == LS_SIDE_A ? 100 : 300);
}

static GFile *
write_side (LsSide side)
{
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *path = NULL;

  if (side == LS_SIDE_B)
    g_string_append_printf (text, "{'ph':'X','name':'load','pid':1,'tid':1,'ts':0,'dur':%d},",
                            LOADING_US);
  for (int i = 0; i < N_FRAMES; i++)
    g_string_append_printf (text,
                            "{'ph':'X','name':'ProfilerStep#%d','pid':1,'tid':1,'ts':%d,'dur':%d},"
                            "{'ph':'X','name':'draw','pid':1,'tid':1,'ts':%d,'dur':500},",
                            i, (int) get_start_us (side, i), (int) get_length_us (side, i),
                            (int) get_draw_us (side, i));
  for (int i = 0; i < 30; i++)
    g_string_append_printf (text, "{'ph':'X','name':'job','pid':1,'tid':%d,'ts':0,'dur':9000},",
                            i + 2);
  text->str[text->len - 1] = ']';
  bytes = ls_test_quote (text->str);
  path = ls_test_write_file (side == LS_SIDE_A ? "before" : "after", bytes);
  return g_file_new_for_path (path);
}

static void
find_parts (Fixture *self)
{
  LS_WAIT_UNTIL ((self->view = ls_capture_page_get_compare_view (ls_window_get_page (self->window)))
                 != NULL)
    ;
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      self->timelines[side] =
          ls_compare_side_get_timeline (ls_compare_view_get_side (self->view, side));
      self->scenes[side] = ls_timeline_get_scene (self->timelines[side]);
      self->selections[side] =
          ls_comparing_get_selection (ls_compare_view_get_comparing (self->view), side);
      LS_WAIT_UNTIL (self->scenes[side]->theme != NULL && self->scenes[side]->frames != NULL)
        ;
    }
  ls_driver_send ("mousemove 0 0");
}

static void
set_up (Fixture *self, gconstpointer data)
{
  g_autoptr (GFile) a = write_side (LS_SIDE_A);
  g_autoptr (GFile) b = write_side (LS_SIDE_B);

  self->window = ls_driver_open_window ();
  g_application_open (G_APPLICATION (gtk_window_get_application (GTK_WINDOW (self->window))),
                      (GFile *[]){ a, b }, LS_N_SIDES, "compare");
  find_parts (self);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  ls_driver_close_window (self->window);
}

static double
get_scale (const Fixture *self, LsSide side)
{
  return ls_viewport_get_ns_per_px (&self->scenes[side]->viewport);
}

static double
to_x (const Fixture *self, LsSide side, gint64 time_us)
{
  return ls_viewport_to_x (&self->scenes[side]->viewport, time_us * US);
}

static gboolean
are_aligned (const Fixture *self, gint64 a_us, gint64 b_us)
{
  return get_scale (self, LS_SIDE_A) == get_scale (self, LS_SIDE_B)
         && fabs (to_x (self, LS_SIDE_A, a_us) - to_x (self, LS_SIDE_B, b_us)) < 0.01;
}

static gboolean
shows_frames (const Fixture *self, int a, int b)
{
  return are_aligned (self, get_start_us (LS_SIDE_A, a), get_start_us (LS_SIDE_B, b))
         && to_x (self, LS_SIDE_A, get_start_us (LS_SIDE_A, a)) >= 0
         && to_x (self, LS_SIDE_B, get_start_us (LS_SIDE_B, b + 1))
                <= self->scenes[LS_SIDE_B]->viewport.width_px;
}

static void
select_draw (const Fixture *self, LsSide side, int frame)
{
  const LsRow *row = ls_test_find_event (self->scenes[side]->capture, "draw").row;
  LsLocatedEvent event;

  g_assert_true (ls_capture_locate (row->capture, ls_event_id (row, (guint32) frame), &event));
  ls_selection_set_event (self->selections[side], &event, FALSE);
  LS_WAIT_UNTIL (self->scenes[side]->selected != NULL
                 && self->scenes[side]->selected->own.id == event.id)
    ;
}

static void
test_linked (Fixture *self, gconstpointer data)
{
  double scale = get_scale (self, LS_SIDE_A);

  /* The shorter capture does not limit the view of the longer. */
  g_assert_cmpfloat (self->scenes[LS_SIDE_A]->viewport.span_ns, ==,
                     (double) self->scenes[LS_SIDE_B]->capture->duration_ns);
  g_assert_true (are_aligned (self, 0, 0));
  ls_driver_send ("key ctrl+plus ctrl+plus d Next");
  g_assert_cmpfloat_with_epsilon (get_scale (self, LS_SIDE_B), scale / 4, 1e-6);
  g_assert_true (are_aligned (self, 0, 0));
  g_assert_cmpint (self->scenes[LS_SIDE_A]->scroll_px, >, 0);
  g_assert_cmpint (self->scenes[LS_SIDE_A]->scroll_px, ==, self->scenes[LS_SIDE_B]->scroll_px);

  ls_driver_send ("key F6 ctrl+0");
  g_assert_true (gtk_widget_has_focus (GTK_WIDGET (self->timelines[LS_SIDE_B])));
  g_assert_cmpfloat (get_scale (self, LS_SIDE_A), ==, scale);
  ls_driver_send ("key ctrl+k t e x t Return");
  g_assert_cmpstr (ls_selection_get_filter (self->selections[LS_SIDE_A]), ==, "text");
  ls_driver_send ("key v");
  g_assert_true (are_aligned (self, 0, 0));
}

static void
test_unlinked (Fixture *self, gconstpointer data)
{
  double scale = get_scale (self, LS_SIDE_B);

  ls_driver_send ("key l ctrl+plus Next ctrl+k j o b Return");
  g_assert_cmpfloat (self->scenes[LS_SIDE_A]->viewport.span_ns, ==,
                     (double) self->scenes[LS_SIDE_A]->capture->duration_ns / 2);
  g_assert_cmpfloat (get_scale (self, LS_SIDE_B), ==, scale);
  g_assert_cmpint (self->scenes[LS_SIDE_B]->scroll_px, ==, 0);
  g_assert_cmpstr (ls_selection_get_filter (self->selections[LS_SIDE_B]), ==, "");
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "a different filter on each side") != NULL)
    ;

  ls_driver_send ("key l");
  g_assert_true (are_aligned (self, 0, 0));
  g_assert_cmpfloat (get_scale (self, LS_SIDE_B), <, scale);
  g_assert_cmpstr (ls_selection_get_filter (self->selections[LS_SIDE_B]), ==, "job");
}

static void
test_start_and_frames (Fixture *self, gconstpointer data)
{
  ls_selection_set_range (self->selections[LS_SIDE_B],
                          (LsRange){ (gint64) LOADING_US * US, get_start_us (LS_SIDE_B, 5) * US });
  ls_driver_send ("key b");
  g_assert_true (are_aligned (self, 0, LOADING_US));
  g_assert_nonnull (ls_driver_find_text (self->view, "B = A + 5"));

  select_draw (self, LS_SIDE_A, 3);
  ls_driver_send ("key n");
  g_assert_true (shows_frames (self, 3, 3));
  ls_driver_send ("key ctrl+Right ctrl+Right ctrl+Left");
  g_assert_true (shows_frames (self, 4, 4));
  ls_driver_send ("key --repeat 9 ctrl+Right");
  g_assert_true (shows_frames (self, N_FRAMES - 1, N_FRAMES - 1));
  g_assert_cmpint (ls_range_length (self->scenes[LS_SIDE_A]->selection), ==, 0);
}

static void
test_slices (Fixture *self, gconstpointer data)
{
  select_draw (self, LS_SIDE_A, 6);
  ls_driver_send ("key e");
  LS_WAIT_UNTIL (self->scenes[LS_SIDE_B]->selected != NULL)
    ;
  g_assert_cmpint (self->scenes[LS_SIDE_B]->selected->own.event.start_ns, ==,
                   get_draw_us (LS_SIDE_B, 6) * US);
  g_assert_true (are_aligned (self, get_draw_us (LS_SIDE_A, 6), get_draw_us (LS_SIDE_B, 6)));
  select_draw (self, LS_SIDE_B, 2);
  ls_driver_send ("key shift+e");
  g_assert_true (are_aligned (self, get_draw_us (LS_SIDE_A, 6), get_draw_us (LS_SIDE_B, 2)));
}

static void
test_sliding (Fixture *self, gconstpointer data)
{
  double a_px;
  double b_px;

  ls_driver_send ("key ctrl+plus");
  a_px = to_x (self, LS_SIDE_A, 0);
  b_px = to_x (self, LS_SIDE_B, 0);
  ls_driver_send ("keydown alt");
  ls_driver_drag (self->timelines[LS_SIDE_B], GDK_BUTTON_PRIMARY, 200, 260, LS_LANES_TOP_PX + 30);
  ls_driver_send ("keyup alt");
  g_assert_cmpfloat_with_epsilon (to_x (self, LS_SIDE_B, 0), b_px + 60, 0.01);
  ls_driver_send ("key comma greater");
  g_assert_cmpfloat_with_epsilon (to_x (self, LS_SIDE_B, 0), b_px + 45, 0.01);
  g_assert_cmpfloat (to_x (self, LS_SIDE_A, 0), ==, a_px);
  g_assert_nonnull (ls_driver_find_text (self->view, "Aligned by hand"));
}

static void
test_typical_and_swap (Fixture *self, gconstpointer data)
{
  LsRange range = { 0, get_start_us (LS_SIDE_B, 3) * US };

  ls_driver_click_text (self->view, "Show Typical Frames");
  LS_WAIT_UNTIL (shows_frames (self, 1, 9))
    ;
  g_assert_cmpfloat (self->scenes[LS_SIDE_A]->viewport.span_ns, <,
                     1.5 * US * (double) get_length_us (LS_SIDE_B, 9));
  ls_selection_set_range (self->selections[LS_SIDE_B], range);
  ls_driver_send ("key t");
  LS_WAIT_UNTIL (shows_frames (self, 1, 1))
    ;
  g_assert_cmpint (ls_range_length (self->scenes[LS_SIDE_A]->selection), ==, 0);

  ls_driver_send ("key x");
  find_parts (self);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (self->window)), ==, "after vs. before");
  g_assert_true (are_aligned (self, get_start_us (LS_SIDE_B, 1), get_start_us (LS_SIDE_A, 1)));
  g_assert_cmpint (self->scenes[LS_SIDE_A]->selection.end_ns, ==, range.end_ns);
  ls_driver_send ("key ctrl+Right");
  g_assert_true (are_aligned (self, get_start_us (LS_SIDE_B, 2), get_start_us (LS_SIDE_A, 2)));
}

/* The row of "draw" is the only one then. */
static void
select_draw_row (Fixture *self)
{
  ls_selection_set_filter (self->selections[LS_SIDE_A], "draw", NULL, NULL);
  LS_WAIT_UNTIL (g_strcmp0 (ls_driver_get_row_name (self->view, 0), "draw") == 0)
    ;
  ls_driver_click_text (ls_driver_find_type (self->view, LS_TYPE_TABLE_VIEW), "draw");
}

static void
test_difference_row (Fixture *self, gconstpointer data)
{
  /* Each "draw" is as long as any other, so the first in each range counts. */
  ls_selection_set_range (
      self->selections[LS_SIDE_B],
      (LsRange){ get_start_us (LS_SIDE_B, 4) * US, get_start_us (LS_SIDE_B, 9) * US });
  select_draw_row (self);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      LsMatches *matches;

      LS_WAIT_UNTIL (
          (matches = ls_selection_get_matches (self->selections[side], LS_MATCHES_HIGHLIGHTED))
          != NULL)
        ;
      g_assert_cmpuint (ls_matches_count (matches), ==, N_FRAMES);
    }
  ls_driver_send ("key Return");
  LS_WAIT_UNTIL (are_aligned (self, get_draw_us (LS_SIDE_A, 0), get_draw_us (LS_SIDE_B, 4))
                 && self->scenes[LS_SIDE_A]->viewport.span_ns < 1000 * US)
    ;
  LS_WAIT_UNTIL (self->scenes[LS_SIDE_A]->selected != NULL
                 && self->scenes[LS_SIDE_B]->selected != NULL)
    ;
  g_assert_cmpint (self->scenes[LS_SIDE_B]->selected->own.event.start_ns, ==,
                   get_draw_us (LS_SIDE_B, 4) * US);

  /* Escape in one timeline ends all that, but leaves the other's range. */
  ls_driver_send ("key F6 Escape");
  g_assert_null (ls_selection_get_details (self->selections[LS_SIDE_B]));
  g_assert_cmpstr (
      ls_selection_get_expression (self->selections[LS_SIDE_B], LS_MATCHES_HIGHLIGHTED), ==, "");
  g_assert_null (ls_table_view_get_selected (
      LS_TABLE_VIEW (ls_driver_find_type (self->view, LS_TYPE_TABLE_VIEW)), &(guint64){ 0 }));
  g_assert_cmpint (ls_range_length (ls_selection_get_range (self->selections[LS_SIDE_B])), >, 0);
}

static void
test_frame_logs (Fixture *self, gconstpointer data)
{
  g_autofree char *log =
      ls_test_dup_frame_log ("game", (LsTestLogFrame){ 9, 1, 2 }, (LsTestLogFrame){ 0 });
  g_autoptr (GBytes) bytes = ls_test_quote (log);
  g_autofree char *path = ls_test_write_file ("log", bytes);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GtkWidget *deck;

  ls_window_compare (self->window, file, file);
  find_parts (self);
  deck = ls_driver_find_type (self->view, LS_TYPE_COMPARE_DECK);
  LS_WAIT_UNTIL (ls_driver_find_type (deck, LS_TYPE_FRAME_PLOT_VIEW) != NULL)
    ;

  /* Beside the details, there is room for the figures alone. */
  ls_selection_set_event (
      self->selections[LS_SIDE_A],
      (LsLocatedEvent[]){ ls_test_find_event (self->scenes[LS_SIDE_A]->capture, "CPU busy") },
      FALSE);
  gtk_paned_set_position (GTK_PANED (gtk_widget_get_parent (deck)), NARROW_DECK_PX);
  LS_WAIT_UNTIL (ls_driver_find_type (deck, LS_TYPE_FRAME_PLOT_VIEW) == NULL
                 && ls_driver_find_text (deck, "Change") != NULL)
    ;
}

static void
test_verdict (Fixture *self, gconstpointer data)
{
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "B: 2.50") != NULL)
    ;
  ls_selection_set_range (
      self->selections[LS_SIDE_B],
      (LsRange){ get_start_us (LS_SIDE_B, 0) * US, get_start_us (LS_SIDE_B, 3) * US });
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "B: 2.30") != NULL)
    ;
  g_assert_nonnull (ls_driver_find_text (self->view, "A: 1.50"));
}

static void
test_menus (Fixture *self, gconstpointer data)
{
  GtkWidget *source = ls_driver_find_type (self->view, GTK_TYPE_DROP_DOWN);
  GtkDropDown *norm = GTK_DROP_DOWN (gtk_widget_get_next_sibling (source));

  LS_WAIT_UNTIL (gtk_drop_down_get_selected (norm) == LS_PER_FRAME)
    ;
  gtk_drop_down_set_selected (norm, LS_PER_SECOND);
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "per second") != NULL)
    ;
  gtk_drop_down_set_selected (GTK_DROP_DOWN (source), LS_COMPARE_GPU);
  LS_WAIT_UNTIL (ls_driver_get_row_name (self->view, 0) == NULL)
    ;

  ls_driver_click_text (self->view, "System");
  ls_driver_click_text (self->view, "Swap");
  find_parts (self);
  g_assert_cmpint (ls_comparing_get_source (ls_compare_view_get_comparing (self->view)), ==,
                   LS_COMPARE_GPU);
  g_assert_cmpint (ls_comparing_get_norm (ls_compare_view_get_comparing (self->view)), ==,
                   LS_PER_SECOND);
  g_assert_cmpstr (ls_compare_deck_get_shown (
                       LS_COMPARE_DECK (ls_driver_find_type (self->view, LS_TYPE_COMPARE_DECK))),
                   ==, "system");
}

static gboolean
are_menus_below_tabs (GtkWidget *deck)
{
  GtkWidget *tabs = ls_driver_find_type (deck, GTK_TYPE_STACK_SWITCHER);
  graphene_rect_t bounds;

  g_assert_true (
      gtk_widget_compute_bounds (ls_driver_find_type (deck, GTK_TYPE_DROP_DOWN), tabs, &bounds));
  return bounds.origin.y >= (float) gtk_widget_get_height (tabs);
}

static void
test_narrow_deck (Fixture *self, gconstpointer data)
{
  GtkWidget *deck = ls_driver_find_type (self->view, LS_TYPE_COMPARE_DECK);

  g_assert_false (are_menus_below_tabs (deck));
  select_draw (self, LS_SIDE_A, 0);
  gtk_paned_set_position (GTK_PANED (gtk_widget_get_parent (deck)), NARROW_DECK_PX);
  LS_WAIT_UNTIL (are_menus_below_tabs (deck))
    ;
}

static void
test_window_actions (Fixture *self, gconstpointer data)
{
  static const char *const names[] = { "zoom-in",         "zoom-out",       "fit-all",
                                       "fit-selection",   "fold-all",       "unfold-all",
                                       "go-back",         "go-forward",     "previous-frame",
                                       "next-frame",      "toggle-marker",  "next-marker",
                                       "previous-marker", "remove-markers", "show-all-lanes",
                                       "search",          "search-next",    "reset-view" };
  GActionGroup *actions = G_ACTION_GROUP (self->window);

  g_assert_false (g_action_group_get_action_enabled (actions, "save-as"));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_assert_true (g_action_group_get_action_enabled (actions, names[i]));
      g_action_group_activate_action (actions, names[i], NULL);
    }
  find_parts (self);
  g_assert_true (are_aligned (self, 0, 0));
}

static void
test_tabs_and_failure (Fixture *self, gconstpointer data)
{
  g_autofree char *before = ls_test_path ("before");
  g_autofree char *after = ls_test_path ("after");
  g_autofree char *missing = ls_test_path ("missing");
  g_autoptr (GFile) good = g_file_new_for_path (before);
  g_autoptr (GFile) bad = g_file_new_for_path (missing);
  LsSelection *first =
      ls_capture_view_get_selection (ls_driver_open_capture (self->window, before));

  ls_driver_open_capture (self->window, after);
  ls_driver_click_text (self->window, "Compare");
  LS_WAIT_UNTIL (ls_driver_find_dialog (self->window) != NULL)
    ;
  ls_driver_click_text (ls_driver_find_dialog (self->window), "before");
  find_parts (self);
  g_assert_true (self->scenes[LS_SIDE_B]->capture == ls_selection_get_capture (first));

  ls_window_compare (self->window, good, bad);
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "Could Not Open “missing”") != NULL)
    ;
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add ("/window/compare-linked", Fixture, NULL, set_up, test_linked, tear_down);
  g_test_add ("/window/compare-unlinked", Fixture, NULL, set_up, test_unlinked, tear_down);
  g_test_add ("/window/compare-frames", Fixture, NULL, set_up, test_start_and_frames, tear_down);
  g_test_add ("/window/compare-slices", Fixture, NULL, set_up, test_slices, tear_down);
  g_test_add ("/window/compare-sliding", Fixture, NULL, set_up, test_sliding, tear_down);
  g_test_add ("/window/compare-typical", Fixture, NULL, set_up, test_typical_and_swap, tear_down);
  g_test_add ("/window/compare-actions", Fixture, NULL, set_up, test_window_actions, tear_down);
  g_test_add ("/window/compare-tabs", Fixture, NULL, set_up, test_tabs_and_failure, tear_down);
  g_test_add ("/window/compare-difference-row", Fixture, NULL, set_up, test_difference_row,
              tear_down);
  g_test_add ("/window/compare-verdict", Fixture, NULL, set_up, test_verdict, tear_down);
  g_test_add ("/window/compare-menus", Fixture, NULL, set_up, test_menus, tear_down);
  g_test_add ("/window/compare-narrow-deck", Fixture, NULL, set_up, test_narrow_deck, tear_down);
  g_test_add ("/window/compare-frame-logs", Fixture, NULL, set_up, test_frame_logs, tear_down);
  return ls_driver_run_tests ();
}
