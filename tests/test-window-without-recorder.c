/* Built only with -Drecorder=false. */
#include "tests/window-driver.h"

static void
test_record_explains (void)
{
  LsWindow *window = ls_driver_open_window ();
  GtkWindow *dialog;

  ls_driver_send ("key ctrl+r");
  LS_WAIT_UNTIL ((dialog = ls_driver_find_dialog (window)) != NULL)
    ;
  LS_WAIT_UNTIL (ls_driver_find_text (dialog, "without its recorder") != NULL)
    ;
  gtk_window_close (dialog);
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/record-explains", test_record_explains);
  return ls_driver_run_tests ();
}
