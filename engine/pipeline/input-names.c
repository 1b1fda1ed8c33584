#include "engine/pipeline/input-names.h"

#include "engine/pipeline/members.h"

/* The declaration that holds the names, if it applies; else NULL. */
static const PlaitSetting *
find_setting (const PlaitConfig *config)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = g_ptr_array_index (declared, i);

      if ((setting->flags & PLAIT_SETTING_NAMES_INPUTS) != 0)
        return plait_config_find (config, setting->name);
    }

  return NULL;
}

const char *
plait_node_get_default_input_name (const PlaitNode *node, const char *port)
{
  const PlaitWire *wire = plait_node_find_wire (node, port);

  if (wire == NULL)
    return "";
  return g_str_equal (wire->from_port, "success") ? wire->from_node : wire->from_port;
}

GStrv
plait_node_dup_input_names (const PlaitNode *node)
{
  const PlaitSetting *setting = find_setting (&node->config);
  PlaitSpan given = setting != NULL ? plait_config_get (&node->config, setting->name)
                                    : PLAIT_ABSENT;
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < node->ports.inputs->len; i++)
    {
      const PlaitPort *port = g_ptr_array_index (node->ports.inputs, i);
      g_autofree char *name = plait_json_dup_text (plait_json_element (given, i));

      if (port->role == PLAIT_PORT_FREE)
        break;
      if (name != NULL && name[0] != '\0')
        g_strv_builder_add (names, name);
      else
        g_strv_builder_add (names, plait_node_get_default_input_name (node, port->name));
    }

  return g_strv_builder_end (names);
}

PlaitNode *
plait_node_with_input_names_kept (PlaitNode *node)
{
  const PlaitSetting *setting = find_setting (&node->config);
  g_auto (GStrv) names = plait_node_dup_input_names (node);
  g_autoptr (GString) json = g_string_new (NULL);
  PlaitSpan given;

  if (setting == NULL || node->wires->len == 0)
    return plait_node_ref (node);

  /* A wrong value, or names for inputs that are not wired just now, must not be lost. */
  given = plait_member_get (node->config.json, setting->name);
  if (!plait_span_is_absent (given) &&
      (!plait_setting_accepts (setting, given) || plait_json_count (given) > g_strv_length (names)))
    return plait_node_ref (node);

  plait_build_texts (json, (const char *const *) names);
  return plait_node_with_setting (node, setting->name, plait_span_of_string (json));
}
