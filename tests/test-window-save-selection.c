#include "app/save-selection.h"
#include "tests/window-driver.h"

static const char TRACE[] = "[{'ph':'X','name':'/home/grace/a','pid':1,'tid':1,'ts':0,'dur':10},"
                            "{'ph':'X','name':'late','pid':1,'tid':1,'ts':20,'dur':10}]";

static GtkWidget *
find_file_chooser (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

      if (GTK_IS_FILE_CHOOSER (window) && gtk_widget_get_mapped (window))
        return window;
    }
  return NULL;
}

static void
test_save (void)
{
  g_autoptr (GBytes) trace = ls_test_quote (TRACE);
  g_autofree char *input = ls_test_write_file ("in.json", trace);
  g_autofree char *typed = ls_test_path ("part");
  g_autofree char *path = ls_test_path ("part.lanes");
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view = ls_driver_open_capture (window, input);
  g_autoptr (LsCapture) saved = NULL;
  g_autofree char *lanes = NULL;
  GtkWindow *dialog;

  ls_selection_set_range (ls_capture_view_get_selection (view), (LsRange){ 4000, 15000 });
  gtk_widget_activate_action (GTK_WIDGET (window), "win.save-selection", NULL);
  LS_WAIT_UNTIL ((dialog = ls_driver_find_dialog (window)) != NULL)
    ;
  g_assert_true (LS_IS_SAVE_SELECTION (dialog));
  ls_driver_focus (dialog);
  ls_driver_send ("key alt+a");
  LS_WAIT_UNTIL (ls_driver_find_text (dialog, "/home/grace → ~") != NULL)
    ;
  ls_driver_send ("key alt+s");
  LS_WAIT_UNTIL (find_file_chooser () != NULL)
    ;
  ls_driver_focus (GTK_WINDOW (find_file_chooser ()));
  ls_driver_send ("key ctrl+l ctrl+a");
  ls_driver_send ("type --delay 2 '%s'", typed);
  LS_WAIT_UNTIL (find_file_chooser () == NULL)
    ls_driver_send ("key Return");
  LS_WAIT_UNTIL (ls_driver_find_text (window, "Saved “part.lanes”") != NULL)
    ;
  saved = ls_load_path (path, NULL, NULL);
  lanes = ls_test_dump_lanes (saved);
  g_assert_true (g_str_has_suffix (lanes, ": ~/a[0,6000)"));
  g_assert_cmpint (saved->duration_ns, ==, 11000);
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/save-selection", test_save);
  return ls_driver_run_tests ();
}
