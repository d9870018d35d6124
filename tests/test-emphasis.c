/* What matches change in the picture, when one short slice among very many is the match. */
#include "tests/support.h"
#include "widgets/paint/painter.h"

#define N_SLICES 40000
#define RARE_INDEX 23456
#define WIDTH_PX 600
#define HEIGHT_PX 200

static LsCapture *
load_haystack (void)
{
  g_autoptr (GString) trace = g_string_new ("[");

  for (int i = 0; i < N_SLICES; i++)
    g_string_append_printf (trace, "%s{'ph':'X','ts':%d,'dur':%d,'name':'%s'}", i > 0 ? "," : "",
                            i * 100, i == RARE_INDEX ? 1 : 90, i == RARE_INDEX ? "needle" : "hay");
  return ls_test_load (g_string_append (trace, "]")->str);
}

static LsMatches *
find (LsCapture *capture, const char *text)
{
  g_autoptr (LsFilter) filter = ls_filter_parse (text, NULL, NULL);
  g_autoptr (LsMatcher) matcher = ls_matcher_new (capture, filter);

  return ls_matches_find (capture, matcher, NULL);
}

static void
paint_line (const LsScene *scene, int y_px, LsColor *line)
{
  g_autoptr (LsPainter) painter = ls_painter_new (LS_DEFAULT_FONT_FAMILY);
  cairo_surface_t *surface = ls_scene_create_surface (scene, 1);

  ls_painter_paint (painter, scene, surface, NULL);
  cairo_surface_flush (surface);
  memcpy (line,
          cairo_image_surface_get_data (surface)
              + (gsize) y_px * (gsize) cairo_image_surface_get_stride (surface),
          WIDTH_PX * sizeof *line);
  cairo_surface_destroy (surface);
}

/* At @y_px, the scenes must differ in the columns within @reach_px of @x_px, and in no others. */
static void
assert_difference (const LsScene *a, const LsScene *b, int y_px, int x_px, int reach_px)
{
  LsColor lines[2][WIDTH_PX];

  paint_line (a, y_px, lines[0]);
  paint_line (b, y_px, lines[1]);
  for (int x = a->header_width_px; x < WIDTH_PX; x++)
    g_assert_cmpint (lines[0][x] != lines[1][x], ==, ABS (x - x_px) <= reach_px);
}

static void
test_needle (void)
{
  g_autoptr (LsCapture) capture = load_haystack ();
  g_autoptr (LsLayout) layout = ls_layout_new (capture, HEIGHT_PX);
  g_autofree LsActivity *activity = ls_activity_new (capture);
  g_autoptr (LsMatches) needle = find (capture, "needle");
  g_autoptr (LsMatches) nothing = find (capture, "nothing");
  LsScene plain = { .capture = capture,
                    .activity = activity,
                    .layout = layout,
                    .theme = ls_theme_get (FALSE),
                    .viewport = ls_viewport_make (capture->duration_ns, 1) };
  LsLocatedEvent own = ls_test_find_event (capture, "needle");
  LsScene dimmed;
  LsScene scene;
  LsBand band;
  int x_px;

  ls_scene_resize (&plain, WIDTH_PX, HEIGHT_PX);
  ls_layout_locate_row (layout, own.row, &band);
  band.y_px = ls_scene_to_y (&plain, band.y_px);
  x_px = (int) ls_scene_to_x (&plain, own.event.start_ns);

  scene = dimmed = plain;
  dimmed.filtered = nothing;
  scene.filtered = needle;
  assert_difference (&dimmed, &scene, band.y_px + band.height_px / 2, x_px, 0);
  assert_difference (&dimmed, &plain, band.y_px + band.height_px / 2, x_px, WIDTH_PX);

  scene = plain;
  dimmed = plain;
  dimmed.highlighted = nothing;
  scene.highlighted = needle;
  assert_difference (&dimmed, &plain, band.y_px + 2, x_px, WIDTH_PX);
  assert_difference (&dimmed, &scene, band.y_px + band.height_px - 2, x_px, 1);
  assert_difference (&dimmed, &scene, band.y_px + 2, x_px, 0);

  scene = plain;
  scene.found = needle;
  assert_difference (&plain, &scene, band.y_px + 2, x_px, 1);
  assert_difference (&plain, &scene, 1, x_px, 1); /* the overview */
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/emphasis/needle", test_needle);
  return g_test_run ();
}
