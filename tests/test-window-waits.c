/* The Waits pane in the real window. */
#include "tests/sched-writer.h"
#include "tests/window-driver.h"
#include "widgets/panes/pane-deck.h"
#include "widgets/table/table-view.h"

static char *
write_capture (void)
{
  static const LsTestThread game = { "game", 10, 10, 0 };
  static const LsTestThread worker = { "worker", 10, 11, 1 };
  GString *trace = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;

  ls_sched_run (trace, &worker, 0, 1, 'S');
  ls_sched_run (trace, &game, 0, 10, 'S');
  ls_sched_slice (trace, &game, "AskServer", 5, 60);
  ls_sched_run (trace, &game, 50, 100, 'S');
  bytes = g_string_free_to_bytes (trace);
  return ls_test_write_file ("capture", bytes);
}

static void
wait_for_first_row (LsCaptureView *view, const char *name)
{
  LS_WAIT_UNTIL (g_strcmp0 (ls_driver_get_row_name (view, 0), name) == 0)
    ;
}

static void
test_pane (void)
{
  g_autofree char *path = write_capture ();
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, path);
  LsSelection *selection = ls_capture_view_get_selection (view);
  LsTableView *table;

  ls_pane_deck_show (LS_PANE_DECK (ls_driver_find_type (view, LS_TYPE_PANE_DECK)), "waits");
  wait_for_first_row (view, "AskServer");
  /* A finding selects its row quietly, and a click on it must still show the wait. */
  table = LS_TABLE_VIEW (ls_driver_find_type (view, LS_TYPE_TABLE_VIEW));
  ls_table_view_select_row (table, 0);
  LS_WAIT_UNTIL (!ls_table_view_is_busy (table))
    ;
  g_assert_null (ls_selection_get_details (selection));
  ls_driver_click_text (table, "AskServer");
  LS_WAIT_UNTIL (ls_selection_get_details (selection) != NULL)
    ;
  g_assert_cmpint (ls_selection_get_details (selection)->own.event.start_ns, ==, 5000000);
  ls_driver_click_text (view, "Show idling (1)");
  wait_for_first_row (view, "call not recorded");
  ls_driver_click_text (view, "By Thread");
  wait_for_first_row (view, "game");
  ls_selection_set_filter (selection, "thread:worker", NULL, NULL);
  wait_for_first_row (view, "worker");
  ls_selection_set_filter (selection, "thread:nobody", NULL, NULL);
  LS_WAIT_UNTIL (ls_driver_find_text (view, "matches the filter") != NULL)
    ;
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/waits", test_pane);
  return ls_driver_run_tests ();
}
