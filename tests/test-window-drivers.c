/* The Drivers and Memory panes in the real window. */
#include "tests/window-driver.h"
#include "widgets/panes/pane-deck.h"

static const char samples[] = "game 7 1.0: 1000 cycles:\n\t1 [unknown] (/lib/iris_dri.so)\n\t2 "
                              "glDrawArrays (/lib/libGL.so.1)\n"
                              "\t3 draw (/bin/game)\n\n"
                              "game 7 1.1: 50 page-faults:\n\t4 grow (/bin/game)\n\n"
                              "game 7 1.2: 1000 cycles:\n\t3 draw (/bin/game)\n\n";

static const char counter[] = "[{'ph':'C','name':'Heap','ts':0,'args':{'bytes':1}},"
                              "{'ph':'C','name':'Heap','ts':9,'args':{'bytes':7}}]";

static const struct PaneCase
{
  const char *path, *text, *pane, *row;
} cases[] = {
  { "/window/drivers", samples, "drivers", "iris_dri.so" },
  { "/window/memory-functions", samples, "memory", "grow" },
  { "/window/memory-regions", counter, "memory", "Heap" },
};

static void
test_pane (gconstpointer data)
{
  const struct PaneCase *c = data;
  g_autoptr (GBytes) bytes = ls_test_quote (c->text);
  g_autofree char *path = ls_test_write_file ("capture", bytes);
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, path);
  LsSelection *selection = ls_capture_view_get_selection (view);
  GtkWidget *deck = ls_driver_find_type (view, LS_TYPE_PANE_DECK);

  ls_pane_deck_show (LS_PANE_DECK (deck), c->pane);
  LS_WAIT_UNTIL (ls_driver_get_row_name (view, 0) != NULL
                 && g_str_has_prefix (ls_driver_get_row_name (view, 0), c->row))
    ;
  ls_driver_click_text (deck, c->row);
  ls_driver_send ("key Return");
  LS_WAIT_UNTIL (ls_selection_get_details (selection) != NULL)
    ;
  if (c->text == samples)
    {
      g_assert_nonnull (
          g_strrstr (ls_selection_get_expression (selection, LS_MATCHES_HIGHLIGHTED), c->row));
      g_assert_true (ls_selection_set_filter (selection, "absent", NULL, NULL));
      LS_WAIT_UNTIL (ls_driver_get_row_name (view, 0) == NULL)
        ;
    }
  ls_driver_close_window (window);
}

/* The caption changes in the same frame in which the table gets more rows. */
static void
test_expanding (void)
{
  g_autoptr (GBytes) bytes = ls_test_quote (samples);
  g_autofree char *path = ls_test_write_file ("capture", bytes);
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, path);
  GtkWidget *deck = ls_driver_find_type (view, LS_TYPE_PANE_DECK);

  ls_pane_deck_show (LS_PANE_DECK (deck), "drivers");
  LS_WAIT_UNTIL (g_strcmp0 (ls_driver_get_row_name (view, 0), "iris_dri.so") == 0)
    ;
  ls_driver_click_text (deck, "iris_dri.so");
  ls_driver_send ("key asterisk");
  LS_WAIT_UNTIL (g_strcmp0 (ls_driver_get_row_name (view, 2), "draw") == 0)
    ;
  ls_driver_click_text (deck, "glDrawArrays");
  LS_WAIT_UNTIL (strstr (ls_selection_get_expression (ls_capture_view_get_selection (view),
                                                      LS_MATCHES_HIGHLIGHTED),
                         "glDrawArrays")
                 != NULL)
    ;
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_pane);
  g_test_add_func ("/window/drivers-expanding", test_expanding);
  return ls_driver_run_tests ();
}
