/* Copy Image and the Share window. */
#include "tests/window-driver.h"
#include "widgets/flame/flame-graph.h"
#include "widgets/paint/theme.h"
#include "widgets/share/share-window.h"

static void
take_stream (GObject *clipboard, GAsyncResult *result, gpointer stream)
{
  *(GInputStream **) stream =
      gdk_clipboard_read_finish (GDK_CLIPBOARD (clipboard), result, NULL, NULL);
}

static void
note_done (GObject *source, GAsyncResult *result, gpointer is_done)
{
  *(gboolean *) is_done =
      g_output_stream_splice_finish (G_OUTPUT_STREAM (source), result, NULL) > 0;
}

/* As another program would get it. */
static GBytes *
paste (gpointer widget, const char *type)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (widget);
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  gboolean is_done = FALSE;

  LS_WAIT_UNTIL (
      gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard), type))
    ;
  gdk_clipboard_read_async (clipboard, (const char *[]){ type, NULL }, G_PRIORITY_DEFAULT, NULL,
                            take_stream, (gpointer) &stream);
  LS_WAIT_UNTIL (stream != NULL)
    ;
  g_output_stream_splice_async (memory, stream, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
                                G_PRIORITY_DEFAULT, NULL, note_done, &is_done);
  LS_WAIT_UNTIL (is_done)
    ;
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

static GdkTexture *
paste_image (gpointer widget)
{
  g_autoptr (GBytes) png = paste (widget, "image/png");

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), "");
  return gdk_texture_new_from_bytes (png, NULL);
}

/* The most pixels of @color in any row. */
static int
measure_color (GdkTexture *texture, LsColor color)
{
  gsize width = (gsize) gdk_texture_get_width (texture);
  gsize height = (gsize) gdk_texture_get_height (texture);
  g_autofree guint32 *pixels = g_new (guint32, width * height);
  int most = 0;

  gdk_texture_download (texture, (guchar *) pixels, width * sizeof *pixels);
  for (gsize y = 0; y < height; y++)
    {
      int count = 0;

      for (gsize x = 0; x < width; x++)
        count += (pixels[y * width + x] & 0xffffff) == color;
      most = MAX (most, count);
    }
  return most;
}

static LsCaptureView *
open_capture (LsWindow *window)
{
  g_autoptr (GBytes) bytes =
      ls_test_quote ("[{'ph':'X','name':'load "
                     "/home/alice/"
                     "a','tid':1,'ts':0,'dur':300},{'ph':'X','name':'draw','tid':1,'ts':300,'dur':"
                     "100},{'ph':'X','name':'mix','tid':2,'ts':0,'dur':400}]");
  g_autofree char *path = ls_test_write_file ("capture.json", bytes);

  return ls_driver_open_capture (window, path);
}

static LsColor
get_fill (const char *name, gboolean is_dark)
{
  return ls_theme_get_slice_colors (ls_theme_get (is_dark), name, LS_LABEL_SLICE).fill;
}

static void
test_copy_image (void)
{
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = open_capture (window);
  const LsScene *scene = ls_timeline_get_scene (ls_capture_view_get_timeline (view));
  g_autoptr (GdkTexture) whole = NULL;
  g_autoptr (GdkTexture) zoomed = NULL;

  ls_driver_send ("key ctrl+shift+c");
  whole = paste_image (window);
  g_assert_cmpint (gdk_texture_get_width (whole), ==, 800);
  g_assert_cmpfloat_with_epsilon (4.0 * measure_color (whole, get_fill ("draw", FALSE)),
                                  measure_color (whole, get_fill ("mix", FALSE)), 8);
  LS_WAIT_UNTIL (ls_driver_find_text (window, "(alice)") != NULL)
    ;
  ls_selection_zoom_to (ls_capture_view_get_selection (view), (LsRange){ 320000, 340000 });
  LS_WAIT_UNTIL (scene->viewport.span_ns < 40000)
    ;
  ls_driver_send ("key ctrl+shift+c");
  zoomed = paste_image (window);
  g_assert_cmpint (measure_color (zoomed, get_fill ("draw", FALSE)), >, 550);
  ls_driver_close_window (window);
}

static GdkTexture *
copy_preview (GtkWindow *dialog)
{
  GtkWidget *button =
      gtk_widget_get_ancestor (ls_driver_find_text (dialog, "Copy Image"), GTK_TYPE_BUTTON);

  LS_WAIT_UNTIL (gtk_widget_is_sensitive (button))
    ;
  ls_driver_click_text (dialog, "Copy Image");
  return paste_image (dialog);
}

static void
test_share_window (void)
{
  LsWindow *window = ls_driver_open_window ();
  GtkWindow *dialog = NULL;
  g_autoptr (GdkTexture) large = NULL;
  g_autoptr (GdkTexture) without = NULL;

  open_capture (window);
  ls_driver_send ("key ctrl+shift+e");
  LS_WAIT_UNTIL ((dialog = ls_driver_find_dialog (window)) != NULL
                 && ls_driver_find_text (dialog, "(alice)") != NULL)
    ;
  ls_driver_focus (dialog);
  ls_driver_click_text (dialog, "Full HD");
  ls_driver_click_text (dialog, "Dark");
  large = copy_preview (dialog);
  g_assert_cmpint (gdk_texture_get_width (large), ==, 1920);
  g_assert_cmpint (gdk_texture_get_height (large), ==, 1080);
  g_assert_cmpint (measure_color (large, get_fill ("mix", TRUE)), >, 1500);

  ls_driver_click_text (dialog, "Chosen");
  ls_driver_click_text (dialog, "Thread 2");
  ls_driver_send ("key Escape");
  without = copy_preview (dialog);
  g_assert_cmpint (measure_color (without, get_fill ("mix", TRUE)), ==, 0);
  g_assert_cmpint (measure_color (without, get_fill ("draw", TRUE)), >, 300);
  gtk_window_destroy (dialog);
  ls_driver_close_window (window);
}

/* The picture has the graph as it is zoomed, where "draw" fills the width. */
static void
test_pane_as_shown (void)
{
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = open_capture (window);
  g_autoptr (GdkTexture) image = NULL;
  LsFlameGraph *graph = NULL;
  LsCallTree *tree = NULL;

  ls_pane_deck_show (ls_capture_view_get_deck (view), "flame-graph");
  LS_WAIT_UNTIL ((graph = LS_FLAME_GRAPH (ls_driver_find_type (view, LS_TYPE_FLAME_GRAPH))) != NULL
                 && (tree = ls_flame_graph_get_tree (graph)) != NULL)
    ;
  ls_flame_graph_zoom_to (graph, tree->n_nodes - 1);
  LS_WAIT_UNTIL (ls_flame_graph_get_flame (graph)->span <= 100000)
    ;
  ls_driver_send ("key ctrl+shift+c");
  image = paste_image (window);
  g_assert_cmpint (measure_color (image, get_fill ("draw", FALSE)), >, 750);
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/copy-image", test_copy_image);
  g_test_add_func ("/window/pane-as-shown", test_pane_as_shown);
  g_test_add_func ("/window/share", test_share_window);
  return ls_driver_run_tests ();
}
