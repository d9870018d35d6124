/* The Source pane, in the real window. */
#include "app/settings.h"
#include "tests/window-driver.h"
#include "widgets/panes/source-pane.h"
#include "widgets/table/table-view.h"

#define N_CODE_LINES 300
#define NS_PER_S G_GINT64_CONSTANT (1000000000)
#define SAMPLE(second) "\ngame 7 " #second ".0: 10 cycles:\n"
#define FRAME(name, line) "\t10 " name " (/game)\n  " line "\n"
#define BARE_FRAME "\t10 main (/game)\n"
#define IN_DRAW(second, line)                                                                      \
  SAMPLE (second) FRAME ("draw", "/absent/draw.c:" #line) FRAME ("main", "/absent/main.c:7")
#define PROFILE                                                                                    \
  IN_DRAW (1, 200) IN_DRAW (2, 200) IN_DRAW (3, 20) SAMPLE (4) FRAME ("main", "/absent/main.c:9")

typedef struct
{
  LsWindow *window;
  LsSelection *selection;
  GtkWidget *pane;
} Fixture;

static void
set_up (Fixture *self, gconstpointer profile)
{
  g_autoptr (GBytes) bytes = ls_test_quote (profile);
  g_autofree char *path = ls_test_write_file ("profile.txt", bytes);

  self->window = ls_driver_open_window ();
  self->selection = ls_capture_view_get_selection (ls_driver_open_capture (self->window, path));
  ls_driver_click_text (ls_driver_find_type (self->window, GTK_TYPE_STACK_SWITCHER), "Source");
  LS_WAIT_UNTIL ((self->pane = ls_driver_find_type (self->window, LS_TYPE_SOURCE_PANE)) != NULL
                 && gtk_widget_get_mapped (self->pane))
    ;
}

static void
tear_down (Fixture *self, gconstpointer profile)
{
  ls_driver_close_window (self->window);
}

static gint64
get_selected_number (const Fixture *self)
{
  GtkWidget *view = ls_driver_find_type (self->pane, LS_TYPE_TABLE_VIEW);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
  guint64 index;
  LsTable *table = view ? ls_table_view_get_selected (LS_TABLE_VIEW (view), &index) : NULL;

  if (table == NULL)
    return 0;
  ls_table_get_row (table, index, cells);
  return cells[0].number;
}

static void
wait_for_line (const Fixture *self, gint64 number, const char *text)
{
  LS_WAIT_UNTIL (get_selected_number (self) == number
                 && ls_driver_find_text (self->pane, text) != NULL)
    ;
}

static void
test_folder (Fixture *self, gconstpointer profile)
{
  g_autoptr (GSettings) settings = ls_settings_new ();
  g_autoptr (GString) code = g_string_new (NULL);
  g_autofree char *path = ls_test_path ("draw.c");
  g_autofree char *folder = g_path_get_dirname (path);

  for (int number = 1; number <= N_CODE_LINES; number++)
    g_string_append_printf (code, "\t<b>step_%d;\r\n", number);
  g_assert_true (g_file_set_contents (path, code->str, -1, NULL));
  wait_for_line (self, 200, "draw.c:200");
  g_assert_nonnull (ls_driver_find_text (self->pane, "There is no file “/absent/draw.c” here"));

  g_settings_set_value (settings, "source-folder", g_variant_new_bytestring (folder));
  wait_for_line (self, 200, "        <b>step_200;");
  g_assert_nonnull (ls_driver_find_text (self->pane, "step_199;"));
  g_assert_nonnull (ls_driver_find_text (self->pane, "step_201;"));
  g_assert_null (ls_driver_find_text (self->pane, "There is no file"));
  g_settings_reset (settings, "source-folder");
}

static void
test_follows (Fixture *self, gconstpointer profile)
{
  const LsCapture *capture = ls_selection_get_capture (self->selection);
  LsLocatedEvent sample;

  wait_for_line (self, 200, "draw.c:200");
  ls_selection_set_range (self->selection, (LsRange){ 2 * NS_PER_S, 2 * NS_PER_S + 1 });
  wait_for_line (self, 20, "draw.c:20");
  ls_selection_set_range (self->selection, (LsRange){ 1, 2 });
  LS_WAIT_UNTIL (ls_driver_find_text (self->pane, "selected range") != NULL)
    ;
  ls_selection_set_range (self->selection, (LsRange){ 0, 0 });

  ls_selection_set_highlight (self->selection, "main", ls_capture_get_stack (capture, 1)->function);
  wait_for_line (self, 7, "main.c:7");
  g_assert_true (
      ls_capture_locate (capture, ls_event_id (ls_capture_get_row (capture, 0), 2), &sample));
  ls_selection_set_event (self->selection, &sample, FALSE);
  wait_for_line (self, 20, "draw.c:20");
  g_assert_true (ls_selection_set_filter (self->selection, "-draw", NULL, NULL));
  wait_for_line (self, 9, "“draw” has no samples here");
}

static void
test_choice (Fixture *self, gconstpointer profile)
{
  wait_for_line (self, 200, "draw.c:200");
  ls_driver_click_text (self->window, "draw · draw.c");
  LS_WAIT_UNTIL (ls_driver_find_text (self->window, "main · main.c") != NULL)
    ;
  ls_driver_send ("key Down Return");
  wait_for_line (self, 7, "main.c:9");
  g_assert_nonnull (ls_driver_find_text (self->window, "1 self, 4 total"));
}

static void
test_no_lines (Fixture *self, gconstpointer profile)
{
  LS_WAIT_UNTIL (ls_driver_find_text (self->pane, "perf script -F +srcline") != NULL)
    ;
  g_assert_null (ls_driver_find_text (self->window, "Source Folder"));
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
  g_test_add ("/window/source-folder", Fixture, PROFILE, set_up, test_folder, tear_down);
  g_test_add ("/window/source-follows", Fixture, PROFILE, set_up, test_follows, tear_down);
  g_test_add ("/window/source-choice", Fixture, PROFILE, set_up, test_choice, tear_down);
  g_test_add ("/window/source-no-lines", Fixture, SAMPLE (1) BARE_FRAME SAMPLE (2) BARE_FRAME,
              set_up, test_no_lines, tear_down);
  status = g_test_run ();
  ls_driver_stop ();
  return status;
}
