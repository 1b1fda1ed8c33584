#include "app/cli/schema-values.h"

#include "engine/record/build.h"

#define PATH_SCHEMA "{\"$ref\":\"#/$defs/path\"}"
#define TEXTS_SCHEMA "{\"type\":\"array\",\"items\":{\"type\":\"string\"}}"

static void
build_choices (GString *out, const PlaitSetting *setting)
{
  g_string_append (out, "{\"enum\":[");
  for (const PlaitChoice *choice = setting->choices; choice->name != NULL; choice++)
    {
      plait_build_comma (out);
      plait_build_text (out, plait_span_of_text (choice->name));
    }
  if (plait_setting_value_is_empty (setting, PLAIT_SPAN ("\"\"")))
    plait_build_element (out, PLAIT_SPAN ("\"\""));
  g_string_append (out, "]}");
}

void
plait_schema_build_values (GString *out, const PlaitSetting *setting)
{
  static const char *const schemas[PLAIT_SETTING_LIST + 1] = {
    [PLAIT_SETTING_TEXTS] = TEXTS_SCHEMA,
    [PLAIT_SETTING_COMMAND] = TEXTS_SCHEMA,
    [PLAIT_SETTING_FLAG] = "{\"type\":\"boolean\"}",
    [PLAIT_SETTING_SECONDS] = "{\"$ref\":\"#/$defs/seconds\"}",
    [PLAIT_SETTING_PATH] = PATH_SCHEMA,
    [PLAIT_SETTING_ARRAY_PATH] = PATH_SCHEMA,
    [PLAIT_SETTING_PATHS] = "{\"$ref\":\"#/$defs/paths\"}",
    [PLAIT_SETTING_LIST] = "{\"type\":\"array\"}",
  };

  if (setting->kind == PLAIT_SETTING_CHOICE)
    build_choices (out, setting);
  else if (setting->kind == PLAIT_SETTING_CHOICES)
    {
      g_string_append (out, "{\"type\":\"array\",\"items\":");
      build_choices (out, setting);
      g_string_append_c (out, '}');
    }
  else if (setting->kind == PLAIT_SETTING_COUNT)
    g_string_append_printf (out, "{\"$ref\":\"#/$defs/count\",\"minimum\":%" G_GINT64_FORMAT "}",
                            setting->minimum);
  else
    g_string_append (out,
                     schemas[setting->kind] ? schemas[setting->kind] : "{\"type\":\"string\"}");
}
