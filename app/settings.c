#include "app/settings.h"

#include "config.h"

static GSettingsSchema *
find_schema_in (const char *folder)
{
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);

  return source ? g_settings_schema_source_lookup (source, APP_ID, FALSE) : NULL;
}

static GSettingsSchema *
find_schema_near_program (void)
{
  static const char *const places[] = { "resources", "../share/glib-2.0/schemas" };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program ? g_path_get_dirname (program) : NULL;
  GSettingsSchema *schema = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (places) && folder != NULL && schema == NULL; i++)
    {
      g_autofree char *place = g_build_filename (folder, places[i], NULL);

      schema = find_schema_in (place);
    }
  return schema;
}

GSettings *
ls_settings_new (void)
{
  g_autoptr (GSettingsSchema) schema = find_schema_near_program ();

  return schema ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (APP_ID);
}
