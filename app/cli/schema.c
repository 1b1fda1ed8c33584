/* plait-cli schema: the file format's JSON Schema. It is schema-frame.json, with a definition of
 * the node types made from their declarations. It is never translated. */

#include "app/cli/schema.h"

#include <glib/gi18n.h>

#include "app/cli/console.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/common-settings.h"
#include "engine/record/build.h"

static JsonObject *
new_values_with_entries (const PlaitSetting *setting)
{
  JsonObject *schema = plait_schema_new_values (setting);

  if (setting->kind == PLAIT_SETTING_LIST)
    json_object_set_object_member (schema, "items", plait_schema_new_config (setting->items, NULL));
  return schema;
}

/* Adds its words and its default, which say nothing of what it may hold. */
static void
add_help (JsonObject *schema, const PlaitSetting *setting)
{
  json_object_set_string_member (schema, "title", setting->label);
  if (setting->help != NULL)
    json_object_set_string_member (schema, "description", setting->help);
  if (setting->default_json != NULL)
    json_object_set_member (schema, "default", json_from_string (setting->default_json, NULL));
}

/* Finds or adds the rule for @condition in the "allOf" of @schema, and returns its "then". That has
 * "properties", and belongs to @schema. */
static JsonObject *
ensure_rule (JsonObject *schema, JsonObject *condition)
{
  if (!json_object_has_member (schema, "allOf"))
    json_object_set_array_member (schema, "allOf", json_array_new ());

  JsonArray *rules = json_object_get_array_member (schema, "allOf");
  JsonObject *rule;

  for (guint i = 0; i < json_array_get_length (rules); i++)
    {
      rule = json_array_get_object_element (rules, i);
      if (json_object_equal (json_object_get_object_member (rule, "if"), condition))
        return json_object_get_object_member (rule, "then");
    }

  rule = plait_schema_nest ("if", json_object_ref (condition));
  json_object_set_object_member (rule, "then", plait_schema_parse ("{\"properties\":{}}"));
  json_array_add_object_element (rules, rule);
  return json_object_get_object_member (rule, "then");
}

static void
set_property (JsonObject *schema, const char *name, JsonObject *values)
{
  json_object_set_object_member (json_object_get_object_member (schema, "properties"), name,
                                 values);
}

JsonObject *
plait_schema_new_config (const PlaitSetting *settings, const PlaitSetting *common)
{
  PlaitConfig config = { .settings = settings, .common = common, .json = PLAIT_SPAN ("{}") };
  g_autoptr (GPtrArray) declared = plait_config_list_declared (&config);
  JsonObject *schema =
      plait_schema_parse ("{\"type\":\"object\",\"additionalProperties\":false,\"properties\":{}}");

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = g_ptr_array_index (declared, i);
      g_autoptr (JsonObject) condition = plait_schema_new_condition (&config, setting);

      /* A setting that does not apply may hold anything, so its values go under its condition. */
      if (condition != NULL)
        set_property (ensure_rule (schema, condition), setting->name,
                      new_values_with_entries (setting));

      if (setting == plait_config_find_declared (&config, setting->name))
        {
          JsonObject *property = condition == NULL ? new_values_with_entries (setting)
                                                   : json_object_new ();

          add_help (property, setting);
          set_property (schema, setting->name, property);
        }
    }

  return schema;
}

static JsonObject *
new_types (void)
{
  g_auto (GStrv) names = plait_node_types_dup_names (plait_node_types ());
  JsonObject *known = plait_schema_list ("enum", (const char *const *) names);
  JsonObject *schema = plait_schema_nest ("properties", plait_schema_nest ("type", known));

  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    {
      JsonObject *name = json_object_new ();
      g_autoptr (JsonObject) is_of_type = plait_schema_nest ("properties",
                                                             plait_schema_nest ("type", name));

      json_object_set_string_member (name, "const", (*type)->name);

      JsonObject *node = ensure_rule (schema, is_of_type);

      json_object_set_string_member (node, "description", (*type)->help);
      set_property (node, "config",
                    plait_schema_new_config (plait_node_type_get_settings (*type),
                                             plait_common_settings ((*type)->routes_failures)));
    }

  return schema;
}

static PlaitExit
print_schema (void)
{
  g_autoptr (JsonObject) schema = plait_schema_load ("schema-frame.json");
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), schema);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *compact = NULL;
  JsonObject *definitions = json_object_get_object_member (schema, "$defs");

  json_object_set_object_member (definitions, "types", new_types ());
  plait_schema_add_operator_form (definitions);

  /* It is indented like all of Plait's JSON. json-glib would put a space before each colon. */
  compact = json_to_string (root, FALSE);
  plait_build_pretty (text, plait_span_of_text (compact), 0);
  g_string_append_c (text, '\n');
  return plait_console_print (text->str);
}

static PlaitExit
schema_main (GStrv arguments)
{
  g_autoptr (GOptionContext) context = plait_command_new_context (&plait_schema_command);
  g_auto (GStrv) operands = plait_command_parse (&plait_schema_command, context, arguments);

  return operands != NULL ? print_schema () : PLAIT_EXIT_USAGE;
}

const PlaitCommand plait_schema_command = {
  .name = "schema",
  .summary = N_ ("Print the JSON Schema of pipeline files."),
  .main = schema_main,
};
