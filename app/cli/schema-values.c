/* The smallest schemas: constants, single keywords, and the values of one setting. */

#include "app/cli/schema.h"

#define PATH_SCHEMA "{\"$ref\":\"#/$defs/path\"}"
#define TEXTS_SCHEMA "{\"type\":\"array\",\"items\":{\"type\":\"string\"}}"
#define TEXT_SETS_SCHEMA                                                                           \
  ("{\"type\":\"array\",\"items\":"                                                                \
   "{\"type\":\"array\",\"minItems\":2,\"items\":{\"type\":\"string\"}}}")

JsonObject *
plait_schema_parse (const char *json)
{
  g_autoptr (JsonNode) node = json_from_string (json, NULL);

  g_return_val_if_fail (node != NULL, NULL);

  return json_node_dup_object (node);
}

JsonObject *
plait_schema_load (const char *resource_name)
{
  g_autofree char *path = g_strconcat ("/org/plait/Plait/cli/", resource_name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);

  return plait_schema_parse (g_bytes_get_data (bytes, NULL));
}

JsonObject *
plait_schema_nest (const char *name, JsonObject *inner)
{
  JsonObject *outer = json_object_new ();

  json_object_set_object_member (outer, name, inner);
  return outer;
}

JsonObject *
plait_schema_list (const char *keyword, const char *const *texts)
{
  JsonObject *schema = json_object_new ();
  JsonArray *list = json_array_new ();

  for (; *texts != NULL; texts++)
    json_array_add_string_element (list, *texts);
  json_object_set_array_member (schema, keyword, list);
  return schema;
}

static JsonObject *
new_choices (const PlaitSetting *setting)
{
  g_auto (GStrv) names = plait_setting_dup_choice_names (setting);
  JsonObject *schema = plait_schema_list ("enum", (const char *const *) names);

  if (plait_setting_value_is_empty (setting, PLAIT_SPAN ("\"\"")))
    json_array_add_string_element (json_object_get_array_member (schema, "enum"), "");
  return schema;
}

JsonObject *
plait_schema_new_values (const PlaitSetting *setting)
{
  static const char *const schemas[PLAIT_SETTING_LIST + 1] = {
    [PLAIT_SETTING_TEXTS] = TEXTS_SCHEMA,
    [PLAIT_SETTING_COMMAND] = TEXTS_SCHEMA,
    [PLAIT_SETTING_TEXT_SETS] = TEXT_SETS_SCHEMA,
    [PLAIT_SETTING_VALUES] = "{\"type\":\"array\"}",
    [PLAIT_SETTING_PARAMS] = "{\"type\":\"object\",\"additionalProperties\":{\"type\":\"string\"}}",
    [PLAIT_SETTING_FRACTION] = "{\"type\":\"number\",\"minimum\":0,\"maximum\":1}",
    [PLAIT_SETTING_FLAG] = "{\"type\":\"boolean\"}",
    [PLAIT_SETTING_COUNT] = "{\"$ref\":\"#/$defs/count\"}",
    [PLAIT_SETTING_SECONDS] = "{\"$ref\":\"#/$defs/seconds\"}",
    [PLAIT_SETTING_PATH] = PATH_SCHEMA,
    [PLAIT_SETTING_ARRAY_PATH] = PATH_SCHEMA,
    [PLAIT_SETTING_PATHS] = "{\"$ref\":\"#/$defs/paths\"}",
    [PLAIT_SETTING_EXPRESSION] = "{\"type\":[\"string\",\"number\"]}",
    [PLAIT_SETTING_CHOICES] = "{\"type\":\"array\"}",
    [PLAIT_SETTING_LIST] = "{\"type\":\"array\"}",
  };
  const char *json = schemas[setting->kind];
  JsonObject *schema;

  if (setting->kind == PLAIT_SETTING_CHOICE)
    return new_choices (setting);

  schema = plait_schema_parse (json != NULL ? json : "{\"type\":\"string\"}");
  if (setting->kind == PLAIT_SETTING_CHOICES)
    json_object_set_object_member (schema, "items", new_choices (setting));
  else if (setting->kind == PLAIT_SETTING_COUNT)
    json_object_set_int_member (schema, "minimum", setting->minimum);
  return schema;
}
