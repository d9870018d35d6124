/* The painter and the layout, without a display. */
#include "tests/support.h"
#include "tests/trace-generator.h"
#include "widgets/paint/painter.h"

typedef struct
{
  LsCapture *capture;
  LsActivity *activity;
  LsLayout *layout;
  LsPainter *painter;
  LsScene scene;
  cairo_surface_t *surface;
  int scale;
} Picture;

static void
set_up (Picture *self, LsCapture *capture, int scale)
{
  *self = (Picture){ capture, ls_activity_new (capture), ls_layout_new (capture, 400),
                     ls_painter_new (LS_DEFAULT_FONT_FAMILY), .scale = scale };
  self->scene = (LsScene){ capture, self->activity, self->layout, ls_theme_get (scale > 1),
                           .viewport = ls_viewport_make (capture->duration_ns, 1) };
  ls_scene_resize (&self->scene, 900, 500);
  self->surface = ls_scene_create_surface (&self->scene, scale);
}

static void
clear_picture (Picture *self)
{
  cairo_surface_destroy (self->surface);
  ls_painter_free (self->painter);
  ls_layout_free (self->layout);
  g_free (self->activity);
  ls_capture_unref (self->capture);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, clear_picture)

static LsCapture *
load_small_game (void)
{
  return ls_load_path (g_test_get_filename (G_TEST_DIST, "data", "small-game.json", NULL), NULL,
                       NULL);
}

static void
paint (Picture *self)
{
  ls_painter_paint (self->painter, &self->scene, self->surface, NULL);
  g_assert_cmpint (cairo_surface_status (self->surface), ==, CAIRO_STATUS_SUCCESS);
}

static LsColor
get_pixel (const Picture *self, double x_px, double y_px)
{
  const LsColor *pixels = (gconstpointer) cairo_image_surface_get_data (self->surface);

  return pixels[(int) (y_px * self->scale) * (cairo_image_surface_get_stride (self->surface) / 4)
                + (int) (x_px * self->scale)]
         & 0xffffff;
}

static int
get_row_y (const Picture *self, const LsRow *row)
{
  LsBand band;

  g_assert_true (ls_layout_locate_row (self->layout, row, &band));
  return ls_scene_to_y (&self->scene, band.y_px);
}

static void
test_slice_edges (gconstpointer scale)
{
  g_auto (Picture) picture;
  LsLocatedEvent job;
  LsLocatedEvent found;
  LsColor fill;
  int y_px;

  set_up (&picture, load_small_game (), GPOINTER_TO_INT (scale));
  job = ls_test_find_event (picture.capture, "Shadows");
  fill = ls_theme_get_slice_colors (picture.scene.theme, "Shadows", LS_LABEL_GPU_JOB).fill;
  y_px = get_row_y (&picture, job.row) + 2;
  /* Ever closer to the slice's end, down to single nanoseconds. */
  for (gint64 reach_ns = 90000; reach_ns > 1; reach_ns /= 7)
    {
      double x_px;

      ls_viewport_fit (&picture.scene.viewport,
                       (LsRange){ job.event.end_ns - reach_ns, job.event.end_ns + reach_ns }, 0);
      paint (&picture);
      x_px = ls_scene_to_x (&picture.scene, job.event.end_ns);
      g_assert_cmphex (get_pixel (&picture, x_px - 3, y_px), ==, fill);
      g_assert_cmphex (get_pixel (&picture, x_px + 3, y_px), ==, picture.scene.theme->background);
      g_assert_true (ls_scene_find_event (&picture.scene, x_px - 3, y_px, &found));
      g_assert_cmpuint (found.id, ==, job.id);
    }
}

static guint
count_ink (const Picture *self, int y_px, int left_px, int right_px)
{
  guint count = 0;

  for (int x_px = left_px; x_px < right_px; x_px++)
    count += (get_pixel (self, x_px, y_px) & 0xff) < 0x70;
  return count;
}

static void
test_arrow_and_label (void)
{
  g_auto (Picture) picture;
  g_autoptr (LsDetails) details = NULL;
  LsLocatedEvent job;
  int left_px;
  int right_px;
  int y_px;

  set_up (&picture, load_small_game (), 1);
  job = ls_test_find_event (picture.capture, "Shadows");
  left_px = (int) ls_scene_to_x (
      &picture.scene, ls_test_find_event (picture.capture, "vkQueueSubmit").event.start_ns);
  right_px = (int) ls_scene_to_x (&picture.scene, job.event.start_ns);
  y_px = get_row_y (&picture, job.row);
  paint (&picture);
  g_assert_cmpuint (count_ink (&picture, y_px + LS_ROW_HEIGHT_PX / 2, right_px, right_px + 60), >,
                    3);
  g_assert_cmpuint (count_ink (&picture, y_px + 2 * LS_ROW_HEIGHT_PX, left_px, right_px), ==, 0);

  picture.scene.selected = details = ls_details_new (picture.capture, &job);
  paint (&picture);
  g_assert_cmpuint (count_ink (&picture, y_px + 2 * LS_ROW_HEIGHT_PX, left_px, right_px), >, 0);
}

/* Nothing in the lanes may spill over the ruler or out of the image, whatever the view. */
static void
test_random_views (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) text = ls_generate_trace_bytes (&(LsTraceShape){ 30000, 5, 50, 4 }, &truth);
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_auto (Picture) picture;

  set_up (&picture, ls_test_load_bytes (text), 1);
  for (int round = 0; round < 100; round++)
    {
      ls_layout_toggle (
          picture.layout,
          ls_layout_find (picture.layout,
                          g_rand_int_range (dice, 0, ls_layout_get_height (picture.layout))));
      ls_viewport_zoom (&picture.scene.viewport, g_rand_double_range (dice, 0.01, 3),
                        g_rand_double_range (dice, 0, 700));
      picture.scene.scroll_px = g_rand_int_range (dice, 0, ls_layout_get_height (picture.layout));
      paint (&picture);
      g_assert_cmphex (get_pixel (&picture, 500, LS_LANES_TOP_PX - 1), ==,
                       picture.scene.theme->border);
    }
}

static void
test_pinned_and_selected_lanes (void)
{
  g_auto (Picture) picture;
  g_autoptr (GBytes) lanes = NULL;
  const LsLayoutItem *item;
  LsLocatedEvent job;
  LsLocatedEvent found;
  double x_px;
  int y_px;

  set_up (&picture, load_small_game (), 1);
  job = ls_test_find_event (picture.capture, "Shadows");
  ls_layout_pin (picture.layout, job.row->lane, TRUE);
  item = ls_layout_find_lane (picture.layout, job.row->lane);
  picture.scene.selected_lanes = lanes =
      ls_layout_dup_lanes_between (picture.layout, item, item, 0);
  picture.scene.selection = (LsRange){ 910000, 990000 };
  x_px = ls_scene_to_x (&picture.scene, 750000);
  y_px = get_row_y (&picture, job.row) + 2;
  for (picture.scene.scroll_px = 0; picture.scene.scroll_px < 100; picture.scene.scroll_px += 9)
    {
      paint (&picture);
      g_assert_cmphex (
          get_pixel (&picture, x_px, y_px), ==,
          ls_theme_get_slice_colors (picture.scene.theme, "Shadows", LS_LABEL_GPU_JOB).fill);
      g_assert_true (ls_scene_find_event (&picture.scene, x_px, y_px, &found)
                     && found.id == job.id);
      g_assert_cmphex (get_pixel (&picture, ls_scene_to_x (&picture.scene, 930000), y_px), !=,
                       picture.scene.theme->background);
      g_assert_cmphex (
          get_pixel (&picture, ls_scene_to_x (&picture.scene, 930000), picture.scene.height_px - 1),
          ==, picture.scene.theme->background);
    }
}

static LsCapture *
load_deep_and_idle (void)
{
  g_autoptr (GString) text = g_string_new ("[");

  for (int depth = 0; depth < 60; depth++)
    g_string_append_printf (text, "{'ph':'X','name':'deep%d','tid':1,'ts':%d,'dur':%d},", depth,
                            depth, 1000 - 2 * depth);
  for (int tid = 2; tid < 7; tid++)
    g_string_append_printf (text, "{'ph':'X','name':'idle','tid':%d,'ts':0,'dur':1},", tid);
  return ls_test_load (text->str);
}

static void
test_first_screen (void)
{
  g_autoptr (LsCapture) capture = load_deep_and_idle ();
  g_autoptr (LsLayout) layout = ls_layout_new (capture, 400);
  const LsRow *hidden[] = { ls_test_find_event (capture, "deep0").row,
                            ls_test_find_event (capture, "idle").row };
  LsBand band;

  g_assert_cmpint (ls_layout_get_height (layout), <=, 400);
  g_assert_true (ls_layout_locate_row (layout, ls_test_find_event (capture, "deep59").row, &band));
  for (gsize i = 0; i < G_N_ELEMENTS (hidden); i++)
    {
      g_assert_false (ls_layout_locate_row (layout, hidden[i], &band));
      ls_layout_reveal_row (layout, hidden[i]);
      g_assert_true (ls_layout_locate_row (layout, hidden[i], &band));
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_data_func ("/paint/slice-edges", GINT_TO_POINTER (1), test_slice_edges);
  g_test_add_data_func ("/paint/slice-edges-dark-at-scale-2", GINT_TO_POINTER (2),
                        test_slice_edges);
  g_test_add_func ("/paint/arrow-and-label", test_arrow_and_label);
  g_test_add_func ("/paint/random-views", test_random_views);
  g_test_add_func ("/paint/first-screen", test_first_screen);
  g_test_add_func ("/paint/pinned-and-selected-lanes", test_pinned_and_selected_lanes);
  return g_test_run ();
}
