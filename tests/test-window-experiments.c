/* The diagnosis and the offers of experiments in the real window. */
#include "model/store/experiment-spans.h"
#include "tests/record/made-trials.h"
#include "tests/window-driver.h"
#include "widgets/panes/pane-deck.h"

static GtkWidget *
open_trials (LsWindow *window, const char *plan, LsSelection **selection)
{
  g_autoptr (GBytes) journal = make_trials (&(MadeProgram){ 5, .pixel_ms = 20 }, plan, 1);
  g_autofree char *path = ls_test_write_file ("journal", journal);
  LsCaptureView *view = ls_driver_open_capture (window, path);

  *selection = ls_capture_view_get_selection (view);
  return ls_driver_find_type (view, LS_TYPE_PANE_DECK);
}

/* With nothing being recorded, the button leads to the Record dialog. */
static void
assert_offers (LsWindow *window, GtkWidget *deck, const char *button, const char *choice)
{
  GtkWindow *dialog;

  ls_driver_click_text (deck, button);
  LS_WAIT_UNTIL ((dialog = ls_driver_find_dialog (window)) != NULL)
    ;
  LS_WAIT_UNTIL (ls_driver_find_text (dialog, choice) != NULL)
    ;
  gtk_window_destroy (dialog);
}

static void
test_pane (void)
{
  LsWindow *window = ls_driver_open_window ();
  LsSelection *selection;
  GtkWidget *deck =
      open_trials (window, "none tiny-scissor none no-vsync:swap-chain-made none", &selection);
  const LsCapture *capture = ls_selection_get_capture (selection);
  g_autoptr (GArray) spans =
      ls_experiment_spans_list (capture, ls_capture_find_experiment_lane (capture, NULL));
  LsRange range = g_array_index (spans, LsExperimentSpan, 0).range;

  ls_driver_click_text (deck, "Open Experiments");
  ls_driver_click_text (deck, "Saves 15.");
  LS_WAIT_UNTIL (ls_selection_get_range (selection).start_ns == range.start_ns)
    ;
  g_assert_cmpint (ls_selection_get_range (selection).end_ns, ==, range.end_ns);
  g_assert_nonnull (ls_driver_find_text (deck, "made its swap chain"));
  assert_offers (window, deck, "Restart with This Experiment", "No Vsync");
  ls_driver_close_window (window);
}

static void
test_card (void)
{
  LsWindow *window = ls_driver_open_window ();
  LsSelection *selection;
  GtkWidget *deck = open_trials (window, "none", &selection);

  assert_offers (window, deck, "Diagnose", "Diagnose");
  g_assert_null (ls_driver_find_text (deck, "Experiments"));
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/experiments-pane", test_pane);
  g_test_add_func ("/window/experiments-card", test_card);
  return ls_driver_run_tests ();
}
