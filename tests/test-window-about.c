/* The About window's debug information. It has a program of its own: together with a capture's
 * widgets, it outgrows GLib's first table of quarks, which GLib then leaks on purpose. */
#include <string.h>

#include "tests/window-driver.h"

static void
test_about (void)
{
  static const char *const keys[] = { "Build",         "GTK",      "libadwaita",
                                      "GLib",          "Cairo",    "Pango",
                                      "zstd",          "OS",       "CPU",
                                      "GPU",           "Desktop",  "Display backend: Gdk",
                                      "Renderer: Gsk", "Scale: 1", "Locale" };
  LsWindow *window = ls_driver_open_window ();
  const char *facts;

  gtk_widget_activate_action (GTK_WIDGET (window), "app.about", NULL);
  LS_WAIT_UNTIL (ls_driver_find_dialog (window) != NULL)
    ;
  facts = adw_about_window_get_debug_info (ADW_ABOUT_WINDOW (ls_driver_find_dialog (window)));
  g_assert_true (g_str_has_prefix (facts, "Lanescope: "));
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    g_assert_nonnull (strstr (facts, keys[i]));
  g_assert_null (strstr (facts, "/home/"));
  gtk_window_close (ls_driver_find_dialog (window));
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/about", test_about);
  return ls_driver_run_tests ();
}
