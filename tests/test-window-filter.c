/* The filter entry and the search bar, worked with real keys. */
#include "tests/window-driver.h"

typedef struct
{
  LsWindow *window;
  LsCaptureView *view;
  LsSelection *selection;
  const LsScene *scene;
} Fixture;

static const char *
get_game_path (void)
{
  return g_test_get_filename (G_TEST_DIST, "data", "small-game.json", NULL);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  self->window = ls_driver_open_window ();
  self->view = ls_driver_open_capture (self->window, get_game_path ());
  self->selection = ls_capture_view_get_selection (self->view);
  self->scene = ls_timeline_get_scene (ls_capture_view_get_timeline (self->view));
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  ls_driver_close_window (self->window);
}

static void
wait_for_text (Fixture *self, const char *text)
{
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, text) != NULL)
    ;
}

static const char *
get_entry_text (Fixture *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (
      ls_driver_find_type (ls_capture_view_get_filter_box (self->view), GTK_TYPE_ENTRY)));
}

static gboolean
is_on_timeline (Fixture *self)
{
  return gtk_widget_is_focus (GTK_WIDGET (ls_capture_view_get_timeline (self->view)));
}

static void
test_typing (Fixture *self, gconstpointer data)
{
  double span_ns = self->scene->viewport.span_ns;

  ls_driver_send ("key ctrl+k type 'physics or /www/'");
  wait_for_text (self, "2 matches");
  g_assert_true (ls_matches_has_event (self->scene->filtered,
                                       ls_test_find_event (self->scene->capture, "Physics").id));
  g_assert_false (ls_matches_has_event (self->scene->filtered,
                                        ls_test_find_event (self->scene->capture, "Frame").id));
  g_assert_cmpfloat (self->scene->viewport.span_ns, ==, span_ns);
  ls_driver_send ("key Return");
  g_assert_true (is_on_timeline (self));

  ls_driver_send ("key ctrl+l BackSpace");
  LS_WAIT_UNTIL (self->scene->filtered == NULL)
    ;
}

static void
test_error (Fixture *self, gconstpointer data)
{
  ls_driver_send ("key ctrl+k type 'physics (dur'");
  wait_for_text (self, "column 9. This parenthesis is not closed");
  wait_for_text (self, "2 matches");
  g_assert_cmpstr (ls_selection_get_filter (self->selection), ==, "physics");

  /* The explanation has left the focus alone. */
  ls_driver_send ("type '>1s)'");
  wait_for_text (self, "No match");
  g_assert_null (ls_driver_find_text (self->window, "column 9"));

  ls_driver_send ("key BackSpace Escape");
  g_assert_cmpstr (get_entry_text (self), ==, "physics (dur>1s)");
  g_assert_true (is_on_timeline (self));
}

static void
test_following (Fixture *self, gconstpointer data)
{
  GtkWidget *box = ls_capture_view_get_filter_box (self->view);

  ls_selection_narrow_filter (self->selection, "physics or render", FALSE);
  ls_selection_narrow_filter (self->selection, "name=Physics", TRUE);
  wait_for_text (self, "1 match");
  g_assert_cmpstr (get_entry_text (self), ==, "(physics or render) -name=Physics");

  ls_driver_open_capture (self->window, get_game_path ());
  g_assert_false (gtk_widget_get_mapped (box));
  ls_driver_send ("key ctrl+w");
  LS_WAIT_UNTIL (gtk_widget_get_mapped (box))
    ;
}

static void
wait_for_match (Fixture *self, const char *position, const char *name)
{
  const LsDetails *details;

  wait_for_text (self, position);
  LS_WAIT_UNTIL (
      (details = ls_selection_get_details (self->selection)) != NULL
      && g_str_equal (ls_capture_get_name (self->scene->capture, details->own.event.label), name))
    ;
}

static void
test_search (Fixture *self, gconstpointer data)
{
  ls_driver_send ("key slash type 'shadows or load or vkQueue'");
  wait_for_text (self, "3 matches");
  g_assert_nonnull (self->scene->found);
  ls_driver_send ("key Return");
  wait_for_match (self, "1 of 3", "Load");
  ls_driver_send ("key F3 ctrl+g");
  wait_for_match (self, "3 of 3", "Shadows");
  ls_driver_send ("key Return");
  wait_for_match (self, "1 of 3", "Load");
  ls_driver_send ("key shift+Return ctrl+shift+g");
  wait_for_match (self, "2 of 3", "vkQueueSubmit");

  ls_selection_set_filter (self->selection, "lane:gpu", NULL, NULL);
  LS_WAIT_UNTIL (ls_matches_count (self->scene->found) == 1)
    ;
  ls_driver_send ("key Escape");
  g_assert_null (self->scene->found);
  g_assert_true (is_on_timeline (self));
}

static void
test_search_from_view (Fixture *self, gconstpointer data)
{
  ls_selection_zoom_to (self->selection, (LsRange){ 240000, 241000 });
  LS_WAIT_UNTIL (self->scene->viewport.span_ns < 2000)
    ;
  ls_driver_send ("key ctrl+f");
  ls_driver_send ("type 'load or vkQueue'");
  ls_driver_send ("key Return");
  wait_for_match (self, "2 of 2", "vkQueueSubmit");
  LS_WAIT_UNTIL (ls_viewport_get_range (&self->scene->viewport).end_ns >= 300000)
    ;
  g_assert_cmpint (self->scene->viewport.start_ns, <=, 250000);
}

int
main (int argc, char **argv)
{
  int status;

  /* On a real desktop, this would type into whatever has the focus. */
  if (g_getenv ("LANESCOPE_VIRTUAL_DISPLAY") == NULL)
    g_error ("Start this through tests/with-display.");
  ls_test_init (&argc, &argv);
  ls_driver_start ();
  g_test_add ("/window/filter-typing", Fixture, NULL, set_up, test_typing, tear_down);
  g_test_add ("/window/filter-error", Fixture, NULL, set_up, test_error, tear_down);
  g_test_add ("/window/filter-following", Fixture, NULL, set_up, test_following, tear_down);
  g_test_add ("/window/search-steps", Fixture, NULL, set_up, test_search, tear_down);
  g_test_add ("/window/search-from-view", Fixture, NULL, set_up, test_search_from_view, tear_down);
  status = g_test_run ();
  ls_driver_stop ();
  return status;
}
