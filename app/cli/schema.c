/* plait-cli schema: the file format's JSON Schema. It is schema-frame.json, with a definition of
 * the node types made from their declarations. It is never translated. */

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "app/cli/console.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/common-settings.h"
#include "engine/pipeline/members.h"
#include "engine/record/scan.h"

#define FRAME_RESOURCE "/org/plait/Plait/cli/schema-frame.json"
#define PATH_SCHEMA "{\"$ref\":\"#/$defs/path\"}"
#define TEXTS_SCHEMA "{\"type\":\"array\",\"items\":{\"type\":\"string\"}}"

static void build_config (GString *out, const PlaitConfig *config);

static void
build_enum (GString *out, GStrv names)
{
  g_string_append (out, "{\"enum\":");
  plait_build_texts (out, (const char *const *) names);
  g_string_append_c (out, '}');
}

/* What a value is, or for a list what each element is. */
static void
build_element (GString *out, const PlaitSetting *setting)
{
  static const char *const schemas[PLAIT_SETTING_LIST + 1] = {
    [PLAIT_SETTING_TEXTS] = TEXTS_SCHEMA,
    [PLAIT_SETTING_COMMAND] = TEXTS_SCHEMA,
    [PLAIT_SETTING_FLAG] = "{\"type\":\"boolean\"}",
    [PLAIT_SETTING_SECONDS] = "{\"type\":\"number\",\"exclusiveMinimum\":0}",
    [PLAIT_SETTING_PATH] = PATH_SCHEMA,
    [PLAIT_SETTING_ARRAY_PATH] = PATH_SCHEMA,
    [PLAIT_SETTING_PATHS] = "{\"$ref\":\"#/$defs/paths\"}",
  };
  g_auto (GStrv) choices = setting->choices != NULL ? plait_setting_dup_choice_names (setting)
                                                    : NULL;

  if (setting->kind == PLAIT_SETTING_LIST)
    build_config (out, &(PlaitConfig){ .settings = setting->items, .json = PLAIT_SPAN ("{}") });
  else if (setting->kind == PLAIT_SETTING_CHOICE || setting->kind == PLAIT_SETTING_CHOICES)
    build_enum (out, choices);
  else if (setting->kind == PLAIT_SETTING_COUNT)
    g_string_append_printf (out, "{\"type\":\"integer\",\"minimum\":%" G_GINT64_FORMAT "}",
                            setting->minimum);
  else
    g_string_append (out,
                     schemas[setting->kind] ? schemas[setting->kind] : "{\"type\":\"string\"}");
}

static void
close_with_default (GString *out, const PlaitSetting *setting)
{
  if (setting->default_json != NULL)
    g_string_append_printf (out, ",\"default\":%s", setting->default_json);
  g_string_append_c (out, '}');
}

static void
build_setting (GString *out, const PlaitSetting *setting)
{
  g_autoptr (GString) element = g_string_new (NULL);

  build_element (element, setting);
  g_string_append_c (out, '{');
  plait_build_text_member (out, "title", setting->label);
  plait_build_text_member (out, "description", setting->help);
  if (setting->kind == PLAIT_SETTING_LIST || setting->kind == PLAIT_SETTING_CHOICES)
    g_string_append_printf (out, ",\"type\":\"array\",\"items\":%s", element->str);
  else
    plait_build_contents (out, plait_span_of_string (element));
  close_with_default (out, setting);
}

/* The common settings are defined once, but their defaults depend on the type. */
static void
build_common_setting (GString *out, const PlaitSetting *setting)
{
  g_string_append_printf (out, "{\"$ref\":\"#/$defs/common/properties/%s\"", setting->name);
  close_with_default (out, setting);
}

/* A name that is declared more than once may hold what any of its declarations takes. */
static void
build_property (GString *out, const GPtrArray *declared, const char *name)
{
  g_autoptr (GString) forms = g_string_new ("[");
  PlaitSpan list;

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = g_ptr_array_index (declared, i);

      if (!g_str_equal (setting->name, name))
        continue;
      plait_build_comma (forms);
      build_setting (forms, setting);
    }

  list = plait_span_of_string (g_string_append_c (forms, ']'));
  if (plait_json_count (list) == 1)
    plait_append (out, plait_json_inside (list));
  else
    g_string_append_printf (out, "{\"anyOf\":%s}", forms->str);
}

static void
build_config (GString *out, const PlaitConfig *config)
{
  PlaitConfig own = { .settings = config->settings, .json = config->json };
  g_autoptr (GPtrArray) declared = plait_config_list_declared (&own);
  g_auto (GStrv) names = plait_config_dup_names (config);

  g_string_append (out, "{\"type\":\"object\",\"additionalProperties\":false,\"properties\":{");
  for (guint i = 0; names[i] != NULL; i++)
    {
      plait_build_name (out, names[i]);
      if (plait_config_find_declared (&own, names[i]) != NULL)
        build_property (out, declared, names[i]);
      else
        build_common_setting (out, plait_config_find_declared (config, names[i]));
    }
  g_string_append (out, "}}");
}

static void
build_types (GString *out)
{
  g_auto (GStrv) names = plait_node_types_dup_names (plait_node_types ());

  g_string_append (out, "{\"properties\":{\"type\":");
  build_enum (out, names);
  g_string_append (out, "},\"allOf\":[");

  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    {
      PlaitConfig config = {
        .settings = (*type)->settings,
        .common = plait_common_settings ((*type)->routes_failures),
        .json = PLAIT_SPAN ("{}"),
      };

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
