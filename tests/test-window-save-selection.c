#include "app/save-selection-job.h"
#include "app/save-selection.h"
#include "tests/window-driver.h"

static const char TRACE[] = "[{'ph':'X','name':'/home/grace/a','pid':1,'tid':1,'ts':0,'dur':10},"
                            "{'ph':'X','name':'late','pid':1,'tid':1,'ts':20,'dur':10}]";

static void
test_preview (void)
{
  g_autoptr (GBytes) trace = ls_test_quote (TRACE);
  g_autofree char *input = ls_test_write_file ("in.json", trace);
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, input);
  GtkWindow *dialog;

  ls_selection_set_range (ls_capture_view_get_selection (view), (LsRange){ 4000, 15000 });
  gtk_widget_activate_action (GTK_WIDGET (window), "win.save-selection", NULL);
  LS_WAIT_UNTIL ((dialog = ls_driver_find_dialog (window)) != NULL)
    ;
  g_assert_true (LS_IS_SAVE_SELECTION (dialog));
  ls_driver_focus (dialog);
  g_assert_nonnull (ls_driver_find_text (dialog, "Selected range"));
  ls_driver_send ("key alt+a");
  LS_WAIT_UNTIL (ls_driver_find_text (dialog, "/home/grace → ~") != NULL)
    ;
  gtk_widget_activate_action (GTK_WIDGET (dialog), "selection.cancel", NULL);
  LS_WAIT_UNTIL (ls_driver_find_dialog (window) == NULL)
    ;
  ls_driver_close_window (window);
}

static void
test_keeps_input (void)
{
  g_autoptr (GBytes) trace = ls_test_quote (TRACE);
  g_autofree char *input = ls_test_write_file ("in.json", trace);
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, input);
  LsSaveOptions options = { ls_selection_dup_scope (ls_capture_view_get_selection (view)),
                            LS_SAVE_CHROME_JSON, ls_notes_new () };
  LsSaveJob *job = ls_save_job_new (window, &options, input);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) after = NULL;

  ls_save_job_run (job, NULL, &error);
  ls_save_job_release (job);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  after = ls_test_read_file (input);
  g_assert_true (g_bytes_equal (after, trace));
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/save-selection-preview", test_preview);
  g_test_add_func ("/window/save-selection-keeps-input", test_keeps_input);
  return ls_driver_run_tests ();
}
