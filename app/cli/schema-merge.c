/* The JSON Schema of the merge's operator form, which is the one part that is not made from
 * declarations alone. Its config is a merge's, with other names for two of the settings. */

#include "app/cli/schema.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/common-settings.h"

void
plait_schema_add_operator_form (JsonObject *definitions)
{
  const PlaitNodeType *merge = plait_node_type_find (plait_node_types (), "merge");
  g_autoptr (GArray) settings = g_array_new (TRUE, TRUE, sizeof (PlaitSetting));

  for (const PlaitSetting *at = plait_node_type_get_settings (merge); at->name != NULL; at++)
    {
      PlaitSetting setting = *at;

      if (g_strcmp0 (setting.when.setting, "method") == 0)
        setting.when.setting = "merge_type";
      if (!g_str_equal (setting.name, "method") && !g_str_equal (setting.name, "input_names"))
        g_array_append_val (settings, setting);
    }

  JsonObject *config = plait_schema_new_config ((PlaitSetting *) settings->data,
                                                plait_common_settings (merge->routes_failures));
  JsonObject *properties = json_object_get_object_member (config, "properties");

  /* schema-merge.json says what these two hold. */
  json_object_set_boolean_member (properties, "merge_type", TRUE);
  json_object_set_boolean_member (properties, "input_links", TRUE);
  json_object_set_object_member (definitions, "operator_config", config);
  json_object_set_object_member (definitions, "operator_form",
                                 plait_schema_load ("schema-merge.json"));
}
