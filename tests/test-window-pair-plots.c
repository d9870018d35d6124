/* The Frames, Counters and System panes of a comparison, each alone in a window. */
#include "tests/frame-makers.h"
#include "tests/window-driver.h"
#include "widgets/compare/counter-difference-pane.h"
#include "widgets/compare/frame-difference-pane.h"
#include "widgets/compare/frame-plot-view.h"
#include "widgets/compare/system-difference-pane.h"

#define PLAIN_TRACE "[{'ph':'X','name':'x','ts':0,'dur':5}]"
#define COUNTER_TRACE                                                                              \
  "[{'ph':'C','name':'heap','ts':0,'args':{'value':1}},{'ph':'X','name':'x','ts':0,'dur':5}]"

typedef struct
{
  GtkWindow *window;
  LsSelection *selections[LS_N_SIDES];
} Fixture;

static Fixture
open_pane (GType type, const char *text_a, const char *text_b)
{
  g_autoptr (LsSurvey) a = ls_survey_new (ls_test_load (text_a));
  g_autoptr (LsSurvey) b = ls_survey_new (ls_test_load (text_b));
  g_autoptr (LsComparing) comparing = ls_comparing_new (a, b);
  GtkWindow *window = g_object_new (ADW_TYPE_WINDOW, "content", ls_pair_pane_new (type, comparing),
                                    "default-width", 1200, "default-height", 220, NULL);

  gtk_window_present (window);
  ls_driver_focus (window);
  return (Fixture){ window,
                    { ls_comparing_get_selection (comparing, LS_SIDE_A),
                      ls_comparing_get_selection (comparing, LS_SIDE_B) } };
}

static void
wait_for_text (const Fixture *self, const char *text)
{
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, text) != NULL)
    ;
}

static void
note_zoom (LsRange *noted, const LsRange *range)
{
  *noted = *range;
}

static gboolean
marks (LsFramePlotView *plot, const char *start)
{
  g_autofree char *label = ls_frame_plot_view_dup_label (plot);

  return label != NULL && g_str_has_prefix (label, start);
}

static void
test_frames (void)
{
  g_autofree char *a =
      ls_test_dup_frame_log ("game", (LsTestLogFrame){ 9, 1, 2 }, (LsTestLogFrame){ 0 });
  g_autofree char *b =
      ls_test_dup_frame_log ("game", (LsTestLogFrame){ 19, 1, 2 }, (LsTestLogFrame){ 0 });
  Fixture self = open_pane (LS_TYPE_FRAME_DIFFERENCE_PANE, a, b);
  LsRange zooms[LS_N_SIDES] = { 0 };
  LsFramePlotView *plot;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    g_signal_connect_swapped (self.selections[side], "zoom", G_CALLBACK (note_zoom), &zooms[side]);
  wait_for_text (&self, "+10.00 ms");
  plot = LS_FRAME_PLOT_VIEW (ls_driver_find_type (self.window, LS_TYPE_FRAME_PLOT_VIEW));
  ls_driver_click (plot, 200, LS_CHART_TOP_PX + 10);
  LS_WAIT_UNTIL (ls_range_length (zooms[LS_SIDE_B]) == 20000000)
    ;
  g_assert_true (marks (plot, "B #"));
  g_assert_cmpint (ls_range_length (zooms[LS_SIDE_A]), ==, 0);
  g_assert_cmpint (ls_range_length (ls_selection_get_range (self.selections[LS_SIDE_B])), ==, 0);

  ls_driver_send ("key Up Home Right Right Return");
  LS_WAIT_UNTIL (ls_range_length (zooms[LS_SIDE_A]) == 10000000)
    ;
  g_assert_true (marks (plot, "A #3 · 10.00 ms"));

  /* By time, A ends half way. */
  ls_driver_click_text (plot, "Time");
  ls_driver_point (plot, gtk_widget_get_width (GTK_WIDGET (plot)) - 40, 150);
  LS_WAIT_UNTIL (marks (plot, "B #"))
    ;
  gtk_window_destroy (self.window);
}

static void
test_counters (void)
{
  Fixture self = open_pane (LS_TYPE_COUNTER_DIFFERENCE_PANE, COUNTER_TRACE, COUNTER_TRACE);

  ls_driver_click_text (self.window, "heap");
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    LS_WAIT_UNTIL (ls_selection_get_details (self.selections[side]) != NULL)
      ;
  gtk_window_destroy (self.window);
}

static void
test_words (void)
{
  g_autofree char *log =
      ls_test_dup_frame_log ("game", (LsTestLogFrame){ 9, 1, 2 }, (LsTestLogFrame){ 0 });
  const struct
  {
    GType type;
    const char *a, *b, *text;
  } cases[] = {
    { LS_TYPE_FRAME_DIFFERENCE_PANE, PLAIN_TRACE, log, "A has no frames" },
    { LS_TYPE_COUNTER_DIFFERENCE_PANE, COUNTER_TRACE, PLAIN_TRACE, "B has no counters" },
    { LS_TYPE_SYSTEM_DIFFERENCE_PANE, PLAIN_TRACE, log, "Differs" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Fixture self = open_pane (cases[i].type, cases[i].a, cases[i].b);

      wait_for_text (&self, cases[i].text);
      gtk_window_destroy (self.window);
    }
}

int
main (int argc, char **argv)
{
  /* On a real desktop, this would type into whatever has the focus. */
  if (g_getenv ("LANESCOPE_VIRTUAL_DISPLAY") == NULL)
    g_error ("Start this through tests/with-display.");
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/pair-frames", test_frames);
  g_test_add_func ("/window/pair-counters", test_counters);
  g_test_add_func ("/window/pair-words", test_words);
  return ls_driver_run_tests ();
}
