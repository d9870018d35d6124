/* The real window under Xvfb, worked with real keys and mouse buttons. */
#include <fcntl.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/settings.h"
#include "tests/window-driver.h"
#include "widgets/panes/choice-bar.h"
#include "widgets/panes/details-pane.h"
#include "widgets/table/table-view.h"

typedef struct
{
  LsWindow *window;
  LsCaptureView *view;
  LsTimeline *timeline;
  const LsScene *scene;
} Fixture;

static const char *
get_game_path (void)
{
  return g_test_get_filename (G_TEST_DIST, "data", "small-game.json", NULL);
}

static void
set_up_empty (Fixture *self, gconstpointer data)
{
  self->window = ls_driver_open_window ();
}

static void
set_up_game (Fixture *self, gconstpointer data)
{
  set_up_empty (self, data);
  self->view = ls_driver_open_capture (self->window, get_game_path ());
  self->timeline = ls_capture_view_get_timeline (self->view);
  self->scene = ls_timeline_get_scene (self->timeline);
  ls_pane_deck_show (ls_capture_view_get_deck (self->view), "hotspots");
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  ls_driver_close_window (self->window);
}

static double
get_x (const Fixture *self, gint64 time_us)
{
  return ls_scene_to_x (self->scene, time_us * 1000);
}

static double
get_y (const Fixture *self, const char *name)
{
  LsBand band;

  ls_layout_locate_row (self->scene->layout, ls_test_find_event (self->scene->capture, name).row,
                        &band);
  return ls_scene_to_y (self->scene, band.y_px) + band.height_px / 2.0;
}

static gboolean
is_selected (const Fixture *self, const char *name)
{
  return self->scene->selected != NULL
         && self->scene->selected->own.id == ls_test_find_event (self->scene->capture, name).id;
}

static gboolean
is_top_hotspot (const Fixture *self, const char *name)
{
  return g_strcmp0 (ls_driver_get_row_name (self->view, 0), name) == 0;
}

static void
test_keys (Fixture *self, gconstpointer data)
{
  const LsViewport *viewport = &self->scene->viewport;
  double whole_ns = viewport->span_ns;

  g_assert_true (gtk_widget_has_focus (GTK_WIDGET (self->timeline)));
  ls_driver_send ("key w w w s");
  g_assert_cmpfloat_with_epsilon (viewport->span_ns, whole_ns / 1.3 / 1.3, 1);
  ls_driver_send ("key a a a a a a a a a a a a");
  g_assert_cmpint (viewport->start_ns, ==, 0);
  ls_driver_send ("key d");
  g_assert_cmpint (viewport->start_ns, >, 0);
  ls_driver_send ("key ctrl+0");
  g_assert_cmpfloat (viewport->span_ns, ==, whole_ns);
}

/* On a French keyboard, the key in the place of W writes Z. */
static void
test_keys_by_position (Fixture *self, gconstpointer data)
{
  double whole_ns = self->scene->viewport.span_ns;

  g_assert_cmpint (ls_test_run ((const char *[]){ "setxkbmap", "fr", NULL }, NULL, NULL), ==, 0);
  ls_driver_send ("key 25");
  g_assert_cmpint (ls_test_run ((const char *[]){ "setxkbmap", "us", NULL }, NULL, NULL), ==, 0);
  g_assert_cmpfloat (self->scene->viewport.span_ns, <, whole_ns);
}

static void
test_wheel_and_pan (Fixture *self, gconstpointer data)
{
  const LsViewport *viewport = &self->scene->viewport;
  double x_px = floor (get_x (self, 700));
  double y_px = get_y (self, "Shadows");
  gint64 anchor_ns = ls_viewport_to_time (viewport, x_px - self->scene->header_width_px);

  ls_driver_point (self->timeline, x_px, y_px);
  ls_driver_send ("keydown ctrl click --repeat 45 --delay 1 4 keyup ctrl");
  g_assert_cmpfloat (viewport->span_ns, ==, LS_VIEWPORT_MIN_SPAN_NS);
  g_assert_cmpint (ls_viewport_to_time (viewport, x_px - self->scene->header_width_px), ==,
                   anchor_ns);

  for (int button = 1; button <= 3; button++)
    {
      double before_px = ls_viewport_to_x (viewport, anchor_ns);

      ls_driver_send (button == 1 ? "keydown shift" : "keyup shift");
      ls_driver_drag (self->timeline, button, x_px, x_px - 100, y_px);
      g_assert_cmpfloat_with_epsilon (ls_viewport_to_x (viewport, anchor_ns), before_px - 100,
                                      0.01);
    }
  g_assert_cmpint (ls_range_length (self->scene->selection), ==, 0);
}

static void
test_range_fills_hotspots (Fixture *self, gconstpointer data)
{
  LS_WAIT_UNTIL (is_top_hotspot (self, "Frame"))
    ;
  ls_driver_drag (self->timeline, 1, get_x (self, 390), get_x (self, 210), get_y (self, "Frame"));
  g_assert_cmpfloat_with_epsilon ((double) self->scene->selection.start_ns, 210000, 2000);
  LS_WAIT_UNTIL (is_top_hotspot (self, "Render <b>&"))
    ;
  g_assert_nonnull (ls_driver_find_text (self->view, "Selection: "));

  ls_driver_click_text (ls_driver_find_type (self->view, LS_TYPE_CHOICE_BAR), "API");
  LS_WAIT_UNTIL (is_top_hotspot (self, "vkQueueSubmit"))
    ;
  ls_driver_click_text (ls_driver_find_type (self->view, LS_TYPE_CHOICE_BAR), "GPU");
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "Nothing of this kind") != NULL)
    ;
  ls_driver_send ("key f");
  g_assert_cmpfloat_with_epsilon (self->scene->viewport.span_ns,
                                  1.1 * (double) ls_range_length (self->scene->selection), 1);
  ls_driver_send ("key Escape");
  LS_WAIT_UNTIL (is_top_hotspot (self, "Shadows"))
    ;
}

static void
test_sorting (Fixture *self, gconstpointer data)
{
  ls_driver_click_text (ls_driver_find_type (self->view, LS_TYPE_TABLE_VIEW), "Count");
  LS_WAIT_UNTIL (is_top_hotspot (self, "Physics"))
    ;
  ls_driver_click_text (self->view, "Name");
  LS_WAIT_UNTIL (is_top_hotspot (self, "Frame"))
    ;
  ls_driver_click_text (self->view, "Name");
  LS_WAIT_UNTIL (is_top_hotspot (self, "vkQueueSubmit"))
    ;
}

static void
test_click_and_link (Fixture *self, gconstpointer data)
{
  GtkWidget *details = ls_driver_find_type (self->view, LS_TYPE_DETAILS_PANE);

  ls_driver_point (self->timeline, get_x (self, 220), get_y (self, "Render <b>&"));
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "Render <b>&\n200.0 µs, from 200 µs") != NULL)
    ;
  ls_driver_click (self->timeline, get_x (self, 700), get_y (self, "Shadows"));
  LS_WAIT_UNTIL (is_selected (self, "Shadows"))
    ;
  g_assert_cmpuint (self->scene->selected->links->len, ==, 1);
  g_assert_nonnull (ls_driver_find_text (details, "cascades"));

  ls_driver_send ("key f");
  g_assert_cmpfloat (get_x (self, 300), <, self->scene->header_width_px);
  ls_driver_click_text (details, "vkQueueSubmit");
  LS_WAIT_UNTIL (is_selected (self, "vkQueueSubmit"))
    ;
  g_assert_cmpfloat (get_x (self, 250), >, self->scene->header_width_px);
}

static void
test_double_click (Fixture *self, gconstpointer data)
{
  ls_driver_point (self->timeline, get_x (self, 220), get_y (self, "Render <b>&"));
  ls_driver_send ("click --repeat 2 --delay 30 1");
  LS_WAIT_UNTIL (is_selected (self, "Render <b>&"))
    ;
  g_assert_cmpint (ls_range_length (self->scene->selection), ==, 200000);
  g_assert_cmpfloat_with_epsilon (self->scene->viewport.span_ns, 220000, 1);
}

static void
test_folding_and_overview (Fixture *self, gconstpointer data)
{
  int height_px = ls_layout_get_height (self->scene->layout);

  ls_driver_click (self->timeline, 60, get_y (self, "Frame"));
  g_assert_cmpint (ls_layout_get_height (self->scene->layout), <, height_px);
  ls_driver_click (self->timeline, 500, LS_LANES_TOP_PX + 10);
  g_assert_true (ls_layout_find (self->scene->layout, 0)->is_folded);

  ls_driver_drag (self->timeline, 1, get_x (self, 500), get_x (self, 750), 20);
  g_assert_cmpfloat_with_epsilon ((double) self->scene->viewport.start_ns, 500000, 2000);
  g_assert_cmpfloat_with_epsilon (self->scene->viewport.span_ns, 250000, 2000);
}

static char *
write_trace (const char *name, const char *text)
{
  g_autoptr (GBytes) bytes = ls_test_quote (text);

  return ls_test_write_file (name, bytes);
}

static void
test_wheel_scrolls (Fixture *self, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new ("[");
  g_autofree char *path = NULL;
  LsTimeline *timeline;

  for (int tid = 0; tid < 100; tid++)
    g_string_append_printf (text, "{'ph':'X','name':'work','tid':%d,'ts':0,'dur':5},", tid);
  path = write_trace ("threads", text->str);
  timeline = ls_capture_view_get_timeline (ls_driver_open_capture (self->window, path));
  ls_driver_point (timeline, 500, 200);
  ls_driver_send ("click --repeat 3 --delay 1 5");
  g_assert_cmpint (ls_timeline_get_scene (timeline)->scroll_px, ==, 180);
}

static void
open_path (const Fixture *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  ls_window_open (self->window, file);
}

static void
test_tabs_and_bad_files (Fixture *self, gconstpointer data)
{
  g_autofree char *cut = write_trace ("cut", "[{'ph':'X','name':'a','ts':0,'dur':5},\n{'ph':");
  g_autofree char *prose = write_trace ("<prose>", "Dear reader,");

  g_assert_null (ls_driver_find_text (self->window, "Showing what could be read"));
  ls_driver_open_capture (self->window, cut);
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "The file is cut short. See line 2, byte 45.")
                 != NULL)
    ;
  open_path (self, prose);
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "no format that Lanescope reads") != NULL)
    ;

  ls_driver_send ("key ctrl+w ctrl+w");
  g_assert_true (ls_capture_page_get_view (ls_window_get_page (self->window)) == self->view);
  g_assert_true (gtk_widget_has_focus (GTK_WIDGET (self->timeline)));
  ls_driver_send ("key ctrl+w");
  ls_driver_click_text (self->window, "small-game.json");
  g_assert_nonnull (ls_driver_wait_for_view (self->window));
}

static gboolean
has_reader (const char *pipe)
{
  int fd = open (pipe, O_WRONLY | O_NONBLOCK);

  if (fd >= 0)
    close (fd);
  return fd >= 0;
}

/* A pipe that nobody writes to loads for ever. */
static void
test_cancel (Fixture *self, gconstpointer data)
{
  g_autofree char *path = ls_test_path ("pipe");

  g_assert_cmpint (mkfifo (path, 0600), ==, 0);
  open_path (self, path);
  ls_driver_click_text (self->window, "Cancel");
  g_assert_null (ls_window_get_page (self->window));
  LS_WAIT_UNTIL (!has_reader (path))
    ;
}

static void
test_demo_and_drop (Fixture *self, gconstpointer data)
{
  g_autoptr (GListModel) controllers =
      gtk_widget_observe_controllers (ls_driver_find_type (self->window, ADW_TYPE_TOAST_OVERLAY));
  g_autoptr (GObject) target = g_list_model_get_item (controllers, 0);
  g_autoptr (GFile) file = g_file_new_for_path (get_game_path ());
  g_auto (GValue) files = G_VALUE_INIT;
  gboolean is_taken = FALSE;

  ls_driver_click_text (self->window, "Try the Demo");
  ls_driver_wait_for_view (self->window);
  g_assert_cmpuint (ls_capture_page_get_capture (ls_window_get_page (self->window))->problems->len,
                    ==, 0);

  g_value_take_boxed (g_value_init (&files, GDK_TYPE_FILE_LIST),
                      gdk_file_list_new_from_array (&file, 1));
  g_signal_emit_by_name (target, "drop", &files, 0.0, 0.0, &is_taken);
  LS_WAIT_UNTIL (ls_driver_find_dialog (self->window) != NULL)
    ;
  ls_driver_click_text (ls_driver_find_dialog (self->window), "Open in a New Tab");
  ls_driver_wait_for_view (self->window);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (self->window)), ==, "small-game.json");
}

static GtkWindow *
find_file_chooser (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

      if (GTK_IS_FILE_CHOOSER (window) && gtk_widget_get_mapped (window))
        return GTK_WINDOW (window);
    }
  return NULL;
}

static void
type_path (const char *path)
{
  ls_driver_focus (find_file_chooser ());
  ls_driver_send ("key ctrl+l ctrl+a");
  ls_driver_send ("type --delay 2 '%s'", path);
  /* The dialog ignores Return until it has looked the name up. */
  LS_WAIT_UNTIL (find_file_chooser () == NULL)
    ls_driver_send ("key Return");
}

static void
answer_dialog (const Fixture *self, const char *shortcut, const char *path)
{
  ls_driver_send ("key %s", shortcut);
  LS_WAIT_UNTIL (find_file_chooser () != NULL)
    ;
  type_path (path);
}

static void
test_open (Fixture *self, gconstpointer data)
{
  g_autofree char *path = write_trace ("chosen", "[{'ph':'X','name':'a','ts':0,'dur':5}]");

  answer_dialog (self, "ctrl+o", path);
  ls_driver_wait_for_view (self->window);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (self->window)), ==, "chosen");
}

static void
test_add_capture (Fixture *self, gconstpointer data)
{
  g_autofree char *path = write_trace ("more", "[{'ph':'X','name':'a','ts':0,'dur':1000}]");

  answer_dialog (self, "ctrl+shift+o", path);
  LS_WAIT_UNTIL (ADW_IS_MESSAGE_DIALOG (ls_driver_find_dialog (self->window)))
    ;
  ls_driver_focus (ls_driver_find_dialog (self->window));
  ls_driver_send ("type 2ms");
  ls_driver_send ("key Return");
  LS_WAIT_UNTIL (
      g_str_equal (gtk_window_get_title (GTK_WINDOW (self->window)), "small-game.json + more"))
    ;
  ls_driver_wait_for_view (self->window);
  g_assert_cmpint (ls_capture_page_get_capture (ls_window_get_page (self->window))->duration_ns, ==,
                   3000000);
}

static void
test_save_as (Fixture *self, gconstpointer data)
{
  g_autofree char *typed = ls_test_path ("saved");
  g_autofree char *path = ls_test_path ("saved.lanes");
  g_autoptr (LsCapture) saved = NULL;

  answer_dialog (self, "ctrl+shift+s", typed);
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "Saved “saved.lanes”") != NULL)
    ;
  saved = ls_load_path (path, NULL, NULL);
  g_assert_cmpuint (saved->lanes->len, ==, self->scene->capture->lanes->len);
}

static void
test_save_selection (Fixture *self, gconstpointer data)
{
  g_autofree char *typed = ls_test_path ("part");
  g_autofree char *path = ls_test_path ("part.lanes");
  g_autoptr (LsCapture) saved = NULL;
  GtkWindow *dialog;

  ls_selection_set_range (ls_capture_view_get_selection (ls_driver_wait_for_view (self->window)),
                          (LsRange){ 100000, 900000 });
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.save-selection", NULL);
  LS_WAIT_UNTIL ((dialog = ls_driver_find_dialog (self->window)) != NULL)
    ;
  ls_driver_focus (dialog);
  ls_driver_send ("key alt+s");
  LS_WAIT_UNTIL (find_file_chooser () != NULL)
    ;
  type_path (typed);
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "Saved “part.lanes”") != NULL)
    ;
  saved = ls_load_path (path, NULL, NULL);
  g_assert_cmpint (saved->duration_ns, ==, 800000);
}

static void
test_preferences (Fixture *self, gconstpointer data)
{
  g_autoptr (GSettings) settings = ls_settings_new ();

  g_assert_false (g_settings_get_boolean (settings, "debuginfod"));
  ls_driver_send ("key ctrl+comma");
  LS_WAIT_UNTIL (ls_driver_find_dialog (self->window) != NULL)
    ;
  adw_action_row_activate (ADW_ACTION_ROW (
      ls_driver_find_type (ls_driver_find_dialog (self->window), ADW_TYPE_ACTION_ROW)));
  LS_WAIT_UNTIL (g_settings_get_boolean (settings, "debuginfod"))
    ;
  g_settings_reset (settings, "debuginfod");
  gtk_window_destroy (ls_driver_find_dialog (self->window));
}

static void
test_save_imported (Fixture *self, gconstpointer data)
{
  g_autofree char *original = write_trace ("trace.lanes", "[{'ph':'X','name':'a','ts':0,'dur':5}]");
  g_autoptr (GBytes) before = ls_test_read_file (original);
  g_autofree char *path = ls_test_path ("noted.lanes");
  g_autoptr (LsCapture) saved = NULL;
  g_autoptr (GBytes) after = NULL;
  LsCaptureView *view = ls_driver_open_capture (self->window, original);

  ls_notebook_put (ls_selection_get_notebook (ls_capture_view_get_selection (view)),
                   &(LsNote){ .text = (char *) "Here" });
  answer_dialog (self, "ctrl+s", path);
  LS_WAIT_UNTIL (g_str_equal (gtk_window_get_title (GTK_WINDOW (self->window)), "noted.lanes"))
    ;
  ls_driver_focus (GTK_WINDOW (self->window));
  ls_driver_send ("key m ctrl+s");
  LS_WAIT_UNTIL (g_queue_is_empty (
      &ls_capture_page_get_focused_dossier (ls_window_get_page (self->window))->savings))
    ;
  saved = ls_load_path (path, NULL, NULL);
  g_assert_cmpuint (saved->notes->len, ==, 2);
  after = ls_test_read_file (original);
  g_assert_true (g_bytes_equal (before, after));
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*set_up) (Fixture *, gconstpointer);
    void (*test) (Fixture *, gconstpointer);
  } tests[] = {
    { "/window/keys", set_up_game, test_keys },
    { "/window/keys-by-position", set_up_game, test_keys_by_position },
    { "/window/wheel-and-pan", set_up_game, test_wheel_and_pan },
    { "/window/wheel-scrolls", set_up_empty, test_wheel_scrolls },
    { "/window/range-fills-hotspots", set_up_game, test_range_fills_hotspots },
    { "/window/sorting", set_up_game, test_sorting },
    { "/window/click-and-link", set_up_game, test_click_and_link },
    { "/window/double-click", set_up_game, test_double_click },
    { "/window/folding-and-overview", set_up_game, test_folding_and_overview },
    { "/window/tabs-and-bad-files", set_up_game, test_tabs_and_bad_files },
    { "/window/cancel", set_up_empty, test_cancel },
    { "/window/demo-and-drop", set_up_empty, test_demo_and_drop },
    { "/window/preferences", set_up_empty, test_preferences },
    { "/file-dialogs/open", set_up_empty, test_open },
    { "/file-dialogs/add-capture", set_up_game, test_add_capture },
    { "/file-dialogs/save-imported", set_up_game, test_save_imported },
    { "/file-dialogs/save-as", set_up_game, test_save_as },
    { "/file-dialogs/save-selection", set_up_game, test_save_selection },
  };
  int status;

  /* On a real desktop, this would type into whatever has the focus. */
  if (g_getenv ("LANESCOPE_VIRTUAL_DISPLAY") == NULL)
    g_error ("Start this through tests/with-display.");
  ls_test_init (&argc, &argv);
  ls_driver_start ();
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, NULL, tests[i].set_up, tests[i].test, tear_down);
  status = g_test_run ();
  ls_driver_stop ();
  return status;
}
