#include "config.h"

#include "ui/document/settings.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"

static GSettingsSchema *schema;

gboolean
plait_settings_load_schema (const char *folder, GError **error)
{
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
  g_autofree char *shown = g_filename_display_name (folder);

  g_clear_pointer (&schema, g_settings_schema_unref);
  if (source != NULL)
    schema = g_settings_schema_source_lookup (source, PLAIT_APP_ID, FALSE);

  if (schema == NULL)
    plait_set_error (error, PLAIT_ERROR_FILE,
                     _ ("Plait is not fully installed: its settings are not compiled in “%s”. Run "
                        "glib-compile-schemas on that folder."),
                     shown);

  return schema != NULL;
}

GSettings *
plait_settings_new (void)
{
  g_assert (schema != NULL);

  return g_settings_new_full (schema, NULL, NULL);
}
