/* Writing notes with real keys, saving them with the view, and the question on closing. */
#include <glib/gstdio.h>

#include "app/settings.h"
#include "app/view-store.h"
#include "model/store/native-file.h"
#include "tests/window-driver.h"

typedef struct
{
  LsWindow *window;
  GSettings *settings;
  char *path;
  LsCaptureView *view;
  LsTimeline *timeline;
  LsSelection *selection;
  const LsScene *scene;
} Fixture;

static void
open_file (Fixture *self)
{
  self->view = ls_driver_open_capture (self->window, self->path);
  self->timeline = ls_capture_view_get_timeline (self->view);
  self->selection = ls_capture_view_get_selection (self->view);
  self->scene = ls_timeline_get_scene (self->timeline);
  ls_driver_point (self->timeline, 100, 20);
}

/* The small game as a .lanes file, with the view that @text spells if there is one. */
static void
set_up (Fixture *self, gconstpointer text)
{
  g_autoptr (LsCapture) game =
      ls_load_path (g_test_get_filename (G_TEST_DIST, "data", "small-game.json", NULL), NULL, NULL);

  game->view = text ? g_variant_parse (G_VARIANT_TYPE_VARDICT, text, NULL, NULL, NULL) : NULL;
  g_assert_true (text == NULL || game->view != NULL);
  self->path = ls_test_path ("game.lanes");
  g_assert_true (ls_native_save (game, self->path, NULL, NULL, NULL));
  self->settings = ls_settings_new ();
  self->window = ls_driver_open_window ();
  open_file (self);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  if (self->window != NULL)
    ls_driver_close_window (self->window);
  g_settings_set_boolean (self->settings, "restore-views", FALSE);
  g_settings_reset (self->settings, "hide-unmatched-lanes");
  g_object_unref (self->settings);
  g_free (self->path);
}

static gboolean
is_unsaved (const Fixture *self)
{
  return g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (self->window)), "• ");
}

static int
count_tabs (const Fixture *self)
{
  return adw_tab_view_get_n_pages (ls_window_get_tabs (self->window));
}

/* "1 callout Slow; 2 marker ; " */
static void
assert_notes (const GPtrArray *notes, const char *expected)
{
  g_autoptr (GString) text = g_string_new ("");

  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf (text, "%u %s %s; ", ls_notes_get (notes, i)->number,
                            ls_note_kind_get_id (ls_notes_get (notes, i)->kind),
                            ls_notes_get (notes, i)->text);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_saved (const Fixture *self, const char *expected)
{
  g_autoptr (LsCapture) saved = ls_load_path (self->path, NULL, NULL);

  assert_notes (saved->notes, expected);
}

static void
point_at (const Fixture *self, const char *name)
{
  LsLocatedEvent event = ls_test_find_event (self->scene->capture, name);
  LsBand band;

  ls_layout_locate_row (self->scene->layout, event.row, &band);
  ls_driver_point (self->timeline,
                   ls_scene_to_x (self->scene, (event.event.start_ns + event.event.end_ns) / 2),
                   ls_scene_to_y (self->scene, band.y_px) + 10);
}

static void
type_words (const Fixture *self, const char *words, const char *last_key)
{
  LS_WAIT_UNTIL (GTK_IS_TEXT_VIEW (gtk_window_get_focus (GTK_WINDOW (self->window))))
    ;
  ls_driver_send ("type '%s'", words);
  ls_driver_send ("key %s", last_key);
  LS_WAIT_UNTIL (LS_IS_TIMELINE (gtk_window_get_focus (GTK_WINDOW (self->window))))
    ;
}

static void
write_note (const Fixture *self, const char *keys, const char *words)
{
  ls_driver_send ("key %s", keys);
  type_words (self, words, "Return");
}

static void
answer (const Fixture *self, const char *heading, const char *button)
{
  GtkWindow *dialog;

  LS_WAIT_UNTIL ((dialog = ls_driver_find_dialog (self->window)) != NULL
                 && ls_driver_find_text (dialog, heading) != NULL)
    ;
  g_object_add_weak_pointer (G_OBJECT (dialog), (gpointer *) &dialog);
  ls_driver_focus (dialog);
  ls_driver_send ("key alt+%s", button);
  LS_WAIT_UNTIL (dialog == NULL || !gtk_widget_get_visible (GTK_WIDGET (dialog)))
    ;
  g_clear_weak_pointer (&dialog);
  if (ls_driver_find_dialog (self->window) == NULL)
    ls_driver_focus (GTK_WINDOW (self->window));
}

static void
test_editing (Fixture *self, gconstpointer data)
{
  point_at (self, "Physics");
  write_note (self, "c", "Slow");
  write_note (self, "Return", " <b>");
  assert_notes (self->scene->notes, "1 callout Slow <b>; ");
  ls_driver_send ("key F2");
  type_words (self, " no", "Escape");
  ls_driver_send ("key shift+m");
  type_words (self, "never", "Escape");
  assert_notes (self->scene->notes, "1 callout Slow <b>; ");

  ls_driver_send ("key ctrl+z");
  assert_notes (self->scene->notes, "1 callout Slow; ");
  ls_driver_send ("key Delete");
  assert_notes (self->scene->notes, "");
  ls_driver_send ("key ctrl+z");
  g_assert_true (is_unsaved (self));
  ls_driver_send ("key ctrl+z ctrl+z");
  g_assert_false (is_unsaved (self));
  ls_driver_send ("key ctrl+shift+z");
  assert_notes (self->scene->notes, "1 callout Slow; ");

  /* An entry keeps the key for its own text. */
  ls_driver_send ("key ctrl+k ctrl+z");
  assert_notes (self->scene->notes, "1 callout Slow; ");
  ls_notebook_remove_all (ls_selection_get_notebook (self->selection));
}

static void
point_at_tag (const Fixture *self)
{
  LsRect box;

  g_array_set_size (self->scene->note_boxes, 0);
  gtk_widget_queue_draw (GTK_WIDGET (self->timeline));
  LS_WAIT_UNTIL (self->scene->note_boxes->len == 1)
    ;
  box = g_array_index (self->scene->note_boxes, LsNoteBox, 0).box;
  ls_driver_point (self->timeline, box.x_px + 8, box.y_px + 8);
  /* After a popover, GTK needs a second motion to know what the pointer is on. */
  ls_driver_send ("mousemove_relative 1 0");
}

static void
test_pointer_and_list (Fixture *self, gconstpointer data)
{
  ls_driver_point (self->timeline, 900, LS_LANES_TOP_PX - 10);
  ls_driver_send ("click 3");
  ls_driver_click_text (self->timeline, "Note Here");
  type_words (self, "Late", "Return");
  point_at_tag (self);
  ls_driver_send ("click --repeat 2 --delay 40 1");
  type_words (self, "r", "Return");
  assert_notes (self->scene->notes, "1 marker Later; ");

  ls_selection_zoom_to (self->selection, (LsRange){ 0, 1000 });
  ls_driver_send ("key ctrl+j");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "Later") != NULL)
    ;
  ls_driver_send ("key Return");
  g_assert_cmpint (self->scene->viewport.start_ns, ==,
                   ls_notes_get (self->scene->notes, 0)->span.start_ns - 550);
  point_at_tag (self);
  ls_driver_send ("click 3");
  ls_driver_click_text (self->timeline, "Remove Note");
  assert_notes (self->scene->notes, "");
}

/* All but what depends on the window's size. */
static char *
dump_view (const Fixture *self)
{
  g_autoptr (GVariant) view = ls_capture_page_dup_view (ls_window_get_page (self->window));
  g_autoptr (GVariantDict) entries = g_variant_dict_new (view);
  g_autoptr (GVariant) rest = NULL;

  g_variant_dict_remove (entries, "timeline-share");
  rest = g_variant_ref_sink (g_variant_dict_end (entries));
  return g_variant_print (rest, FALSE);
}

static void
assert_view (const Fixture *self, const char *expected)
{
  g_autofree char *view = dump_view (self);

  g_assert_cmpstr (view, ==, expected);
}

static void
reopen (Fixture *self)
{
  ls_driver_close_window (self->window);
  self->window = ls_driver_open_window ();
  gtk_window_set_default_size (GTK_WINDOW (self->window), 900, 700);
  open_file (self);
}

static void
test_saving (Fixture *self, gconstpointer data)
{
  g_autofree char *sent = NULL;
  g_autofree char *own = NULL;

  g_settings_set_boolean (self->settings, "hide-unmatched-lanes", TRUE);
  point_at (self, "Physics");
  write_note (self, "c", "Slow");
  ls_selection_set_range (self->selection, (LsRange){ 600000, 900000 });
  write_note (self, "r", "Idle");
  point_at (self, "Shadows");
  ls_driver_send ("key m w w Down Down p");
  ls_selection_set_filter (self->selection, "Physics", NULL, NULL);
  ls_pane_deck_show (ls_capture_view_get_deck (self->view), "gpu");
  ls_driver_click_text (self->view, "Gaps");
  sent = dump_view (self);
  ls_driver_send ("key ctrl+s");
  LS_WAIT_UNTIL (!is_unsaved (self))
    ;
  g_assert_cmpint (ls_test_find_event (self->scene->capture, "Shadows").event.start_ns, ==, 600000);

  g_settings_set_boolean (self->settings, "hide-unmatched-lanes", FALSE);
  g_settings_set_boolean (self->settings, "restore-views", FALSE);
  reopen (self);
  assert_notes (self->scene->notes, "1 callout Slow; 2 range Idle; 3 marker ; ");
  assert_view (self, sent);

  /* The user's own later view wins, until they ask for the saved one. */
  g_settings_set_boolean (self->settings, "restore-views", TRUE);
  ls_selection_set_filter (self->selection, "", NULL, NULL);
  ls_driver_send ("key s");
  own = dump_view (self);
  reopen (self);
  assert_view (self, own);
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.reset-view", NULL);
  g_assert_cmpuint (self->scene->notes->len, ==, 3);
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.show-saved-view", NULL);
  assert_view (self, sent);
}

static void
test_stored_markers (Fixture *self, gconstpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  g_autofree char *stamp = ls_view_store_dup_stamp (file, self->scene->capture);

  g_assert_true (ls_view_store_write (
      file, stamp, g_variant_new_parsed ("{'markers': <[(@x 5, @u 9), (70, 2)]>}"), NULL));
  ls_driver_send ("key ctrl+w");
  g_settings_set_boolean (self->settings, "restore-views", TRUE);
  open_file (self);
  assert_notes (self->scene->notes, "9 marker ; 2 marker ; ");
  g_assert_false (is_unsaved (self));
  ls_driver_send ("key 9 Return");
  type_words (self, "Start", "ctrl+s");
  LS_WAIT_UNTIL (!is_unsaved (self))
    ;
  assert_saved (self, "9 marker Start; 2 marker ; ");
}

static void
test_closing_tab (Fixture *self, gconstpointer data)
{
  write_note (self, "shift+m", "Lost");
  ls_driver_send ("key ctrl+w");
  answer (self, "Save the Notes?", "c");
  g_assert_true (count_tabs (self) == 1 && is_unsaved (self));
  ls_driver_send ("key ctrl+w");
  answer (self, "Save the Notes?", "d");
  g_assert_cmpint (count_tabs (self), ==, 0);
  assert_saved (self, "");

  open_file (self);
  write_note (self, "shift+m", "Kept");
  ls_driver_send ("key ctrl+w");
  answer (self, "Save the Notes?", "s");
  LS_WAIT_UNTIL (count_tabs (self) == 0)
    ;
  assert_saved (self, "1 marker Kept; ");
}

static void
test_quitting (Fixture *self, gconstpointer data)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self->window));
  GtkWindow *dialog;

  write_note (self, "shift+m", "First");
  open_file (self);
  write_note (self, "shift+m", "Second");
  ls_driver_send ("key ctrl+q");
  answer (self, "Save the Notes?", "d");
  answer (self, "Save the Notes?", "c");
  g_assert_cmpint (count_tabs (self), ==, 2);

  /* The second tab's save would overwrite the first's. */
  gtk_window_close (GTK_WINDOW (self->window));
  answer (self, "Save the Notes?", "s");
  answer (self, "Save the Notes?", "s");
  answer (self, "has changed since", "c");
  assert_saved (self, "1 marker First; ");
  assert_notes (self->scene->notes, "1 marker Second; ");
  g_assert_true (count_tabs (self) == 2 && is_unsaved (self));

  ls_driver_send ("key ctrl+q");
  LS_WAIT_UNTIL ((dialog = ls_driver_find_dialog (self->window)) != NULL)
    ;
  ls_driver_focus (dialog);
  ls_driver_send ("key alt+d");
  LS_WAIT_UNTIL (gtk_application_get_windows (application) == NULL)
    ;
  self->window = NULL;
}

static void
test_failed_save (Fixture *self, gconstpointer data)
{
  write_note (self, "shift+m", "Kept");
  g_assert_true (g_unlink (self->path) == 0 && g_mkdir (self->path, 0700) == 0);
  ls_driver_send ("key ctrl+w");
  answer (self, "Save the Notes?", "s");
  answer (self, "Could Not Save", "c");
  g_assert_true (count_tabs (self) == 1 && is_unsaved (self));

  g_assert_cmpint (g_rmdir (self->path), ==, 0);
  ls_driver_send ("key ctrl+s ctrl+w");
  LS_WAIT_UNTIL (count_tabs (self) == 0)
    ;
  assert_saved (self, "1 marker Kept; ");
}

static void
test_comparison (Fixture *self, gconstpointer data)
{
  g_autoptr (GFile) other =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data", "small-game.json", NULL));
  AdwTabView *tabs = ls_window_get_tabs (self->window);
  LsCapturePage *page;

  write_note (self, "shift+m", "Before");
  page = ls_capture_page_new_compared (
      ls_capture_page_dup_loading (ls_window_get_page (self->window)), ls_loading_new (other));
  ls_window_add_page (self->window, page);
  LS_WAIT_UNTIL (ls_capture_page_get_compare_view (page) != NULL
                 && gtk_widget_get_width (GTK_WIDGET (ls_capture_page_get_parts (page).timeline))
                        > 0)
    ;
  write_note (self, "1 Return", " and after");
  assert_notes (self->scene->notes, "1 marker Before and after; ");
  ls_compare_view_swap (ls_capture_page_get_compare_view (page));
  assert_notes (
      ls_selection_get_notes (ls_comparing_get_selection (
          ls_compare_view_get_comparing (ls_capture_page_get_compare_view (page)), LS_SIDE_B)),
      "1 marker Before and after; ");

  adw_tab_view_close_page (tabs, adw_tab_view_get_nth_page (tabs, 0));
  g_assert_true (count_tabs (self) == 1 && is_unsaved (self));
  ls_driver_send ("key ctrl+w");
  answer (self, "game.lanes", "s");
  LS_WAIT_UNTIL (count_tabs (self) == 0)
    ;
  assert_saved (self, "1 marker Before and after; ");
}

static void
test_strange_view (Fixture *self, gconstpointer data)
{
  g_assert_cmpuint (self->scene->notes->len, ==, 0);
  g_assert_cmpint (self->scene->viewport.start_ns, ==, 0);
  g_assert_cmpint (self->scene->scroll_px, ==, 0);
  g_assert_cmpstr (ls_selection_get_filter (self->selection), ==, "");
  g_assert_cmpint (ls_range_length (self->scene->selection), ==, 0);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*test) (Fixture *, gconstpointer);
    const char *view;
  } tests[] = {
    { "/window/editing", test_editing },
    { "/window/pointer-and-list", test_pointer_and_list },
    { "/window/saving", test_saving },
    { "/window/stored-markers", test_stored_markers },
    { "/window/closing-tab", test_closing_tab },
    { "/window/quitting", test_quitting },
    { "/window/failed-save", test_failed_save },
    { "/window/comparison", test_comparison },
    { "/window/strange-view", test_strange_view,
      "{'viewport': <(@x 9223372036854775807, 0.0, inf)>, 'markers': <[(@x 5, @u 1)]>, 'scroll': "
      "<2147483647>, "
      "'range': <(@x -1, @x 9223372036854775807)>, 'filter': <'((/(/'>, 'frames': <'%s%n:99'>, "
      "'pane': <'gpu'>, "
      "'pane-tools': <[@u 9, 1, 4294967295]>, 'profile': <(@u 9, @u 9, @u 9, @u 9)>, "
      "'timeline-share': <nan>, 'layout': <[1]>}" },
  };

  /* On a real desktop, this would type into whatever has the focus. */
  if (g_getenv ("LANESCOPE_VIRTUAL_DISPLAY") == NULL)
    g_error ("Start this through tests/with-display.");
  ls_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, tests[i].view, set_up, tests[i].test, tear_down);
  return ls_driver_run_tests ();
}
