#include "app/settings.h"

#include "config.h"
#include "folders-config.h"
#include "model/base/own-files.h"

GSettings *
ls_settings_new (void)
{
  g_autofree char *folder = ls_dup_own_folder ("resources", SCHEMA_FOLDER);
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source ? g_settings_schema_source_lookup (source, APP_ID, FALSE) : NULL;

  return schema ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (APP_ID);
}
