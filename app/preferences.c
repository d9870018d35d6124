#include "app/preferences.h"

#include "config.h"

void
ls_preferences_show (GtkWindow *parent, GSettings *settings)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (RESOURCE_PATH "/ui/preferences.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  g_settings_bind (settings, "symbol-path", gtk_builder_get_object (builder, "symbol_path"), "text",
                   G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "debuginfod", gtk_builder_get_object (builder, "debuginfod"), "active",
                   G_SETTINGS_BIND_DEFAULT);
  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
