#include <signal.h>

#include "app/record-window/bar.h"
#include "app/record-window/dialog.h"
#include "app/settings.h"
#include "model/base/experiments.h"
#include "tests/window-stage.h"

typedef struct
{
  LsWindow *window;
  GtkWindow *dialog;
  GSettings *settings;
  char *folder; /* of the captures */
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  *self =
      (Fixture){ ls_driver_open_window (), NULL, ls_settings_new (), ls_test_path ("captures") };
  g_settings_set_string (self->settings, "record-output-folder", self->folder);
  g_setenv ("LANESCOPE_CLI", g_getenv ("CLI"), TRUE);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_auto (GStrv) keys = NULL;

  if (self->window != NULL)
    ls_driver_close_window (self->window);
  ls_stage_wait_for_jobs ();
  g_object_get (self->settings, "settings-schema", &schema, NULL);
  keys = g_settings_schema_list_keys (schema);
  for (char **key = keys; *key != NULL; key++)
    if (g_str_has_prefix (*key, "record-"))
      g_settings_reset (self->settings, *key);
  g_object_unref (self->settings);
  g_free (self->folder);
}

static void
wait_for_text (gpointer root, const char *text)
{
  g_test_message ("Waiting for “%s”", text);
  LS_WAIT_UNTIL (ls_driver_find_text (root, text) != NULL)
    ;
}

static void
wait_for_dialog (Fixture *self)
{
  LS_WAIT_UNTIL ((self->dialog = ls_driver_find_dialog (self->window)) != NULL)
    ;
  ls_driver_focus (self->dialog);
}

static void
wait_for_window (Fixture *self)
{
  LS_WAIT_UNTIL (ls_driver_find_dialog (self->window) == NULL)
    ;
  ls_driver_focus (GTK_WINDOW (self->window));
}

static gpointer
get_field (Fixture *self, const char *id)
{
  return gtk_widget_get_template_child (GTK_WIDGET (self->dialog), LS_TYPE_RECORD_DIALOG, id);
}

static void
open_dialog (Fixture *self, const char *program, const char *arguments)
{
  ls_stage_activate (self->window, "win.record");
  wait_for_dialog (self);
  gtk_editable_set_text (get_field (self, "record-program"), program);
  gtk_editable_set_text (get_field (self, "record-arguments"), arguments);
}

static void
press_record (Fixture *self)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (self->dialog), "dialog.record", NULL));
}

static void
start (Fixture *self, const char *program, const char *arguments)
{
  open_dialog (self, program, arguments);
  press_record (self);
  wait_for_window (self);
}

static void
wait_for_end (Fixture *self)
{
  LS_WAIT_UNTIL (g_action_group_get_action_enabled (G_ACTION_GROUP (self->window), "record"))
    ;
}

static int
count_tabs (Fixture *self)
{
  return adw_tab_view_get_n_pages (ls_window_get_tabs (self->window));
}

static guint
count_captures (Fixture *self)
{
  g_autoptr (GDir) folder = g_dir_open (self->folder, 0, NULL);
  const char *name;
  guint count = 0;

  while ((name = g_dir_read_name (folder)) != NULL)
    count += g_str_has_suffix (name, ".lanes");
  return count;
}

static void
test_stop (Fixture *self, gconstpointer data)
{
  g_autofree char *remembered = NULL;

  ls_driver_send ("key ctrl+r");
  wait_for_dialog (self);
  ls_stage_assert_mnemonics (GTK_WIDGET (self->dialog));
  ls_driver_send ("type --delay 1 sleep");
  gtk_editable_set_text (get_field (self, "record-arguments"), "600");
  ls_driver_send ("key Return");
  wait_for_window (self);
  wait_for_text (self->window, "Recording sleep");
  ls_stage_assert_mnemonics (GTK_WIDGET (self->window));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (self->window), "record"));

  ls_driver_click_text (self->window, "Stop");
  ls_driver_wait_for_view (self->window);
  wait_for_text (self->window, "Saved in");
  g_assert_null (ls_driver_find_type (self->window, LS_TYPE_RECORD_BAR));
  g_assert_true (
      g_str_has_prefix (ls_capture_page_get_title (ls_window_get_page (self->window)), "sleep-"));
  remembered = g_settings_get_string (self->settings, "record-arguments");
  g_assert_cmpstr (remembered, ==, "600");
}

/* The words reach the program as they are quoted, and no shell of ours expands them. */
static void
test_failing_program (Fixture *self, gconstpointer data)
{
  g_autofree char *folder = ls_test_path ("start here");
  GtkWidget *bar;

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_settings_set_string (self->settings, "record-folder", folder);
  g_settings_set_string (self->settings, "record-environment", "A=1 B='x y'");
  start (self, "sh",
         "-c 'sleep 0.2; seq 5000; echo \"$1|$2|$A|$B|${PWD##*/}\" >&2; exit 3' sh '<b> &' $HOME");
  wait_for_end (self);
  bar = ls_driver_find_type (self->window, LS_TYPE_RECORD_BAR);
  wait_for_text (bar, "sh exited with status 3.");
  wait_for_text (bar, "5000\n<b> &|$HOME|1|x y|start here");
  ls_driver_wait_for_view (self->window);
  ls_stage_show_pane (self->window, 0);
  wait_for_text (self->window, "The program failed with exit status 3.");
  gtk_widget_activate_action (bar, "bar.dismiss", NULL);
  g_assert_false (gtk_widget_get_visible (bar));
}

static void
assert_complaint (Fixture *self, const char *id, const char *value, const char *complaint)
{
  GtkWidget *field = get_field (self, id);
  g_autofree char *before = g_strdup (gtk_editable_get_text (GTK_EDITABLE (field)));

  gtk_editable_set_text (GTK_EDITABLE (field), value);
  press_record (self);
  wait_for_text (self->dialog, complaint);
  g_assert_nonnull (ls_driver_find_text (gtk_widget_get_next_sibling (field), complaint));
  gtk_editable_set_text (GTK_EDITABLE (field), before);
  g_assert_null (ls_driver_find_text (self->dialog, complaint));
}

static void
test_mistakes (Fixture *self, gconstpointer data)
{
  g_autofree char *missing = ls_test_path ("missing");
  g_autofree char *remembered = NULL;

  open_dialog (self, "true", "");
  assert_complaint (self, "record-program", "", "Type the name");
  assert_complaint (self, "record-program", "sleep 5", "only the program");
  assert_complaint (self, "record-program", missing, "Cannot start");
  assert_complaint (self, "record-arguments", "'open", "not closed");
  assert_complaint (self, "record-arguments", "--color #fff", "starts with #");
  assert_complaint (self, "record-folder", missing, "Cannot enter");
  assert_complaint (self, "record-environment", "A", "Write NAME=VALUE");
  assert_complaint (self, "record-output-folder", "/dev/null/captures", "Cannot save");
  g_setenv ("LANESCOPE_CLI", missing, TRUE);
  assert_complaint (self, "record-program", "false", "Cannot start the recorder");
  g_setenv ("LANESCOPE_CLI", "/bin/false", TRUE);
  assert_complaint (self, "record-program", "false", "exited with status 1 and saved nothing");

  ls_driver_send ("key Escape");
  wait_for_window (self);
  remembered = g_settings_get_string (self->settings, "record-program");
  g_assert_cmpstr (remembered, ==, "");
  g_assert_cmpuint (count_captures (self), ==, 0);
}

static void
test_flight (Fixture *self, gconstpointer data)
{
  g_settings_set_boolean (self->settings, "record-flight", TRUE);
  start (self, "sleep", "600");
  for (int n_saved = 1; n_saved <= 2; n_saved++)
    {
      LS_WAIT_UNTIL (
          g_action_group_get_action_enabled (G_ACTION_GROUP (self->window), "save-recording"))
        ;
      ls_driver_click_text (self->window, "Capture Last Seconds");
      LS_WAIT_UNTIL (count_tabs (self) == n_saved)
        ;
    }
  ls_driver_wait_for_view (self->window);
  ls_driver_send ("key ctrl+shift+r");
  wait_for_end (self);
  g_assert_cmpuint (count_captures (self), ==, 2);
}

static char *
dup_steered_program (void)
{
  return g_test_build_filename (G_TEST_BUILT, "record", "core", "steered", NULL);
}

static LsRecordRun *
get_run (Fixture *self)
{
  return ls_record_bar_get_run (
      LS_RECORD_BAR (ls_driver_find_type (self->window, LS_TYPE_RECORD_BAR)));
}

static void
test_live_view (Fixture *self, gconstpointer data)
{
  g_autofree char *program = dup_steered_program ();
  const LsRecordState *state;

  start (self, program, "");
  state = ls_record_run_get_state (get_run (self));
  LS_WAIT_UNTIL (state->readings->len > 1)
    ;
  ls_driver_click_text (self->window, "No Draws");
  wait_for_text (self->window, ls_experiment_get_question (LS_EXPERIMENT_NO_DRAWS));
  ls_driver_click_text (self->window, "Off");
  ls_driver_click_text (self->window, "Detail Frames");
  ls_driver_wait_for_view (self->window);
  wait_for_text (self->window, "vkCmdDraw");
  g_assert_false (state->is_stopping);
  g_assert_null (ls_driver_find_text (self->window, "Diagnose"));
  ls_driver_click_text (self->window, "Live View");
  wait_for_text (self->window, "Diagnose");
  ls_stage_activate (self->window, "win.stop-recording");
  wait_for_end (self);
  g_assert_cmpint (count_tabs (self), ==, 2);
}

static void
test_restart (Fixture *self, gconstpointer data)
{
  g_autofree char *program = dup_steered_program ();

  g_settings_set_boolean (self->settings, "record-keep-running", TRUE);
  g_settings_set_string (self->settings, "record-program", program);
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.run-experiment", "s", "no-vsync");
  wait_for_dialog (self);
  g_assert_cmpuint (adw_combo_row_get_selected (get_field (self, "experiment")), ==,
                    LS_EXPERIMENT_NO_VSYNC);
  assert_complaint (self, "detail", "9-3", "counted from 1");
  adw_combo_row_set_selected (get_field (self, "experiment"), LS_EXPERIMENT_NONE);
  press_record (self);
  wait_for_window (self);

  ls_driver_click_text (self->window, "Detail Frames");
  ls_driver_wait_for_view (self->window);
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.run-experiment", "s",
                              "tiny-textures");
  wait_for_text (self->window, "Restart with Tiny Textures");
  ls_driver_click_text (self->window, "Restart with Tiny Textures");
  wait_for_text (self->window, ls_experiment_get_question (LS_EXPERIMENT_TINY_TEXTURES));
  ls_record_run_quit (get_run (self));
  wait_for_end (self);
  LS_WAIT_UNTIL (ls_capture_page_get_compare_view (ls_window_get_page (self->window)) != NULL)
    ;
  g_assert_cmpuint (count_captures (self), ==, 3);
}

static void
test_stop_in_delay (Fixture *self, gconstpointer data)
{
  g_settings_set_int (self->settings, "record-delay", 600);
  start (self, "sleep", "600");
  wait_for_text (self->window, "The recording of sleep starts");
  ls_stage_activate (self->window, "win.stop-recording");
  wait_for_end (self);
  wait_for_text (self->window, "nothing was recorded");
  g_assert_cmpint (count_tabs (self), ==, 0);
}

static void
test_running_process (Fixture *self, gconstpointer data)
{
  g_autofree char *seconds = g_strdup_printf ("600.%d", getpid ());
  g_autoptr (GSubprocess) sleeper = g_subprocess_new (0, NULL, "sleep", seconds, NULL);

  open_dialog (self, "", "");
  ls_driver_click_text (self->dialog, "Running Process");
  press_record (self);
  wait_for_text (self->dialog, "Choose a process");
  ls_stage_wait_for_jobs ();
  ls_driver_send ("type --delay 1 'sleep %s'", seconds);
  wait_for_text (self->dialog, g_subprocess_get_identifier (sleeper));
  ls_driver_send ("key Return");
  wait_for_window (self);
  wait_for_text (self->window, "Recording sleep");
  ls_stage_activate (self->window, "win.stop-recording");
  wait_for_end (self);
  g_assert_cmpint (count_tabs (self), ==, 1);
  g_subprocess_force_exit (sleeper);
  g_subprocess_wait (sleeper, NULL, NULL);
  g_assert_cmpint (g_subprocess_get_term_sig (sleeper), ==, SIGKILL);
}

static void
test_closing (Fixture *self, gconstpointer data)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self->window));

  start (self, "sleep", "600");
  gtk_window_close (GTK_WINDOW (self->window));
  wait_for_dialog (self);
  ls_driver_click_text (self->dialog, "Keep Recording");
  wait_for_window (self);
  wait_for_text (self->window, "Recording sleep");
  gtk_window_close (GTK_WINDOW (self->window));
  wait_for_dialog (self);
  self->window = NULL;
  ls_driver_click_text (self->dialog, "Stop and Close");
  LS_WAIT_UNTIL (gtk_application_get_windows (application) == NULL)
    ;
  g_assert_cmpuint (count_captures (self), ==, 1);
}

static void
test_never_overwrites (Fixture *self, gconstpointer data)
{
  g_settings_set_string (self->settings, "record-program", "./..game: two");
  for (guint count = 1; count <= 3; count++)
    {
      g_autoptr (LsRecordRequest) request = ls_record_request_new (self->settings, 0, NULL, NULL);

      g_assert_nonnull (strstr (request->output_path, "/captures/game--two-"));
      g_assert_true (g_file_set_contents (request->output_path, "", 0, NULL));
      g_assert_cmpuint (count_captures (self), ==, count);
    }
}

static void
test_file_chooser (Fixture *self, gconstpointer data)
{
  ls_stage_end_leak_checks ();
  open_dialog (self, "", "");
  gtk_widget_activate_action (GTK_WIDGET (self->dialog), "dialog.choose", "s", "record-program");
  ls_stage_answer ("/opt/my game/run");
  g_assert_cmpstr (gtk_editable_get_text (get_field (self, "record-program")), ==,
                   "/opt/my game/run");
  gtk_window_close (self->dialog);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*run) (Fixture *self, gconstpointer data);
  } cases[] = {
    { "/window/record-stop", test_stop },
    { "/window/record-failing-program", test_failing_program },
    { "/window/record-mistakes", test_mistakes },
    { "/window/record-flight", test_flight },
    { "/window/record-live-view", test_live_view },
    { "/window/record-restart", test_restart },
    { "/window/record-stop-in-delay", test_stop_in_delay },
    { "/window/record-running-process", test_running_process },
    { "/window/record-closing", test_closing },
    { "/window/record-never-overwrites", test_never_overwrites },
    /* Last, as it ends the leak checks. */
    { "/window/record-file-chooser", test_file_chooser },
  };

  ls_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add (cases[i].path, Fixture, NULL, set_up, cases[i].run, tear_down);
  return ls_driver_run_tests ();
}
