/* The GPU pane in the real window, and how it works the timeline. */
#include "tests/window-driver.h"
#include "widgets/panes/pane-deck.h"

static const char trace[] = "[{'ph':'X','name':'cudaLaunchKernel','pid':9,'tid':1,'ts':0,'dur':10,'"
                            "args':{'correlation':1}},"
                            "{'ph':'X','name':'First','cat':'kernel','pid':0,'tid':7,'ts':10,'dur':"
                            "990,'args':{'correlation':1}},"
                            "{'ph':'X','name':'Load','pid':9,'tid':1,'ts':1000,'dur':2990},"
                            "{'ph':'X','name':'cudaLaunchKernel','pid':9,'tid':1,'ts':3990,'dur':"
                            "10,'args':{'correlation':2}},"
                            "{'ph':'X','name':'Second','cat':'kernel','pid':0,'tid':7,'ts':4000,'"
                            "dur':6000,'args':{'correlation':2}}]";

static void
test_gap_to_timeline (void)
{
  g_autoptr (GBytes) bytes = ls_test_quote (trace);
  g_autofree char *path = ls_test_write_file ("capture", bytes);
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, path);
  LsSelection *selection = ls_capture_view_get_selection (view);
  GtkWidget *deck = ls_driver_find_type (view, LS_TYPE_PANE_DECK);

  ls_pane_deck_show (LS_PANE_DECK (deck), "gpu");
  LS_WAIT_UNTIL (ls_driver_find_text (deck, "idles for 3.00 ms of 9.99 ms") != NULL)
    ;
  ls_driver_click_text (deck, "Gaps");
  LS_WAIT_UNTIL (g_strcmp0 (ls_driver_get_row_name (view, 0), "Load") == 0)
    ;
  ls_driver_click_text (deck, "Load");
  LS_WAIT_UNTIL (ls_selection_get_details (selection) != NULL)
    ;
  g_assert_cmpint (ls_selection_get_details (selection)->own.event.start_ns, ==, 4000000);
  ls_selection_set_range (selection, (LsRange){ 5000000, 6000000 });
  LS_WAIT_UNTIL (ls_driver_find_text (deck, "No GPU idles") != NULL)
    ;
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/gpu-gap-to-timeline", test_gap_to_timeline);
  return ls_driver_run_tests ();
}
