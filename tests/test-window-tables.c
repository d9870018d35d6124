/* The table view, alone in a window and in the Events and Counters panes. */
#include "tests/sample-table.h"
#include "tests/window-driver.h"
#include "widgets/table/table-view.h"

#define HUGE_ROWS 100000000

static const LsSampleRow fruit[] = { { "fig", 2, 0.5 }, { "apple", 3, NAN }, { "lime", 1, 2500 } };

typedef struct
{
  GtkWindow *window;
  LsTableView *view;
  guint n_changes;
  guint n_activations;
  LsSelection *selection;
} Fixture;

static void
count_signal (guint *count)
{
  ++*count;
}

static void
wait_for_table (Fixture *self)
{
  LS_WAIT_UNTIL (!ls_table_view_is_busy (self->view))
    ;
}

static void
show_rows (Fixture *self, const LsSampleRow *rows, guint n_rows, guint depth)
{
  g_autoptr (LsTable) table = ls_sample_table_new (rows, n_rows, depth);

  ls_table_view_set_table (self->view, table);
  wait_for_table (self);
}

static void
set_up_table (Fixture *self, gconstpointer data)
{
  self->view = ls_table_view_new ("Fruit");
  self->window = g_object_new (ADW_TYPE_WINDOW, "content",
                               g_object_new (ADW_TYPE_TOAST_OVERLAY, "child", self->view, NULL),
                               "default-width", 700, "default-height", 400, NULL);
  g_signal_connect_swapped (self->view, "selection-changed", G_CALLBACK (count_signal),
                            &self->n_changes);
  g_signal_connect_swapped (self->view, "activated", G_CALLBACK (count_signal),
                            &self->n_activations);
  show_rows (self, fruit, G_N_ELEMENTS (fruit), 300);
  gtk_window_present (self->window);
  ls_driver_focus (self->window);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
set_up_capture (Fixture *self, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new ("[{'ph':'C','name':'heap','ts':0,'args':{'value':10}},{'"
                                           "ph':'C','name':'heap','ts':3000,'args':{'value':50}}");
  g_autoptr (GBytes) trace = NULL;
  g_autofree char *path = NULL;
  LsCaptureView *view;

  for (guint i = 0; i < 400; i++)
    g_string_append_printf (text, ",{'ph':'X','name':'step-%03u','ts':%u,'dur':%u,'tid':%u}", i,
                            10 * i + 5, i == 250 ? 9 : 5, i % 2);
  trace = ls_test_quote (g_string_append_c (text, ']')->str);
  path = ls_test_write_file ("steps.json", trace);
  self->window = GTK_WINDOW (ls_driver_open_window ());
  view = ls_driver_open_capture (LS_WINDOW (self->window), path);
  self->selection = ls_capture_view_get_selection (view);
  ls_pane_deck_show (ls_capture_view_get_deck (view), data);
  LS_WAIT_UNTIL (
      (self->view = LS_TABLE_VIEW (ls_driver_find_type (self->window, LS_TYPE_TABLE_VIEW))) != NULL)
    ;
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  if (LS_IS_WINDOW (self->window))
    ls_driver_close_window (LS_WINDOW (self->window));
  else
    gtk_window_destroy (self->window);
}

static void
press (Fixture *self, const char *keys)
{
  ls_driver_send ("key %s", keys);
  wait_for_table (self);
}

static const char *
get_selected_name (Fixture *self)
{
  LsTableCell cells[LS_TABLE_MAX_COLUMNS] = { 0 };
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);

  if (table != NULL)
    ls_table_get_row (table, index, cells);
  return cells[0].text;
}

static void
take_clipboard (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static char *
copy (Fixture *self, const char *keys)
{
  g_autofree char **text = g_new0 (char *, 1);

  press (self, keys);
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self->view)), NULL,
                                 take_clipboard, text);
  LS_WAIT_UNTIL (*text != NULL)
    ;
  return *text;
}

/* @expected has the first letter of each line's name, after a dot for each level. */
static void
assert_lines (Fixture *self, const char *expected)
{
  g_autofree char *text = copy (self, "ctrl+c");
  g_autoptr (GString) letters = g_string_new (NULL);

  for (const char *at = strchr (text, '\n') + 1; *at != '\0'; at = strchr (at, '\n') + 1)
    {
      for (; *at == ' '; at += 2)
        g_string_append_c (letters, '.');
      g_string_append_c (letters, *at);
    }
  g_assert_cmpstr (letters->str, ==, expected);
}

static gboolean
is_first (Fixture *self, const char *name)
{
  g_autofree char *text = copy (self, "ctrl+c");

  return g_str_has_prefix (strchr (text, '\n') + 1, name);
}

static void
test_sorting (Fixture *self, gconstpointer data)
{
  press (self, "Down Right");
  assert_lines (self, "f.f.a.lal");
  ls_driver_click_text (self->view, "Level");
  wait_for_table (self);
  assert_lines (self, "lf.l.f.aa");
  ls_driver_click_text (self->view, "Level");
  wait_for_table (self);
  assert_lines (self, "f.f.l.ala");

  /* Back past the menu button and the last title. */
  press (self, "shift+Tab shift+Tab shift+Tab");
  g_assert_nonnull (ls_driver_find_text (gtk_window_get_focus (self->window), "Count"));
  press (self, "space");
  LS_WAIT_UNTIL (is_first (self, "apple"))
    ;
  assert_lines (self, "af.a.f.ll");
  g_assert_cmpstr (get_selected_name (self), ==, "fig");
  g_assert_cmpuint (self->n_changes, ==, 1);
}

static void
test_keys (Fixture *self, gconstpointer data)
{
  g_autofree char *row = NULL;

  press (self, "End plus");
  press (self, "Right Down Right");
  assert_lines (self, "fal.f.a..f..a..l.l");
  g_assert_cmpint (
      gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (gtk_window_get_focus (self->window))), ==,
      GTK_ACCESSIBLE_ROLE_ROW);
  g_assert_nonnull (ls_driver_find_text (gtk_window_get_focus (self->window), "apple"));
  row = copy (self, "ctrl+alt+c");
  g_assert_cmpstr (row, ==, "Name   Count         Level\napple      3  not measured\n");
  press (self, "Left");
  press (self, "Left Return");
  g_assert_cmpstr (get_selected_name (self), ==, "lime");
  g_assert_cmpuint (self->n_activations, ==, 1);
  press (self, "minus");
  assert_lines (self, "fal");
  press (self, "Escape");
  g_assert_null (get_selected_name (self));
}

static void
test_first_path (Fixture *self, gconstpointer data)
{
  guint64 index;

  press (self, "asterisk");
  g_assert_false (ls_table_has_children (ls_table_view_get_selected (self->view, &index), 0));
  LS_WAIT_UNTIL (ls_driver_find_text (gtk_window_get_focus (self->window), "fig") != NULL)
    ;
  g_assert_cmpint (
      gtk_widget_get_width (ls_driver_find_text (gtk_window_get_focus (self->window), "fig")), >,
      100);
  ls_table_view_collapse_all (self->view);
  wait_for_table (self);
  assert_lines (self, "fal");
  g_assert_cmpstr (get_selected_name (self), ==, "fig");
}

static void
test_pointer (Fixture *self, gconstpointer data)
{
  ls_driver_click_text (self->view, "apple");
  g_assert_cmpstr (get_selected_name (self), ==, "apple");
  ls_driver_send ("keydown ctrl click 1 keyup ctrl");
  g_assert_null (get_selected_name (self));
  ls_driver_click (ls_driver_find_text (self->view, "lime"), -8, 8);
  wait_for_table (self);
  assert_lines (self, "fal.f.a.l");
  ls_driver_point (ls_driver_find_text (self->view, "fig"), 60, 8);
  ls_driver_send ("click --repeat 2 --delay 20 1");
  g_assert_cmpuint (self->n_activations, ==, 1);
  ls_driver_send ("click 3");
  ls_driver_click_text (self->view, "Copy Row");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "Copied 1 row") != NULL)
    ;
}

static void
test_carry_over (Fixture *self, gconstpointer data)
{
  press (self, "Down Down Right");
  press (self, "Down Down Down");
  self->n_changes = 0;
  show_rows (self, fruit + 1, 2, 1);
  assert_lines (self, "a.a.ll");
  g_assert_cmpstr (get_selected_name (self), ==, "lime");
  g_assert_cmpuint (self->n_changes, ==, 0);
  show_rows (self, fruit, 1, 1);
  g_assert_null (get_selected_name (self));
  g_assert_cmpuint (self->n_changes, ==, 1);
}

static void
test_narrow (Fixture *self, gconstpointer data)
{
  g_autofree char *text = NULL;

  g_assert_nonnull (ls_driver_find_text (self->view, "Level"));
  gtk_widget_set_margin_end (GTK_WIDGET (self->view), 400);
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "Level") == NULL)
    ;
  g_assert_nonnull (ls_driver_find_text (self->view, "Count"));
  text = copy (self, "ctrl+shift+m");
  g_assert_true (g_str_has_prefix (text, "| Name | Count | Level |\n"));
}

static void
get_numbered_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  cells[0].text = "row";
  cells[1].number = (gint64) index;
}

static void
test_huge (Fixture *self, gconstpointer data)
{
  static const LsTableClass class = { get_numbered_row, .is_slow = TRUE };
  static const LsColumn columns[] = { { "name", "Name", LS_COLUMN_TEXT },
                                      { "id", "Number", LS_COLUMN_ID } };
  g_autoptr (LsTable) table =
      ls_table_new (&class, columns, G_N_ELEMENTS (columns), HUGE_ROWS, NULL);
  g_autofree char *text = NULL;

  ls_table_view_set_table (self->view, table);
  press (self, "End");
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "99999999") != NULL)
    ;
  text = copy (self, "ctrl+c");
  g_assert_true (g_str_has_suffix (text, " 9999\n"));
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "Copied the first 10000 of 100000000 rows")
                 != NULL)
    ;
}

static void
test_export (Fixture *self, gconstpointer data)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("GTK's own file dialog leaks");
#else
  g_autofree char *path = ls_test_path ("fruit.csv");
  g_autofree char *text = NULL;

  ls_driver_send ("key ctrl+shift+e");
  LS_WAIT_UNTIL (GTK_IS_FILE_CHOOSER (ls_driver_find_dialog (self->window)))
    ;
  ls_driver_focus (ls_driver_find_dialog (self->window));
  ls_driver_send ("key ctrl+a");
  ls_driver_send ("type --delay 2 '%s'", path);
  LS_WAIT_UNTIL (ls_driver_find_dialog (self->window) == NULL)
    ls_driver_send ("key Return");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "Exported") != NULL)
    ;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==,
                   "name,count,level,length,depth\nfig,2,0.5,3,0\napple,3,,5,0\nlime,1,2500,4,0\n");
#endif
}

static gint64
get_selected_start (Fixture *self)
{
  const LsDetails *details = ls_selection_get_details (self->selection);

  return details ? details->own.event.start_ns : LS_NO_TIME;
}

static void
note_zoom (LsRange *noted, const LsRange *range)
{
  *noted = *range;
}

static void
test_events (Fixture *self, gconstpointer data)
{
  LsLocatedEvent far = ls_test_find_event (ls_selection_get_capture (self->selection), "step-333");
  LsRange zoomed = { 0 };

  g_signal_connect_swapped (self->selection, "zoom", G_CALLBACK (note_zoom), &zoomed);
  ls_driver_click_text (self->view, "step-002");
  LS_WAIT_UNTIL (get_selected_start (self) == 25000)
    ;
  g_assert_nonnull (ls_driver_find_text (self->view, "400 events"));
  ls_driver_click_text (self->view, "Duration");
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "step-250") != NULL)
    ;
  press (self, "Home Return");
  LS_WAIT_UNTIL (zoomed.start_ns == 2505000 && get_selected_start (self) == 2505000)
    ;

  ls_selection_set_event (self->selection, &far, FALSE);
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "step-333") != NULL)
    ;
  g_assert_cmpstr (get_selected_name (self), ==, "step-333");
  press (self, "shift+F10");
  ls_driver_click_text (self->view, "Filter to This");
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "1 event") != NULL)
    ;
  LS_WAIT_UNTIL (g_strcmp0 (get_selected_name (self), "step-333") == 0)
    ;
  g_signal_handlers_disconnect_by_data (self->selection, &zoomed);
}

static void
test_counters (Fixture *self, gconstpointer data)
{
  ls_selection_set_range (self->selection, (LsRange){ 2000000, 3250000 });
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "18") != NULL)
    ;
  ls_driver_click_text (self->view, "heap");
  LS_WAIT_UNTIL (get_selected_start (self) == 0)
    ;
  press (self, "Return");
  LS_WAIT_UNTIL (get_selected_start (self) == 3000000)
    ;
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*test) (Fixture *, gconstpointer);
    const char *pane;
  } tests[] = {
    { "/window/table-sorting", test_sorting },
    { "/window/table-keys", test_keys },
    { "/window/table-first-path", test_first_path },
    { "/window/table-pointer", test_pointer },
    { "/window/table-carry-over", test_carry_over },
    { "/window/table-narrow", test_narrow },
    { "/window/table-huge", test_huge },
    { "/window/table-export", test_export },
    { "/window/events", test_events, "events" },
    { "/window/counters", test_counters, "counters" },
  };
  int status;

  /* On a real desktop, this would type into whatever has the focus. */
  if (g_getenv ("LANESCOPE_VIRTUAL_DISPLAY") == NULL)
    g_error ("Start this through tests/with-display.");
  ls_test_init (&argc, &argv);
  ls_driver_start ();
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, tests[i].pane,
                tests[i].pane ? set_up_capture : set_up_table, tests[i].test, tear_down);
  status = g_test_run ();
  ls_driver_stop ();
  return status;
}
