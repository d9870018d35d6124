/* A frame that RenderDoc captured: its picture, and the way to RenderDoc's window. */
#include <glib/gstdio.h>
#include <sys/stat.h>

#include "model/base/renderdoc.h"
#include "tests/window-stage.h"
#include "widgets/paint/painter.h"

#define PICTURE_COLOR 0x616263 /* "YWJj" */
#define ON_CARD_PX 40

static char *
write_text (const char *name, const char *text)
{
  g_autoptr (GBytes) bytes = ls_test_quote (text);

  return ls_test_write_file (name, bytes);
}

/* Returns the file to which it writes its arguments. */
static char *
install_viewer (void)
{
  g_autofree char *viewer =
      write_text ("qrenderdoc", "#!/bin/sh\nprintf %s: '$@' >'$0.part'; mv '$0.part' '$0.log'\n");
  g_autofree char *folder = g_path_get_dirname (viewer);
  g_autofree char *search = g_strconcat (folder, ":", g_getenv ("PATH"), NULL);

  g_chmod (viewer, S_IRWXU);
  g_setenv ("PATH", search, TRUE);
  return g_strconcat (viewer, ".log", NULL);
}

static void
assert_opens (const char *log, const char *path)
{
  g_autofree char *expected = g_strconcat (path, ":", NULL);
  g_autofree char *arguments = NULL;

  LS_WAIT_UNTIL (g_file_get_contents (log, &arguments, NULL, NULL))
    ;
  g_assert_cmpstr (arguments, ==, expected);
  g_unlink (log);
}

static LsColor
paint_pixel (const LsScene *scene, int x_px, int y_px, LsRewriteFunc rewrite)
{
  LsPainter *painter = ls_painter_new ("Sans");
  cairo_surface_t *surface = ls_scene_create_surface (scene, 1);
  LsColor color;

  ls_lettering_set_rewriter (ls_painter_get_lettering (painter), rewrite, NULL);
  ls_painter_paint (painter, scene, surface, NULL);
  color =
      ((const LsColor *) (cairo_image_surface_get_data (surface)
                          + (gsize) y_px * (gsize) cairo_image_surface_get_stride (surface)))[x_px];
  cairo_surface_destroy (surface);
  ls_painter_free (painter);
  return color & 0xffffff;
}

static const char *
keep_text (gpointer data, const char *text)
{
  return text;
}

/* The frame is far narrower than its picture, and the capture has been moved. */
static void
test_picture_and_link (void)
{
  g_autofree char *log = install_viewer ();
  g_autofree char *path = write_text (
      "game.json",
      "[{'ph':'X','name':'Work','pid':1,'tid':1,'ts':0,'dur':1000},"
      "{'ph':'b','name':'RenderDoc','cat':'RenderDoc','id':1,'pid':1,'tid':1,'ts':500,"
      "'args':{'rdc_file':'/gone/-a $(b).rdc','rdc_picture':'1x1:YWJj'}},"
      "{'ph':'e','name':'RenderDoc','cat':'RenderDoc','id':1,'pid':1,'tid':1,'ts':501}]");
  g_autofree char *beside = NULL;
  LsWindow *window = ls_driver_open_window ();
  LsTimeline *timeline = ls_capture_view_get_timeline (ls_driver_open_capture (window, path));
  const LsScene *scene = ls_timeline_get_scene (timeline);
  LsLocatedEvent frame = ls_test_find_event (scene->capture, "RenderDoc");
  const LsLayoutItem *item = ls_layout_find_lane (scene->layout, frame.row->lane);
  int x_px = (int) ls_scene_to_x (scene, frame.event.start_ns) + ON_CARD_PX;
  int y_px = ls_scene_to_y (scene, item->y_px + item->height_px / 2);

  g_assert_cmphex (paint_pixel (scene, x_px, y_px, NULL), ==, PICTURE_COLOR);
  g_assert_cmphex (paint_pixel (scene, x_px, y_px, keep_text), !=, PICTURE_COLOR);

  ls_driver_click (timeline, x_px, y_px);
  ls_driver_click_text (window, "Open in RenderDoc");
  g_assert_nonnull (ls_driver_find_type (window, GTK_TYPE_PICTURE));
  LS_WAIT_UNTIL (ls_driver_find_dialog (window) != NULL)
    ;
  g_assert_nonnull (ls_driver_find_text (ls_driver_find_dialog (window), "is missing"));
  gtk_window_destroy (ls_driver_find_dialog (window));

  beside = write_text ("-a $(b).rdc", "RDOC and more");
  gtk_widget_activate_action (GTK_WIDGET (timeline), "timeline.open-in-renderdoc", NULL);
  assert_opens (log, beside);
  ls_driver_close_window (window);
}

static void
assert_refused (const char *path, GIOErrorEnum code)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (ls_renderdoc_open (path, NULL, &error));
  g_assert_error (error, G_IO_ERROR, (int) code);
}

static void
test_only_captures_open (void)
{
  g_autofree char *search = g_strdup (g_getenv ("PATH"));
  g_autofree char *log = install_viewer ();
  g_autofree char *good = write_text ("good.rdc", "RDOC and more");
  g_autofree char *script = write_text ("script.py", "RDOC = 1");
  g_autofree char *other = write_text ("other.rdc", "#!/bin/sh");
  g_autofree char *pipe = ls_test_path ("pipe.rdc");

  g_assert_cmpint (mkfifo (pipe, S_IRWXU), ==, 0);
  assert_refused (script, G_IO_ERROR_INVALID_DATA);
  assert_refused (other, G_IO_ERROR_INVALID_DATA);
  assert_refused (pipe, G_IO_ERROR_INVALID_DATA);
  assert_refused ("--python=good.rdc", G_IO_ERROR_NOT_FOUND);
  g_assert_true (ls_renderdoc_open (good, NULL, NULL));
  assert_opens (log, good);
  g_setenv ("PATH", "/nowhere", TRUE);
  assert_refused (good, G_IO_ERROR_NOT_SUPPORTED);
  g_setenv ("PATH", search, TRUE);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/renderdoc-picture-and-link", test_picture_and_link);
  g_test_add_func ("/window/renderdoc-only-captures-open", test_only_captures_open);
  return ls_driver_run_tests ();
}
