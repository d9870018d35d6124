/* The Draws pane in the real window, and how it works the timeline. */
#include "tests/record/draws/scene.h"
#include "tests/window-driver.h"
#include "widgets/panes/pane-deck.h"

static GtkWidget *
open_pane (LsWindow *window, const LsDrawScene *scene)
{
  g_autofree char *path = ls_draw_scene_save (scene);
  GtkWidget *deck = ls_driver_find_type (ls_driver_open_capture (window, path), LS_TYPE_PANE_DECK);

  ls_pane_deck_show (LS_PANE_DECK (deck), "draws");
  return deck;
}

static void
wait_for_text (GtkWidget *deck, const char *text)
{
  LS_WAIT_UNTIL (ls_driver_find_text (deck, text) != NULL)
    ;
}

static void
test_row_to_timeline (void)
{
  LsWindow *window = ls_driver_open_window ();
  GtkWidget *deck = open_pane (window, &ls_draw_scene_usual);
  LsSelection *selection = ls_capture_view_get_selection (ls_driver_wait_for_view (window));
  const LsLocatedEvent *draw;

  wait_for_text (deck, "14 draws in 2 detailed frames");
  ls_driver_click_text (deck, "vkCmdDraw #5, frame 10");
  wait_for_text (deck, "Fragment: Registers");
  g_assert_nonnull (strstr (ls_selection_get_expression (selection, LS_MATCHES_HIGHLIGHTED),
                            "arg.frame=10 arg.number=5"));
  ls_driver_send ("key Return");
  wait_for_text (deck, "Launched by");
  draw = &ls_selection_get_details (selection)->own;
  g_assert_cmpint (draw->event.end_ns - draw->event.start_ns, ==, 7000 * US);

  ls_pane_deck_show_evidence (
      LS_PANE_DECK (deck), "costly-shader",
      &(LsPointer){ .has_event = TRUE, .event = draw->id, .pane = "draws" });
  LS_WAIT_UNTIL (g_strcmp0 (ls_driver_get_row_name (deck, 0), "Water") == 0)
    ;
  wait_for_text (deck, "Fragment: Spills");
  ls_selection_set_filter (selection, "cat:dispatch", NULL, NULL);
  wait_for_text (deck, "2 draws in 2 detailed frames");
  ls_selection_set_range (selection, (LsRange){ 0, 1000 * US });
  wait_for_text (deck, "No detailed frame is in the selected range");
  ls_driver_close_window (window);
}

static void
test_no_detail (void)
{
  LsWindow *window = ls_driver_open_window ();

  wait_for_text (open_pane (window, &(LsDrawScene){ { 1, 1, 1 }, .lacks_detail = TRUE }),
                 "Press “Detail Frames”");
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/draw-to-timeline", test_row_to_timeline);
  g_test_add_func ("/window/draws-without-detail", test_no_detail);
  return ls_driver_run_tests ();
}
