/* The canvas's lanes, keys, menus and markers, and its view across openings. */
#include <glib/gstdio.h>
#include <math.h>

#include "app/settings.h"
#include "app/view-store.h"
#include "tests/window-driver.h"
#include "widgets/paint/painter.h"

typedef struct
{
  LsWindow *window;
  GSettings *settings;
  char *path;
  LsTimeline *timeline;
  LsSelection *selection;
  const LsScene *scene;
} Fixture;

static void
open_game (Fixture *self)
{
  LsCaptureView *view = ls_driver_open_capture (self->window, self->path);

  self->timeline = ls_capture_view_get_timeline (view);
  self->selection = ls_capture_view_get_selection (view);
  self->scene = ls_timeline_get_scene (self->timeline);
}

/* The small game, after @events if there are any. */
static void
set_up (Fixture *self, gconstpointer events)
{
  g_autoptr (GBytes) game =
      ls_test_read_file (g_test_get_filename (G_TEST_DIST, "data", "small-game.json", NULL));
  g_autoptr (GString) text =
      g_string_new_len (g_bytes_get_data (game, NULL), (gssize) g_bytes_get_size (game));
  g_autofree char *opening = g_strconcat ("'traceEvents': [", events, NULL);
  g_autoptr (GBytes) bytes = NULL;

  g_string_replace (text, "\"traceEvents\": [", opening, 1);
  bytes = ls_test_quote (text->str);
  self->path = ls_test_write_file ("game.json", bytes);
  self->settings = ls_settings_new ();
  self->window = ls_driver_open_window ();
  open_game (self);
  ls_driver_point (self->timeline, 150, 20);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  ls_driver_close_window (self->window);
  g_settings_set_boolean (self->settings, "restore-views", FALSE);
  g_settings_reset (self->settings, "hide-unmatched-lanes");
  g_object_unref (self->settings);
  g_free (self->path);
}

static const LsLane *
get_lane (const Fixture *self, const char *event)
{
  return ls_test_find_event (self->scene->capture, event).row->lane;
}

/* Of the lane of @event; NULL if that is not shown. */
static const LsLayoutItem *
get_item (const Fixture *self, const char *event)
{
  return ls_layout_find_lane (self->scene->layout, get_lane (self, event));
}

static double
get_x (const Fixture *self, gint64 time_us)
{
  return ls_scene_to_x (self->scene, time_us * 1000);
}

static double
get_y (const Fixture *self, const char *event)
{
  LsBand band;

  g_assert_true (ls_layout_locate_row (
      self->scene->layout, ls_test_find_event (self->scene->capture, event).row, &band));
  return ls_scene_to_y (self->scene, band.y_px) + band.height_px / 2.0;
}

static void
drag (const Fixture *self, double from_x_px, double from_y_px, double to_x_px, double to_y_px)
{
  ls_driver_point (self->timeline, from_x_px, from_y_px);
  ls_driver_send ("mousedown 1");
  ls_driver_point (self->timeline, to_x_px, to_y_px);
  ls_driver_send ("mouseup 1");
}

static void
wait_for_event (const Fixture *self, const char *name, gint64 start_us)
{
  LS_WAIT_UNTIL (
      self->scene->selected != NULL && self->scene->selected->own.event.start_ns == start_us * 1000
      && g_str_equal (
          ls_capture_get_name (self->scene->capture, self->scene->selected->own.event.label), name))
    ;
}

static void
wait_for_range (const Fixture *self, gint64 start_us, gint64 end_us)
{
  LS_WAIT_UNTIL (self->scene->selection.start_ns == start_us * 1000
                 && self->scene->selection.end_ns == end_us * 1000)
    ;
}

static void
choose (const Fixture *self, double x_px, double y_px, const char *label)
{
  ls_driver_point (self->timeline, x_px, y_px);
  ls_driver_send ("click 3");
  ls_driver_click_text (self->timeline, label);
}

static void
test_stepping (Fixture *self, gconstpointer data)
{
  ls_driver_send ("key Return");
  wait_for_event (self, "Shadows", 600);
  gtk_test_accessible_assert_property (self->timeline, GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       "Shadows, 300.0 µs, from 600 µs. Lane Stream 7. Timeline");
  ls_driver_send ("key --delay 0 bracketleft Up Left Left Right");
  wait_for_event (self, "Physics", 100);
  ls_driver_send ("key Up");
  wait_for_event (self, "Frame", 0);
  ls_driver_send ("key Down Return shift+Right");
  wait_for_range (self, 100, 400);
  ls_driver_click (self->timeline, get_x (self, 270), get_y (self, "vkQueueSubmit"));
  ls_driver_send ("key bracketright");
  wait_for_event (self, "Shadows", 600);
  ls_driver_send ("key bracketright");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "No link leads on") != NULL)
    ;

  ls_selection_set_filter (self->selection, "Render", NULL, NULL);
  LS_WAIT_UNTIL (self->scene->filtered != NULL)
    ;
  ls_driver_send ("key Down");
  wait_for_event (self, "Render <b>&", 200);
}

static void
test_several_links (Fixture *self, gconstpointer data)
{
  ls_driver_click (self->timeline, get_x (self, 270), get_y (self, "vkQueueSubmit"));
  ls_driver_send ("key bracketright");
  ls_driver_click_text (self->timeline, "copy_back");
  wait_for_event (self, "copy_back", 920);
}

static void
test_frames_and_history (Fixture *self, gconstpointer data)
{
  double whole_ns = self->scene->viewport.span_ns;

  ls_driver_send ("key ctrl+Right");
  wait_for_range (self, 0, 1000);
  ls_driver_send ("key ctrl+Right");
  wait_for_range (self, 1000, 1500);
  ls_driver_send ("key ctrl+Right");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "no later frame") != NULL)
    ;
  ls_driver_send ("key f alt+Left");
  g_assert_cmpfloat (self->scene->viewport.span_ns, ==, whole_ns);
  ls_driver_send ("click 9");
  g_assert_cmpfloat_with_epsilon (self->scene->viewport.span_ns, 550000, 1);
  ls_driver_send ("click 8 key ctrl+Left");
  g_assert_cmpfloat (self->scene->viewport.span_ns, ==, whole_ns);
  wait_for_range (self, 0, 1000);
}

static void
test_snapping (Fixture *self, gconstpointer data)
{
  double y_px = get_y (self, "Physics");

  drag (self, get_x (self, 100) + 3, y_px, get_x (self, 400) - 3, y_px);
  wait_for_range (self, 100, 400);
  g_assert_null (self->scene->selected_lanes);
  drag (self, get_x (self, 100), y_px, get_x (self, 200) + 3, y_px);
  wait_for_range (self, 200, 400);
  ls_driver_send ("keydown ctrl");
  drag (self, get_x (self, 200), y_px, get_x (self, 100) + 4, y_px);
  ls_driver_send ("keyup ctrl");
  g_assert_cmpint (self->scene->selection.start_ns, >, 101000);
  g_assert_cmpint (self->scene->selection.start_ns, <, 110000);
}

static void
test_range_over_lanes (Fixture *self, gconstpointer data)
{
  drag (self, get_x (self, 50), get_y (self, "Shadows"), get_x (self, 700), get_y (self, "Frame"));
  g_assert_true (ls_scene_selects_lane (self->scene, get_lane (self, "Shadows")));
  g_assert_true (ls_scene_selects_lane (self->scene, get_lane (self, "vkQueueSubmit")));
  g_assert_false (ls_scene_selects_lane (self->scene, get_lane (self, "Load")));
  ls_driver_drag (self->timeline, 1, get_x (self, 300), get_x (self, 800), LS_LANES_TOP_PX - 10);
  g_assert_null (ls_selection_get_lanes (self->selection));

  ls_driver_send ("key Escape Down Down shift+Down");
  g_assert_true (ls_scene_selects_lane (self->scene, get_lane (self, "Shadows")));
  g_assert_false (ls_scene_selects_lane (self->scene, get_lane (self, "Frame")));
  ls_driver_send ("key shift+Down shift+Down");
  g_assert_true (ls_scene_selects_lane (self->scene, get_lane (self, "Frame")));
  ls_driver_send ("key Escape shift+Right shift+Right shift+Right shift+Left");
  wait_for_range (self, 500, 540);
}

static void
test_arranging (Fixture *self, gconstpointer data)
{
  double edge_px = ls_scene_to_y (self->scene, get_item (self, "Frame")->y_px)
                   + get_item (self, "Frame")->height_px;
  guint n_rows = get_item (self, "Frame")->n_rows;

  drag (self, 60, edge_px, 60, edge_px - LS_ROW_HEIGHT_PX);
  g_assert_cmpuint (get_item (self, "Frame")->n_rows, ==, n_rows - 1);
  drag (self, 60, get_y (self, "Load"), 60, get_y (self, "Frame"));
  g_assert_true (get_item (self, "Load") < get_item (self, "Frame"));
  ls_driver_send ("key alt+Down");
  g_assert_true (get_item (self, "Load") > get_item (self, "vkQueueSubmit"));
  drag (self, 60, LS_LANES_TOP_PX + 10, 60, get_y (self, "Frame"));
  g_assert_true (get_item (self, "Shadows") > get_item (self, "Load"));

  choose (self, 60, get_y (self, "Frame"), "Pin Lane");
  g_assert_cmpint (ls_layout_get_fixed_height (self->scene->layout), ==,
                   get_item (self, "vkQueueSubmit")->y_px
                       + get_item (self, "vkQueueSubmit")->height_px);
  ls_driver_send ("key ctrl+Down");
  g_assert_cmpuint (get_item (self, "Frame")->n_rows, ==, n_rows);
  ls_driver_send ("key h");
  g_assert_null (get_item (self, "vkQueueSubmit"));
  g_assert_nonnull (ls_driver_find_text (self->window, "1 hidden"));
  ls_driver_click (self->timeline, get_x (self, 700), get_y (self, "Shadows"));
  ls_driver_send ("key bracketleft");
  LS_WAIT_UNTIL (get_item (self, "vkQueueSubmit") != NULL)
    ;
  g_assert_null (ls_driver_find_text (self->window, "1 hidden"));
}

static void
test_finder (Fixture *self, gconstpointer data)
{
  choose (self, 60, get_y (self, "Shadows"), "Hide Lane");
  g_assert_null (get_item (self, "Shadows"));
  ls_driver_send ("key ctrl+p");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "4 lanes") != NULL)
    ;
  ls_driver_send ("type 'gpu STREAM'");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "1 lane") != NULL)
    ;
  g_assert_cmpuint (self->scene->notes->len, ==, 0);
  ls_driver_send ("key Return");
  LS_WAIT_UNTIL (get_item (self, "Shadows") != NULL)
    ;
  ls_driver_send ("key p");
  g_assert_true (get_item (self, "Shadows")->is_pinned);

  ls_driver_send ("key ctrl+p");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "4 lanes") != NULL)
    ;
  ls_driver_send ("key Down Down Up Return");
  LS_WAIT_UNTIL (self->scene->current.lane == get_lane (self, "Frame"))
    ;
  ls_driver_send ("key ctrl+p");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "4 lanes") != NULL)
    ;
  ls_driver_send ("key Tab Tab space Escape");
  LS_WAIT_UNTIL (!get_item (self, "Shadows")->is_pinned
                 && gtk_widget_has_focus (GTK_WIDGET (self->timeline)))
    ;
}

static void
test_keys_after_submenu (Fixture *self, gconstpointer data)
{
  double whole_ns = self->scene->viewport.span_ns;

  ls_driver_send ("key F10");
  ls_driver_click_text (self->window, "Notes");
  ls_driver_click_text (self->window, "Set or Remove Marker");
  g_assert_cmpuint (self->scene->notes->len, ==, 1);
  ls_driver_send ("key w");
  g_assert_cmpfloat (self->scene->viewport.span_ns, <, whole_ns);
}

static void
test_shortcuts_fit (Fixture *self, gconstpointer data)
{
  GtkWindow *dialog;

  ls_driver_send ("key ctrl+question");
  LS_WAIT_UNTIL ((dialog = ls_driver_find_dialog (self->window)) != NULL
                 && gtk_widget_get_width (GTK_WIDGET (dialog)) > 0)
    ;
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (dialog)), <=, 1280);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (dialog)), <=, 720);
  gtk_window_close (dialog);
}

static void
test_filtering (Fixture *self, gconstpointer data)
{
  choose (self, get_x (self, 50), get_y (self, "Physics"), "Filter to This");
  LS_WAIT_UNTIL (self->scene->filtered != NULL)
    ;
  g_assert_cmpuint (ls_matches_count (self->scene->filtered), ==, 2);
  g_settings_set_boolean (self->settings, "hide-unmatched-lanes", TRUE);
  LS_WAIT_UNTIL (get_item (self, "Shadows") == NULL)
    ;
  g_assert_nonnull (get_item (self, "Frame"));
  ls_selection_set_filter (self->selection, "", NULL, NULL);
  LS_WAIT_UNTIL (get_item (self, "Shadows") != NULL)
    ;
  choose (self, 60, get_y (self, "Frame"), "Exclude This");
  LS_WAIT_UNTIL (get_item (self, "Frame") == NULL)
    ;
  g_assert_nonnull (get_item (self, "Shadows"));

  ls_driver_send ("key Escape Escape Return shift+F10");
  ls_driver_click_text (self->timeline, "Select Its Time");
  wait_for_range (self, 600, 900);
  ls_driver_send ("key ctrl+k ctrl+Right ctrl+Right m");
  g_assert_cmpuint (self->scene->notes->len, ==, 0);
  g_assert_cmpint (self->scene->selection.start_ns, ==, 600000);
}

static void
test_markers (Fixture *self, gconstpointer data)
{
  ls_driver_point (self->timeline, get_x (self, 600) + 2, get_y (self, "Shadows"));
  ls_driver_send ("key m");
  ls_driver_point (self->timeline, get_x (self, 200) - 2, get_y (self, "Physics"));
  ls_driver_send ("key m");
  ls_driver_drag (self->timeline, 1, get_x (self, 200) + 3, get_x (self, 600) - 3,
                  LS_LANES_TOP_PX - 10);
  wait_for_range (self, 200, 600);
  ls_driver_send ("key w w w w w w 2");
  g_assert_cmpint (
      ls_viewport_to_time (&self->scene->viewport, self->scene->viewport.width_px / 2 + 0.001), ==,
      200000);
  ls_driver_send ("key j");
  g_assert_cmpint (
      ls_viewport_to_time (&self->scene->viewport, self->scene->viewport.width_px / 2 + 0.001), ==,
      600000);
  ls_driver_send ("key m");
  g_assert_cmpuint (self->scene->notes->len, ==, 1);
  g_assert_cmpuint (ls_notes_get (self->scene->notes, 0)->number, ==, 2);
}

static GObject *
dup_controller (const Fixture *self, GType type)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (self->timeline));

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (G_OBJECT_TYPE (controller) == type)
        return g_steal_pointer (&controller);
    }
  g_assert_not_reached ();
}

/* Xvfb has no touchpad, so the gestures' signals stand in for it. */
static void
test_gestures_and_animation (Fixture *self, gconstpointer data)
{
  g_autoptr (GObject) pinch = dup_controller (self, GTK_TYPE_GESTURE_ZOOM);
  g_autoptr (GObject) scroll = dup_controller (self, GTK_TYPE_EVENT_CONTROLLER_SCROLL);
  const LsViewport *viewport = &self->scene->viewport;
  double whole_ns = viewport->span_ns;

  g_signal_emit_by_name (pinch, "scale-changed", 2.0);
  g_signal_emit_by_name (pinch, "scale-changed", 4.0);
  g_assert_cmpfloat (viewport->span_ns, ==, whole_ns / 4);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  g_signal_emit_by_name (scroll, "decelerate", -1e6, 10.0);
  g_assert_cmpint (viewport->start_ns, >, 0);
  LS_WAIT_UNTIL (viewport->start_ns == 0)
    ;
  ls_timeline_zoom (self->timeline, 2);
  ls_timeline_zoom (self->timeline, 2);
  g_assert_cmpfloat (viewport->span_ns, ==, whole_ns / 4);
  LS_WAIT_UNTIL (viewport->span_ns == whole_ns / 16)
    ;
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  ls_selection_zoom_to (self->selection, (LsRange){ 1000, 2000 });
  g_assert_cmpfloat_with_epsilon (viewport->span_ns, 1100, 1e-6);
}

static char *
dump_state (const Fixture *self)
{
  g_autoptr (GVariantDict) dict = g_variant_dict_new (NULL);
  g_autoptr (GVariant) state = NULL;

  ls_timeline_save (self->timeline, dict);
  state = g_variant_ref_sink (g_variant_dict_end (dict));
  return g_variant_print (state, FALSE);
}

static void
assert_state (const Fixture *self, const char *expected)
{
  g_autofree char *state = dump_state (self);

  g_assert_cmpstr (state, ==, expected);
}

static char *
change_view (Fixture *self)
{
  drag (self, get_x (self, 50), get_y (self, "Shadows"), get_x (self, 700), get_y (self, "Frame"));
  ls_driver_send ("key m w w Down Down p Down Down space Down Down h");
  ls_selection_set_filter (self->selection, "Physics", NULL, NULL);
  g_assert_true (get_item (self, "Shadows")->is_pinned);
  g_assert_cmpuint (ls_layout_count_hidden (self->scene->layout), ==, 1);
  return dump_state (self);
}

static void
reopen (Fixture *self, const char *path_to_append_to)
{
  ls_driver_close_window (self->window);
  if (path_to_append_to != NULL)
    {
      FILE *file = fopen (path_to_append_to, "r+");

      g_assert_true (file != NULL && fseek (file, 0, SEEK_END) == 0 && fputc ('\n', file) != EOF
                     && fclose (file) == 0);
    }
  self->window = ls_driver_open_window ();
  open_game (self);
}

static void
test_other_buttons_pan (Fixture *self, gconstpointer data)
{
  ls_driver_point (self->timeline, 700, 200);
  ls_driver_send ("key w w w");
  for (int button = GDK_BUTTON_MIDDLE; button <= GDK_BUTTON_SECONDARY; button++)
    {
      double x_px = get_x (self, 500);

      ls_driver_drag (self->timeline, button, 700, 660, 200);
      ls_driver_point (self->timeline, 500, 200);
      g_assert_cmpfloat_with_epsilon (get_x (self, 500), x_px - 40, 0.5);
      g_assert_null (ls_driver_find_type (self->timeline, GTK_TYPE_POPOVER));
    }
}

/* What GTK gets from the timeline must be the painter's pixels at @scale, not a stretched copy. */
static void
assert_is_sharp (const Fixture *self, int scale)
{
  GtkWidget *widget = GTK_WIDGET (self->timeline);
  g_autoptr (LsPainter) painter = ls_painter_new (pango_font_description_get_family (
      pango_context_get_font_description (gtk_widget_get_pango_context (widget))));
  cairo_surface_t *painted = ls_scene_create_surface (self->scene, scale);
  cairo_surface_t *shown = ls_scene_create_surface (self->scene, scale);
  gsize size = (gsize) cairo_image_surface_get_stride (shown)
               * (gsize) cairo_image_surface_get_height (shown);
  cairo_t *cr = cairo_create (shown);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;

  g_assert_cmpint (gtk_widget_get_scale_factor (widget), ==, scale);
  ls_painter_paint (painter, self->scene, painted, NULL);
  GTK_WIDGET_GET_CLASS (widget)->snapshot (widget, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  gsk_render_node_draw (node, cr);
  cairo_destroy (cr);
  g_assert_cmpmem (cairo_image_surface_get_data (shown), size,
                   cairo_image_surface_get_data (painted), size);
  cairo_surface_destroy (shown);
  cairo_surface_destroy (painted);
}

static void
test_scale_2 (Fixture *self, gconstpointer data)
{
  assert_is_sharp (self, 2);
  ls_driver_click (self->timeline, get_x (self, 750), get_y (self, "Shadows"));
  wait_for_event (self, "Shadows", 600);
}

static void
test_restoring (Fixture *self, gconstpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  g_autofree char *store = ls_view_store_dup_path (file);
  g_autofree char *first = dump_state (self);
  g_autofree char *changed = change_view (self);

  reopen (self, NULL);
  assert_state (self, first);
  g_assert_false (g_file_test (store, G_FILE_TEST_EXISTS));

  g_settings_set_boolean (self->settings, "restore-views", TRUE);
  g_free (change_view (self));
  reopen (self, NULL);
  assert_state (self, changed);
  g_assert_nonnull (ls_driver_find_text (self->window, "1 hidden"));
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.reset-view", NULL);
  assert_state (self, first);

  g_free (change_view (self));
  reopen (self, store);
  assert_state (self, first);
  g_free (change_view (self));
  reopen (self, self->path);
  assert_state (self, first);
}

static void
test_nonsense_state (Fixture *self, gconstpointer data)
{
  g_autoptr (GVariant) nonsense = g_variant_ref_sink (g_variant_new_parsed (
      "{'viewport': <(@x 0, 0.0, nan)>, 'layout': <'wrong'>, 'markers': <[(@x -5, @u 1), (5, 0)]>, "
      "'range': <(@x 1, @x 9)>, 'range-lanes': <[@y 1]>, 'filter': <'dur>'>, 'scroll': <-4>}"));
  g_autoptr (GVariantDict) dict = g_variant_dict_new (nonsense);
  g_autofree char *first = dump_state (self);

  ls_timeline_restore (self->timeline, dict);
  assert_state (self, first);
}

static void
test_store_is_bounded (void)
{
  g_autoptr (GVariant) view = g_variant_ref_sink (g_variant_new_parsed ("{'a': <1>}"));
  guint n_kept = 0;

  for (int is_reading = FALSE; is_reading <= TRUE; is_reading++)
    for (int i = 0; i < LS_VIEW_STORE_MAX_VIEWS + 5; i++)
      {
        g_autofree char *path = g_strdup_printf ("/captures/%d", i);
        g_autoptr (GFile) file = g_file_new_for_path (path);
        g_autoptr (GVariant) stored = ls_view_store_read (file, "stamp");

        n_kept += stored != NULL;
        g_assert_true (is_reading || ls_view_store_write (file, "stamp", view, NULL));
      }
  g_assert_cmpuint (n_kept, ==, LS_VIEW_STORE_MAX_VIEWS);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*test) (Fixture *, gconstpointer);
    const char *events;
  } tests[] = {
    { "/window/stepping", test_stepping },
    { "/window/several-links", test_several_links,
      "{'ph':'X','name':'copy_back','cat':'kernel','pid':0,'tid':7,'ts':1920,'dur':50,'args':{'"
      "correlation':1}}," },
    { "/window/frames-and-history", test_frames_and_history,
      "{'ph':'X','name':'Frame','pid':5,'tid':5,'ts':2000,'dur':500}," },
    { "/window/snapping", test_snapping },
    { "/window/range-over-lanes", test_range_over_lanes },
    { "/window/arranging", test_arranging },
    { "/window/finder", test_finder },
    { "/window/shortcuts-fit", test_shortcuts_fit },
    { "/window/keys-after-submenu", test_keys_after_submenu },
    { "/window/filtering", test_filtering },
    { "/window/markers", test_markers },
    { "/window/gestures-and-animation", test_gestures_and_animation },
    { "/window/other-buttons-pan", test_other_buttons_pan },
    { "/scale-2", test_scale_2 },
    { "/window/restoring", test_restoring },
    { "/window/nonsense-state", test_nonsense_state },
  };
  int status;

  /* On a real desktop, this would type into whatever has the focus. */
  if (g_getenv ("LANESCOPE_VIRTUAL_DISPLAY") == NULL)
    g_error ("Start this through tests/with-display.");
  /* Keeps accessible properties without a bus. */
  g_setenv ("GTK_A11Y", "test", TRUE);
  ls_test_init (&argc, &argv);
  ls_driver_start ();
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, tests[i].events, set_up, tests[i].test, tear_down);
  g_test_add_func ("/window/store-is-bounded", test_store_is_bounded);
  status = g_test_run ();
  ls_driver_stop ();
  return status;
}
