/* The differential flame graph, alone in a window. */
#include "tests/window-driver.h"
#include "widgets/compare/flame-difference-pane.h"
#include "widgets/flame/flame-graph.h"

static const char *const traces[LS_N_SIDES] = {
  "[{'ph':'X','name':'Run "
  "0x7f001000','tid':1,'ts':0,'dur':1000},{'ph':'X','name':'Shade','tid':1,'ts':10,'dur':400},"
  "{'ph':'X','name':'Old','tid':1,'ts':500,'dur':200}]",
  "[{'ph':'X','name':'Run "
  "0x7f559000','tid':8,'ts':0,'dur':1200},{'ph':'X','name':'Shade','tid':8,'ts':10,'dur':600}]",
};

typedef struct
{
  GtkWindow *window;
  LsComparing *comparing;
  LsPane *pane;
  LsFlameGraph *graph;
  const LsFlame *flame;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  g_autoptr (LsSurvey) a = ls_survey_new (ls_test_load (traces[LS_SIDE_A]));
  g_autoptr (LsSurvey) b = ls_survey_new (ls_test_load (traces[LS_SIDE_B]));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->comparing = ls_comparing_new (a, b);
  self->pane = LS_PANE (ls_pair_pane_new (LS_TYPE_FLAME_DIFFERENCE_PANE, self->comparing));
  gtk_widget_set_vexpand (GTK_WIDGET (self->pane), TRUE);
  gtk_box_append (GTK_BOX (box), ls_pane_get_tools (self->pane));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->pane));
  self->window = g_object_new (ADW_TYPE_WINDOW, "content", box, "default-width", 900,
                               "default-height", 300, NULL);
  gtk_window_present (self->window);
  ls_driver_focus (self->window);
  self->graph = LS_FLAME_GRAPH (ls_driver_find_type (self->window, LS_TYPE_FLAME_GRAPH));
  self->flame = ls_flame_graph_get_flame (self->graph);
  LS_WAIT_UNTIL (self->flame->tree != NULL && !ls_pane_is_busy (self->pane))
    ;
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  gtk_window_destroy (self->window);
  g_object_unref (self->comparing);
}

static const char *
get_highlight (Fixture *self, LsSide side)
{
  return ls_selection_get_expression (ls_comparing_get_selection (self->comparing, side),
                                      LS_MATCHES_HIGHLIGHTED);
}

static void
check_label (Fixture *self, const char *expected)
{
  gtk_test_accessible_assert_property (self->graph, GTK_ACCESSIBLE_PROPERTY_LABEL, expected);
}

static void
test_selection (Fixture *self, gconstpointer data)
{
  ls_driver_click (self->graph, 100, 0.5 * LS_FLAME_ROW_PX);
  LS_WAIT_UNTIL (self->flame->selected != 0)
    ;
  g_assert_nonnull (strstr (get_highlight (self, LS_SIDE_A), "0x7f001000"));
  g_assert_nonnull (strstr (get_highlight (self, LS_SIDE_B), "0x7f559000"));
  ls_driver_send ("key Down");
  check_label (self, "Shade\nA: 400.0 µs, 400.0 µs in itself\nB: 600.0 µs, 600.0 µs in "
                     "itself\nChange: +200.0 µs in total (+50.0 %)");
  ls_driver_send ("key Right space");
  check_label (
      self,
      "Old\nA: 200.0 µs, 200.0 µs in itself\nB: not called here\nGone in B: −200.0 µs in total");
  g_assert_cmpstr (get_highlight (self, LS_SIDE_A), ==, "name=Old");
  g_assert_cmpstr (get_highlight (self, LS_SIDE_B), ==, "");

  ls_comparing_choose (self->comparing, LS_COMPARE_CPU, LS_PER_SECOND);
  LS_WAIT_UNTIL (!ls_pane_is_busy (self->pane))
    ;
  check_label (
      self,
      "Old\nA: 200.0 ms, 200.0 ms in itself\nB: not called here\nGone in B: −200.0 ms per second");
  g_assert_true (ls_flame_graph_is_zoomed (self->graph));

  ls_selection_set_highlight (ls_comparing_get_selection (self->comparing, LS_SIDE_A), "Shade", 0);
  g_assert_cmpuint (self->flame->selected, ==, 0);
  g_assert_cmpstr (get_highlight (self, LS_SIDE_A), ==, "Shade");
}

static void
test_search (Fixture *self, gconstpointer data)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->graph));
  ls_driver_send ("key slash s h");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "+200.0 µs in 1 place") != NULL)
    ;
  ls_driver_send ("key Return");
  g_assert_cmpstr (get_highlight (self, LS_SIDE_B), ==, "name=Shade");
  ls_driver_send ("key Escape Escape");
  g_assert_cmpstr (get_highlight (self, LS_SIDE_B), ==, "");
}

static void
test_empty (Fixture *self, gconstpointer data)
{
  ls_flame_graph_select (self->graph, 1);
  ls_comparing_choose (self->comparing, LS_COMPARE_WAITS, LS_N_NORMS);
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "Waits have no call tree") != NULL)
    ;
  g_assert_cmpstr (get_highlight (self, LS_SIDE_A), ==, "");
  ls_comparing_choose (self->comparing, LS_COMPARE_GPU, LS_N_NORMS);
  LS_WAIT_UNTIL (ls_driver_find_text (self->pane, "GPU") != NULL)
    ;
  ls_comparing_choose (self->comparing, LS_COMPARE_CPU, LS_N_NORMS);
  LS_WAIT_UNTIL (gtk_widget_get_mapped (GTK_WIDGET (self->graph)))
    ;
}

int
main (int argc, char **argv)
{
  /* On a real desktop, this would type into whatever has the focus. */
  if (g_getenv ("LANESCOPE_VIRTUAL_DISPLAY") == NULL)
    g_error ("Start this through tests/with-display.");
  g_setenv ("GTK_A11Y", "test", TRUE);
  ls_test_init (&argc, &argv);
  g_test_add ("/window/flame-difference-selection", Fixture, NULL, set_up, test_selection,
              tear_down);
  g_test_add ("/window/flame-difference-search", Fixture, NULL, set_up, test_search, tear_down);
  g_test_add ("/window/flame-difference-empty", Fixture, NULL, set_up, test_empty, tear_down);
  return ls_driver_run_tests ();
}
