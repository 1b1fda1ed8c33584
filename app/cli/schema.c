/* plait-cli schema: the file format's JSON Schema. It is schema-frame.json, with a definition of
 * the node types made from their declarations. It is never translated. */

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "app/cli/console.h"
#include "app/cli/schema-conditions.h"
#include "app/cli/schema-values.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/common-settings.h"
#include "engine/pipeline/members.h"
#include "engine/record/scan.h"

#define FRAME_RESOURCE "/org/plait/Plait/cli/schema-frame.json"

static void build_config (GString *out, const PlaitConfig *config);

/* Adds to the object that is open in @out. */
static void
add_values (GString *out, const PlaitSetting *setting)
{
  g_autoptr (GString) values = g_string_new (NULL);

  plait_schema_build_values (values, setting);
  plait_build_contents (out, plait_span_of_string (values));
  if (setting->kind != PLAIT_SETTING_LIST)
    return;

  plait_build_name (out, "items");
  build_config (out, &(PlaitConfig){ .settings = setting->items, .json = PLAIT_SPAN ("{}") });
}

/* Adds its words and its default, which say nothing of what it may hold. */
static void
add_help (GString *out, const PlaitSetting *setting)
{
  plait_build_text_member (out, "title", setting->label);
  plait_build_text_member (out, "description", setting->help);
  if (setting->default_json != NULL)
    g_string_append_printf (out, ",\"default\":%s", setting->default_json);
}

static gboolean
is_common (const PlaitConfig *config, const char *name)
{
  return plait_config_find_declared (
             &(PlaitConfig){ .settings = config->settings, .json = config->json }, name) == NULL;
}

/* The common settings are defined once, but their defaults depend on the type. */
static void
add_property (GString *out, const PlaitConfig *config, const PlaitSetting *setting)
{
  g_autofree char *condition = plait_schema_dup_condition (config, setting);

  plait_build_open_member (out, setting->name, '{');
  if (condition == NULL && is_common (config, setting->name))
    {
      g_string_append_printf (out, "\"$ref\":\"#/$defs/common/properties/%s\"", setting->name);
      if (setting->default_json != NULL)
        g_string_append_printf (out, ",\"default\":%s", setting->default_json);
    }
  else
    {
      add_help (out, setting);
      if (condition == NULL)
        add_values (out, setting);
    }
  g_string_append_c (out, '}');
}

/* A setting that does not apply may hold anything, so its values stand under its condition. Those
 * that share a condition share a rule. */
static void
add_rules (GString *out, const PlaitConfig *config, const GPtrArray *declared)
{
  g_autoptr (GPtrArray) conditions = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) rules = g_string_new ("[");

  for (guint i = 0; i < declared->len; i++)
    g_ptr_array_add (conditions, plait_schema_dup_condition (config, declared->pdata[i]));

  for (guint i = 0; i < declared->len; i++)
    {
      g_autofree char *condition = g_strdup (conditions->pdata[i]);

      if (condition == NULL || g_str_equal (condition, "false"))
        continue;

      plait_build_comma (rules);
      g_string_append_printf (rules, "{\"if\":%s,\"then\":{\"properties\":{", condition);
      for (guint j = i; j < declared->len; j++)
        if (g_strcmp0 (conditions->pdata[j], condition) == 0)
          {
            plait_build_open_member (rules, ((PlaitSetting *) declared->pdata[j])->name, '{');
            add_values (rules, declared->pdata[j]);
            g_string_append_c (rules, '}');
            g_clear_pointer (&conditions->pdata[j], g_free);
          }
      g_string_append (rules, "}}}");
    }

  if (rules->len > 1)
    g_string_append_printf (out, ",\"allOf\":%s]", rules->str);
}

static void
build_config (GString *out, const PlaitConfig *config)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);
  g_auto (GStrv) names = plait_config_dup_names (config);

  g_string_append (out, "{\"type\":\"object\",\"additionalProperties\":false,\"properties\":{");
  for (guint i = 0; names[i] != NULL; i++)
    add_property (out, config, plait_config_find_declared (config, names[i]));
  g_string_append_c (out, '}');
  add_rules (out, config, declared);
  g_string_append_c (out, '}');
}

static PlaitConfig
make_config (const PlaitNodeType *type, const char *fixed)
{
  return (PlaitConfig){
    .settings = plait_node_type_get_settings (type),
    .common = plait_common_settings (type->routes_failures),
    .json = plait_span_of_text (fixed),
  };
}

/* The config of the operator form is a merge's, with other names for two of its settings. The frame
 * says what those two hold. Of the others, only those that @method uses are worth naming. */
static void
add_operator_config (GString *definitions, const char *method)
{
  g_autofree char *fixed = g_strdup_printf ("{\"method\":\"%s\"}", method);
  g_autofree char *name = g_strconcat ("operator_", method, NULL);
  PlaitConfig config = make_config (plait_node_type_find (plait_node_types (), "merge"), fixed);
  g_autoptr (GString) schema = g_string_new (NULL);
  g_autoptr (GString) properties = g_string_new ("{\"merge_type\":true,\"input_links\":true");

  build_config (schema, &config);
  for (PlaitJsonIter iter =
           plait_json_iter (plait_member_get (plait_span_of_string (schema), "properties"));
       plait_json_iter_next (&iter);)
    {
      g_autofree char *setting = plait_json_dup_text (iter.name);

      if (!g_str_equal (setting, "method") && !g_str_equal (setting, "input_names"))
        plait_build_member (properties, iter.name,
                            plait_config_find (&config, setting) != NULL ? iter.value
                                                                         : PLAIT_SPAN ("true"));
    }

  plait_member_set (schema, "properties",
                    plait_span_of_string (g_string_append_c (properties, '}')));
  plait_member_set (definitions, name, plait_span_of_string (schema));
}

static void
build_types (GString *out)
{
  g_auto (GStrv) names = plait_node_types_dup_names (plait_node_types ());

  g_string_append (out, "{\"properties\":{\"type\":{\"enum\":");
  plait_build_texts (out, (const char *const *) names);
  g_string_append (out, "}},\"allOf\":[");

  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    {
      PlaitConfig config = make_config (*type, "{}");

      plait_build_comma (out);
      g_string_append_printf (
          out, "{\"if\":{\"properties\":{\"type\":{\"const\":\"%s\"}}},\"then\":{", (*type)->name);
      plait_build_text_member (out, "description", (*type)->help);
      g_string_append (out, ",\"properties\":{\"config\":");
      build_config (out, &config);
      g_string_append (out, "}}}");
    }

  g_string_append (out, "]}");
}

static char *
dup_frame (void)
{
  g_autoptr (GBytes) bytes = g_resources_lookup_data (FRAME_RESOURCE, 0, NULL);

  return plait_scan_document (plait_span_of_text (g_bytes_get_data (bytes, NULL)), NULL);
}

static PlaitExit
print_schema (void)
{
  g_autofree char *frame = dup_frame ();
  g_autoptr (GString) schema = plait_members_copy (plait_span_of_text (frame));
  g_autoptr (GString) definitions =
      plait_members_copy (plait_member_get (plait_span_of_text (frame), "$defs"));
  g_autoptr (GString) common = g_string_new (NULL);
  g_autoptr (GString) types = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  build_config (common, &(PlaitConfig){ .settings = plait_common_settings (FALSE),
                                        .json = PLAIT_SPAN ("{}") });
  build_types (types);
  plait_member_set (definitions, "common", plait_span_of_string (common));
  plait_member_set (definitions, "types", plait_span_of_string (types));
  add_operator_config (definitions, "rows");
  add_operator_config (definitions, "columns");
  plait_member_set (schema, "$defs", plait_span_of_string (definitions));

  plait_build_pretty (text, plait_span_of_string (schema), 0);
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
