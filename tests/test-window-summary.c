/* The Summary in the real window: that it comes first, follows the range and leads to its evidence.
 */
#include "tests/window-driver.h"
#include "widgets/panes/summary-pane.h"

static void
wait_for_text (gpointer root, const char *text)
{
  LS_WAIT_UNTIL (ls_driver_find_text (root, text) != NULL)
    ;
}

/* For 10 ms the GPU is full; then it waits for a slice whose name looks like markup. */
static char *
write_capture (void)
{
  g_autoptr (GString) text =
      g_string_new ("[{'ph':'X','name':'<b>load</b>','pid':9,'tid':9,'ts':10000,'dur':29000}");
  g_autoptr (GBytes) bytes = NULL;

  for (int i = 0; i < 110; i++)
    {
      int start_us = 100 * i + (i < 100 ? 0 : 30000);

      g_string_append_printf (text,
                              ",{'ph':'X','name':'cudaLaunchKernel','pid':9,'tid':9,'ts':%d,'dur':"
                              "2,'args':{'correlation':%d}},{'ph':'X','name':'blur','cat':'kernel',"
                              "'pid':0,'tid':7,'ts':%d,'dur':99,'args':{'correlation':%d}}",
                              start_us, i + 1, start_us + 3, i + 1);
    }
  bytes = ls_test_quote (g_string_append_c (text, ']')->str);
  return ls_test_write_file ("capture", bytes);
}

static void
test_summary (void)
{
  g_autofree char *path = write_capture ();
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, path);
  const LsScene *scene = ls_timeline_get_scene (ls_capture_view_get_timeline (view));

  wait_for_text (view, "Limited on the CPU’s side");
  wait_for_text (view, "“<b>load</b>”");
  wait_for_text (view, "not measured");
  ls_driver_click_text (view, "Show in Timeline");
  LS_WAIT_UNTIL (scene->highlighted != NULL)
    ;
  g_assert_true (ls_matches_has_event (scene->highlighted,
                                       ls_test_find_event (scene->capture, "<b>load</b>").id));
  g_assert_true (gtk_widget_has_focus (GTK_WIDGET (ls_capture_view_get_timeline (view))));
  ls_driver_click_text (ls_driver_find_type (view, LS_TYPE_SUMMARY_PANE), "Open GPU");
  LS_WAIT_UNTIL (ls_driver_get_row_name (view, 0) != NULL)
    ;
  ls_driver_click_text (view, "Summary");
  ls_selection_set_range (ls_capture_view_get_selection (view), (LsRange){ 0, 10000000 });
  wait_for_text (view, "GPU-bound: the GPU is busy");
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/summary", test_summary);
  return ls_driver_run_tests ();
}
