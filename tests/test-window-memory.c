/* The address space in the Memory pane of the real window. */
#include "model/analysis/memory/address-tables.h"
#include "tests/record/memory/made-maps.h"
#include "tests/window-driver.h"
#include "widgets/panes/address-chart-view.h"
#include "widgets/panes/pane-deck.h"

#define MS G_GINT64_CONSTANT (1000000)

static void
wait_for_region (LsCaptureView *view, const char *name)
{
  LS_WAIT_UNTIL (g_strcmp0 (ls_driver_get_row_name (view, 0), name) == 0)
    ;
}

static void
wait_for_map (LsSelection *selection, gint64 start_ns)
{
  LS_WAIT_UNTIL (ls_selection_get_details (selection) != NULL
                 && ls_selection_get_details (selection)->own.event.start_ns == start_ns)
    ;
}

static void
test_address_space (void)
{
  g_autoptr (GBytes) journal = make_growing_journal ();
  g_autofree char *path = ls_test_write_file ("journal", journal);
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, path);
  LsSelection *selection = ls_capture_view_get_selection (view);
  GtkWidget *deck = ls_driver_find_type (view, LS_TYPE_PANE_DECK);
  GtkWidget *chart;

  LS_WAIT_UNTIL (ls_driver_find_text (view, "is running out of address space") != NULL)
    ;
  ls_pane_deck_show (LS_PANE_DECK (deck), "memory");
  wait_for_region (view, "level.pak");
  g_assert_nonnull (ls_driver_find_text (view, "900 MiB mapped of 1000 MiB"));

  ls_driver_click_text (deck, "level.pak");
  ls_driver_send ("key Return");
  wait_for_map (selection, 200 * MS);
  ls_pane_deck_show (LS_PANE_DECK (deck), "memory");
  wait_for_region (view, "level.pak");
  chart = ls_driver_find_type (deck, LS_TYPE_ADDRESS_CHART_VIEW);
  ls_driver_click (chart, LS_CHART_LEFT_PX + 5, LS_CHART_TOP_PX + 5);
  wait_for_map (selection, 0);

  /* Here the other process is the larger. */
  ls_selection_set_range (selection, (LsRange){ 310 * MS, 390 * MS });
  ls_pane_deck_show (LS_PANE_DECK (deck), "memory");
  wait_for_region (view, "helper.pak");
  g_assert_cmpint (ls_table_get_space_history (ls_chart_widget_get_table (LS_CHART_WIDGET (chart)))
                       ->range.start_ns,
                   ==, 310 * MS);

  /* A finding chooses its process. */
  ls_pane_deck_show_evidence (
      LS_PANE_DECK (deck), "address-space-full",
      &(LsPointer){ .has_event = TRUE,
                    .event =
                        ls_test_find_event (ls_selection_get_capture (selection), "Memory map").id,
                    .pane = "memory" });
  wait_for_region (view, "credits.pak");
  g_assert_true (ls_selection_set_filter (selection, "name:nothing", NULL, NULL));
  LS_WAIT_UNTIL (ls_driver_find_text (deck, "Nothing of this kind") != NULL)
    ;
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/address-space", test_address_space);
  return ls_driver_run_tests ();
}
