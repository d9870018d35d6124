/* Pictures to post. */
#include "tests/support.h"
#include "tests/trace-generator.h"
#include "widgets/paint/image.h"
#include "widgets/paint/painter.h"

#define HOSTILE "<b>&]]>|[img]\\u001b[31m\\u202e שלום 描画"

static LsCapture *
load_game (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) bytes = ls_generate_trace_bytes (&(LsTraceShape){ 6000, 3, 40, 5 }, &truth);

  return ls_test_load_bytes (bytes);
}

static LsPicture *
new_picture (const LsCapture *capture, const LsCapture *other)
{
  LsScene scenes[] = { ls_scene_make_still (capture, LS_RANGE_ALL),
                       ls_scene_make_still (other ? other : capture, LS_RANGE_ALL) };
  LsProfileOptions profile = { 0 };
  LsPictureSubject a = { "a", ls_scope_of_range (capture, LS_RANGE_ALL), .profile = &profile,
                         .scene = &scenes[0] };
  LsPictureSubject b = { "b", ls_scope_of_range (other, LS_RANGE_ALL), .profile = &profile,
                         .scene = &scenes[1] };

  return ls_picture_new (&a, other ? &b : NULL);
}

static LsPrint *
render (LsPicture *picture, LsPictureOptions options)
{
  g_autoptr (GError) error = NULL;
  LsPrint *print = ls_picture_render (picture, &options, NULL, &error);

  g_assert_no_error (error);
  return print;
}

static guint32
read_png_side (const LsPrint *print, gsize index)
{
  const guint8 *side = (const guint8 *) g_bytes_get_data (print->file, NULL) + 16 + 4 * index;

  return (guint32) side[2] << 8 | side[3];
}

/* Shapes against the plain pixels. Blending on two kinds of target may round differently. */
static void
test_tracing (void)
{
  g_autoptr (LsCapture) capture = load_game ();
  g_autofree LsActivity *activity = ls_activity_new (capture);
  g_autoptr (LsLayout) layout = ls_layout_new (capture, 900);
  g_autoptr (LsPainter) painter = ls_painter_new (LS_DEFAULT_FONT_FAMILY);
  LsScene scene = ls_scene_make_still (capture, (LsRange){ 1000, capture->duration_ns / 3 });

  scene.activity = activity;
  scene.layout = layout;
  scene.theme = ls_theme_get (FALSE);
  scene.selection = (LsRange){ 5000, capture->duration_ns / 9 };
  ls_scene_resize (&scene, 700, 1000);
  for (int scale = 1; scale <= 2; scale++)
    {
      cairo_surface_t *surfaces[] = { ls_scene_create_surface (&scene, scale),
                                      ls_scene_create_surface (&scene, scale),
                                      ls_scene_create_surface (&scene, scale) };
      const guint32 *plain = (gconstpointer) cairo_image_surface_get_data (surfaces[0]);
      const guint32 *traced = (gconstpointer) cairo_image_surface_get_data (surfaces[1]);
      cairo_t *cr = cairo_create (surfaces[1]);

      ls_painter_paint (painter, &scene, surfaces[0], NULL);
      ls_painter_trace (painter, &scene, surfaces[2], cr);
      cairo_destroy (cr);
      for (int i = 0; i < scene.width_px * scene.height_px * scale * scale; i++)
        g_assert_cmphex (traced[i] & 0xffffff, ==, plain[i] & 0xffffff);
      for (gsize i = 0; i < G_N_ELEMENTS (surfaces); i++)
        cairo_surface_destroy (surfaces[i]);
    }
}

static void
check_panes (LsPicture *picture)
{
  g_autoptr (GHashTable) files =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (LsPrint) bare =
      render (picture, (LsPictureOptions){ 800, 0, 1, .has_timeline = TRUE });

  for (const LsExhibitKind *kind = ls_exhibit_list_kinds (ls_picture_is_pair (picture));
       kind->id != NULL; kind++)
    {
      g_autoptr (LsPrint) both =
          render (picture, (LsPictureOptions){ 800, 0, 1, .has_timeline = TRUE, .pane = kind->id });
      g_autoptr (LsPrint) small = render (
          picture, (LsPictureOptions){ 200, 300, 2, .has_timeline = TRUE, .pane = kind->id });

      g_assert_cmpint (both->height_px, >, bare->height_px);
      g_assert_cmpuint (read_png_side (both, 1), ==, (guint) both->height_px);
      g_assert_cmpuint (read_png_side (small, 0), ==, 400);
      g_assert_cmpuint (read_png_side (small, 1), ==, 600);
      g_assert_true (g_hash_table_add (files, g_bytes_ref (both->file)));
    }
}

static void
test_panes (void)
{
  g_autoptr (LsCapture) capture = load_game ();
  g_autoptr (LsCapture) stacks = ls_test_load ("main;draw 3\n");
  g_autoptr (LsPicture) one = new_picture (capture, NULL);
  g_autoptr (LsPicture) pair = new_picture (capture, capture);
  g_autoptr (LsPicture) unlike = new_picture (capture, stacks);

  check_panes (one);
  check_panes (pair);
  check_panes (unlike);
}

static void
test_chosen_lanes (void)
{
  g_autoptr (LsCapture) capture = load_game ();
  g_autoptr (LsPicture) picture = new_picture (capture, NULL);
  guint8 *is_chosen = g_new0 (guint8, capture->lanes->len);
  g_autoptr (GBytes) lanes = g_bytes_new_take (is_chosen, capture->lanes->len);
  g_autoptr (LsLayout) layout = ls_layout_new (capture, 400);
  g_autoptr (LsPrint) all = render (picture, (LsPictureOptions){ 800, 0, 1, .has_timeline = TRUE });
  g_autoptr (LsPrint) one = NULL;

  is_chosen[1] = TRUE;
  ls_layout_show_only (layout, lanes);
  for (guint i = 0; i < capture->lanes->len; i++)
    g_assert_cmpint (ls_layout_find_lane (layout, ls_capture_get_lane (capture, i)) != NULL, ==,
                     i == 1);
  one = render (picture, (LsPictureOptions){ 800, 0, 1, .has_timeline = TRUE, .lanes = { lanes } });
  g_assert_cmpint (one->height_px, <, all->height_px);
}

static LsPrint *
render_named (const char *name, LsPictureOptions options)
{
  g_autofree char *text = g_strdup_printf ("[{'ph':'M','name':'thread_name','args':{'name':'%s'}},{"
                                           "'ph':'X','name':'%s','ts':0,'dur':9}]",
                                           name, name);
  g_autoptr (LsCapture) capture = ls_test_load (text);
  g_autoptr (LsPicture) picture = new_picture (capture, NULL);

  return render (picture, options);
}

/* Were a name drawn anywhere, the pictures of two users would differ. A name's colour comes from
 * all of it, so only the pane is compared. */
static void
test_anonymizing (void)
{
  for (gboolean anonymizes = FALSE; anonymizes <= TRUE; anonymizes++)
    {
      LsPictureOptions options = { 800, 0, 1, .anonymizes = anonymizes, .pane = "hotspots" };
      g_autoptr (LsPrint) alice = render_named ("open /home/alice/a.png", options);
      g_autoptr (LsPrint) bruno = render_named ("open /home/bruno/a.png", options);

      g_assert_cmpint (g_bytes_equal (alice->file, bruno->file), ==, anonymizes);
      g_assert_cmpint (alice->removed != NULL && strstr (alice->removed, "alice") != NULL, ==,
                       anonymizes);
    }
}

static void
test_svg (void)
{
  g_autoptr (LsPrint) print =
      render_named (HOSTILE, (LsPictureOptions){ 800, 0, 1, .is_svg = TRUE, .has_timeline = TRUE,
                                                 .pane = "hotspots" });
  g_autoptr (GMarkupParseContext) parser =
      g_markup_parse_context_new (&(GMarkupParser){ 0 }, 0, NULL, NULL);
  g_autofree char *text =
      g_strndup (g_bytes_get_data (print->file, NULL), g_bytes_get_size (print->file));

  g_assert_true (g_markup_parse_context_parse (parser, text, -1, NULL)
                 && g_markup_parse_context_end_parse (parser, NULL));
  g_assert_nonnull (strstr (text, "width=\"800"));
  g_assert_null (strstr (text, "<b>"));
  g_assert_null (strstr (text, "<image"));
}

static void
test_failures (void)
{
  g_autoptr (LsCapture) capture = load_game ();
  g_autofree char *path = ls_test_path ("picture.png");
  g_autoptr (GError) size_error = NULL;
  g_autoptr (GError) disk_error = NULL;

  g_assert_false (ls_image_save_png (
      capture, &(LsImageOptions){ 99999, 400, .range = LS_RANGE_ALL }, path, &size_error));
  g_assert_nonnull (strstr (size_error->message, "16384"));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  g_assert_false (ls_image_save_png (capture, &(LsImageOptions){ 400, 400, .range = LS_RANGE_ALL },
                                     "/dev/full", &disk_error));
  g_assert_nonnull (strstr (disk_error->message, "space"));
  g_assert_true (ls_image_save_png (capture, &(LsImageOptions){ 200, 100, .range = LS_RANGE_ALL },
                                    path, NULL));
}

/* The demo's capped frames are under 4 pixels wide here. */
static void
test_narrow_frames (void)
{
  const LsTheme *theme = ls_theme_get (FALSE);
  LsColor capped = ls_theme_get_bound_color (theme, LS_BOUND_CAPPED);
  LsColor shown =
      ls_color_blend (ls_color_blend (theme->background, capped, 105), capped, LS_OPAQUE / 2);
  g_autoptr (LsCapture) capture = ls_load_path (
      g_test_get_filename (G_TEST_DIST, "..", "resources", "demo.lanes", NULL), NULL, NULL);
  g_autofree char *path = ls_test_path ("demo.png");
  cairo_surface_t *image;
  const LsColor *pixels;
  guint count = 0;

  g_assert_true (
      ls_image_save_png (capture, &(LsImageOptions){ 640, 480, FALSE, LS_RANGE_ALL }, path, NULL));
  image = cairo_image_surface_create_from_png (path);
  pixels = (const LsColor *) (gpointer) cairo_image_surface_get_data (image);
  for (guint i = 0; i < 640 * 480; i++)
    count += (pixels[i] & 0xffffff) == shown;
  cairo_surface_destroy (image);
  g_assert_cmpuint (count, >, 4000);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/picture/tracing", test_tracing);
  g_test_add_func ("/picture/panes", test_panes);
  g_test_add_func ("/picture/chosen-lanes", test_chosen_lanes);
  g_test_add_func ("/picture/anonymizing", test_anonymizing);
  g_test_add_func ("/picture/svg", test_svg);
  g_test_add_func ("/picture/failures", test_failures);
  g_test_add_func ("/picture/narrow-frames", test_narrow_frames);
  return g_test_run ();
}
