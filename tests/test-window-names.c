/* Names from a capture stay text in every label, tooltip, menu and title of the window. Markup that
 * does not parse is a warning, which ends the test. */
#include <string.h>

#include "tests/awkward-names.h"
#include "tests/window-driver.h"
#include "widgets/panes/pane.h"

#define FIRST_LANE_PX 180
#define HOVER_STEP_PX 15

/* Returns whether it shows the name. */
static gboolean
check_text (const char *text)
{
  g_autofree char *line = g_strdelimit (g_strdup (text ? text : ""), "\t", ' ');

  ls_assert_printable (line);
  /* Neither taken for markup, nor escaped twice, nor robbed of its underscore as a mnemonic. */
  if (g_regex_match_simple ("(?<!=<i>&)\\|\\[img\\]|202e_?_?(?<!202e_)www", line, 0, 0))
    g_error ("The name is mangled in: %s", line);
  return strstr (line, "[img]") != NULL;
}

static guint
check_widgets (GtkWidget *widget) /* NOLINT(misc-no-recursion): as deep as the window */
{
  const char *markup = gtk_widget_get_tooltip_markup (widget);
  g_autofree char *tooltip = NULL;
  guint n_shown = GTK_IS_LABEL (widget) && check_text (gtk_label_get_text (GTK_LABEL (widget)));

  g_assert_true (markup == NULL || pango_parse_markup (markup, -1, 0, NULL, &tooltip, NULL, NULL));
  n_shown += check_text (tooltip);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    n_shown += check_widgets (child);
  return n_shown;
}

static gboolean
is_busy (GtkWidget *widget) /* NOLINT(misc-no-recursion): as deep as the window */
{
  if (LS_IS_PANE (widget))
    return ls_pane_is_busy (LS_PANE (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (is_busy (child))
      return TRUE;
  return FALSE;
}

static void
check_window (LsWindow *window)
{
  LS_WAIT_UNTIL (!is_busy (GTK_WIDGET (window)))
    ;
  /* For the rows to be laid out. */
  ls_driver_send ("mousemove 1 1 sleep 0.1");
  g_assert_true (check_text (gtk_window_get_title (GTK_WINDOW (window))));
  g_assert_cmpuint (check_widgets (GTK_WIDGET (window)), >, 0);
}

/* With each pane's first row selected, which fills the details too. */
static void
check_panes (LsWindow *window, gpointer root)
{
  GtkStack *stack = gtk_stack_switcher_get_stack (
      GTK_STACK_SWITCHER (ls_driver_find_type (root, GTK_TYPE_STACK_SWITCHER)));

  for (GtkWidget *pane = gtk_widget_get_first_child (GTK_WIDGET (stack)); pane != NULL;
       pane = gtk_widget_get_next_sibling (pane))
    {
      gtk_stack_set_visible_child (stack, pane);
      check_window (window);
      if (ls_driver_get_row_name (pane, 0) == NULL)
        continue;
      ls_driver_click_text (pane, ls_driver_get_row_name (pane, 0));
      ls_driver_send ("key ctrl+c");
      check_window (window);
    }
}

static void
check_capture (const char *path)
{
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, path);

  check_panes (window, view);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.find-lane", NULL);
  check_window (window);
  ls_driver_send ("key Escape");
  ls_driver_close_window (window);
}

static void
test_samples (void)
{
  g_autofree char *path =
      ls_awkward_write_samples (ls_awkward_get_blend (), ls_awkward_get_blend ());

  check_capture (path);
}

static void
test_frame_log (void)
{
  g_autofree char *path =
      ls_awkward_write_frame_log (ls_awkward_get_blend (), ls_awkward_get_blend ());

  check_capture (path);
}

static void
test_trace (void)
{
  g_autofree char *path =
      ls_awkward_write_trace (ls_awkward_get_blend (), ls_awkward_get_blend (), 1);

  check_capture (path);
}

static void
test_event (void)
{
  const char *name = ls_awkward_get_blend ();
  g_autofree char *path = ls_awkward_write_trace (name, name, 1);
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, path);
  LsSelection *selection = ls_capture_view_get_selection (view);
  LsLocatedEvent event = ls_test_find_event (ls_selection_get_capture (selection), name);

  ls_selection_set_event (selection, &event, TRUE);
  LS_WAIT_UNTIL (ls_selection_get_details (selection) != NULL)
    ;
  gtk_widget_grab_focus (GTK_WIDGET (ls_capture_view_get_timeline (view)));
  ls_driver_send ("key Menu");
  LS_WAIT_UNTIL (ls_driver_find_type (view, GTK_TYPE_POPOVER_MENU) != NULL)
    ;
  check_window (window);
  ls_driver_send ("key Escape");
  ls_driver_close_window (window);
}

/* Moves down the timeline at @x_px until a tooltip or a card shows the name. */
static void
hover_over_name (LsWindow *window, LsTimeline *timeline, int x_px)
{
  gboolean is_shown = FALSE;

  for (int y_px = FIRST_LANE_PX; !is_shown; y_px += HOVER_STEP_PX)
    {
      g_assert_cmpint (y_px, <, gtk_widget_get_height (GTK_WIDGET (timeline)));
      ls_driver_point (timeline, x_px, y_px);
      ls_driver_send ("sleep 0.7");
      check_widgets (GTK_WIDGET (window));
      is_shown = ls_driver_find_text (window, "www.x.example\n") != NULL;
    }
}

static void
test_tooltips (void)
{
  g_autofree char *path = ls_awkward_write_trace ("trace", ls_awkward_get_blend (), 1);
  LsWindow *window = ls_driver_open_window ();
  LsTimeline *timeline = ls_capture_view_get_timeline (ls_driver_open_capture (window, path));

  hover_over_name (window, timeline, gtk_widget_get_width (GTK_WIDGET (timeline)) * 3 / 5);
  ls_driver_close_window (window);
}

static void
test_comparison (void)
{
  const char *name = ls_awkward_get_blend ();
  g_autofree char *a = ls_awkward_write_trace (name, name, 1);
  g_autofree char *b = ls_awkward_write_trace ("slower", name, 2);
  g_autoptr (GFile) a_file = g_file_new_for_path (a);
  g_autoptr (GFile) b_file = g_file_new_for_path (b);
  LsWindow *window = ls_driver_open_window ();

  ls_driver_open_capture (window, a);
  ls_window_compare (window, a_file, b_file);
  LS_WAIT_UNTIL (ls_driver_find_text (window, "slower per frame") != NULL)
    ;
  check_panes (window, ls_window_get_page (window));
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/names-trace", test_trace);
  g_test_add_func ("/window/names-samples", test_samples);
  g_test_add_func ("/window/names-frame-log", test_frame_log);
  g_test_add_func ("/window/names-event", test_event);
  g_test_add_func ("/window/names-tooltips", test_tooltips);
  g_test_add_func ("/window/names-comparison", test_comparison);
  return ls_driver_run_tests ();
}
