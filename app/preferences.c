#include "app/preferences.h"

#include "config.h"

void
ls_preferences_show (GtkWindow *parent, GSettings *settings)
{
  /* Each is the id of a switch and its key. */
  static const char *const switches[] = { "debuginfod", "restore-views", "hide-unmatched-lanes",
                                          "snap-to-edges" };
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (RESOURCE_PATH "/ui/preferences.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  g_settings_bind (settings, "symbol-path", gtk_builder_get_object (builder, "symbol_path"), "text",
                   G_SETTINGS_BIND_DEFAULT);
  for (gsize i = 0; i < G_N_ELEMENTS (switches); i++)
    g_settings_bind (settings, switches[i], gtk_builder_get_object (builder, switches[i]), "active",
                     G_SETTINGS_BIND_DEFAULT);
  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
