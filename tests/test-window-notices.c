/* Toasts, the main menu's underlined letters, and the recent files. */
#include "tests/window-stage.h"
#include "widgets/toasts.h"

static AdwToast *
show (LsWindow *window, const char *title, AdwToastPriority priority, guint timeout_s)
{
  AdwToast *toast = g_object_new (ADW_TYPE_TOAST, "title", title, "priority", priority, "timeout",
                                  timeout_s, NULL);

  ls_window_add_toast (window, g_object_ref (toast));
  return toast;
}

/* With animations, as the fault in libadwaita needs a toast that is still sliding away. */
static void
test_toasts (void)
{
  LsWindow *window = (ls_stage_set_animated (TRUE), ls_driver_open_window ());
  g_autoptr (AdwToast) passing = show (window, "Passing", ADW_TOAST_PRIORITY_NORMAL, 600);
  g_autoptr (AdwToast) unwanted = show (window, "Unwanted", ADW_TOAST_PRIORITY_NORMAL, 0);
  g_autoptr (AdwToast) lasting = show (window, "Lasting", ADW_TOAST_PRIORITY_NORMAL, 0);
  g_autoptr (AdwToast) urgent = show (window, "Urgent", ADW_TOAST_PRIORITY_HIGH, 0);
  g_autoptr (AdwToast) late = NULL;

  LS_WAIT_UNTIL (ls_driver_find_text (window, "Urgent") != NULL)
    ;
  ls_toast_withdraw (unwanted);
  ls_toast_withdraw (urgent);
  ls_toast_withdraw (urgent);

  LS_WAIT_UNTIL (ls_driver_find_text (window, "Passing") == NULL
                 && ls_driver_find_text (window, "Urgent") == NULL)
    ;
  g_assert_nonnull (ls_driver_find_text (window, "Lasting"));
  late = show (window, "Late", ADW_TOAST_PRIORITY_HIGH, 0);
  g_assert_null (ls_driver_find_text (window, "Late"));
  ls_toast_withdraw (lasting);
  LS_WAIT_UNTIL (ls_driver_find_text (window, "Late") != NULL)
    ;
  g_assert_null (ls_driver_find_text (window, "Unwanted"));
  g_object_unref (show (window, "Left waiting", ADW_TOAST_PRIORITY_NORMAL, 0));
  ls_driver_close_window (window);
  ls_stage_set_animated (FALSE);
}

static void
test_summary_from_share (void)
{
  g_autofree char *path = ls_stage_write_game ("game.json", 1000, 1);
  LsWindow *window = ls_driver_open_window ();
  GtkWindow *dialog;

  ls_stage_open (window, path, NULL);
  ls_stage_activate (window, "win.share");
  dialog = ls_driver_find_dialog (window);
  gtk_widget_activate_action (GTK_WIDGET (dialog), "win.copy-summary", "s", "text");
  LS_WAIT_UNTIL (ls_driver_find_text (dialog, "Copied the summary") != NULL)
    ;
  gtk_widget_activate_action (GTK_WIDGET (dialog), "win.copy-summary", "s", "bbcode");
  gtk_window_close (dialog);
  LS_WAIT_UNTIL (ls_driver_find_text (window, "as BBCode") != NULL)
    ;
  ls_driver_close_window (window);
}

static void
test_mnemonics (void)
{
  static const char *const submenus[] = { "Copy Summary", "Zoom", "Go", "Notes", "Lanes", "Style" };
  LsWindow *window = ls_driver_open_window ();
  GtkWidget *menu;

  ls_driver_send ("key F10");
  menu = ls_driver_find_type (window, GTK_TYPE_POPOVER_MENU);
  ls_stage_assert_mnemonics (menu);
  for (gsize i = 0; i < G_N_ELEMENTS (submenus); i++)
    {
      ls_driver_click_text (menu, submenus[i]);
      g_assert_null (ls_driver_find_text (menu, "Preferences"));
      ls_stage_assert_mnemonics (menu);
      ls_driver_click_text (menu, submenus[i]);
    }
  gtk_popover_popdown (GTK_POPOVER (menu));
  ls_driver_close_window (window);
}

static void
test_short_name (void)
{
  g_autofree char *path = ls_stage_write_game ("i", 1000, 1);
  LsWindow *window = ls_driver_open_window ();

  ls_driver_open_capture (window, path);
  ls_window_close_tab (window);
  ls_driver_click_text (window, "short-name/i");
  ls_driver_wait_for_view (window);
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/toasts", test_toasts);
  g_test_add_func ("/window/summary-from-share", test_summary_from_share);
  g_test_add_func ("/window/mnemonics", test_mnemonics);
  g_test_add_func ("/window/short-name", test_short_name);
  return ls_driver_run_tests ();
}
