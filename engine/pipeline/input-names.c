#include "engine/pipeline/input-names.h"

#include "engine/pipeline/members.h"

/* The declaration that holds the names, if it applies; else NULL. */
static const PlaitSetting *
find_setting (const PlaitConfig *config)
{
  for (const PlaitSetting *setting = config->settings; setting != NULL && setting->name != NULL;
       setting++)
    if ((setting->flags & PLAIT_SETTING_NAMES_INPUTS) != 0)
      return plait_config_find (config, setting->name);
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

/* Leaves a value of the wrong kind as it is, for the user to mend. */
static PlaitNode *
with_names (PlaitNode *node, const PlaitSetting *setting, GStrv names)
{
  PlaitSpan given = plait_member_get (node->config.json, setting->name);
  g_autoptr (GString) json = g_string_new (NULL);

  if (!plait_span_is_absent (given) && !plait_setting_accepts (setting, given))
    return plait_node_ref (node);

  plait_build_texts (json, (const char *const *) names);
  return plait_node_with_setting (node, setting->name,
                                  names[0] != NULL ? plait_span_of_string (json) : PLAIT_ABSENT);
}

static const char *
get_default_name_at (const PlaitNode *node, guint index)
{
  const GPtrArray *inputs = node->ports.inputs;
  const PlaitPort *port = index < inputs->len ? g_ptr_array_index (inputs, index) : NULL;

  return port != NULL ? plait_node_get_default_input_name (node, port->name) : "";
}

/* A name that the user chose stays. One that came from a wire lasts as long as its input is wired,
 * to whatever node. */
static char *
choose_name (const PlaitNode *node, const PlaitNode *before, guint index, PlaitSpan given)
{
  g_autofree char *name = plait_json_dup_text (plait_json_element (given, index));
  const char *earlier = get_default_name_at (before, index);
  const char *present = get_default_name_at (node, index);

  if (name != NULL && name[0] != '\0' && !g_str_equal (name, earlier))
    return g_steal_pointer (&name);
  return g_strdup (present[0] != '\0' && earlier[0] != '\0' ? earlier : present);
}

PlaitNode *
plait_node_with_input_names_kept (PlaitNode *node, const PlaitNode *before)
{
  const PlaitSetting *setting = find_setting (&node->config);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  PlaitSpan given;
  guint n_needed = 0;

  if (setting == NULL)
    return plait_node_ref (node);

  given = plait_member_get (node->config.json, setting->name);
  for (guint i = 0; i < MAX (node->ports.inputs->len, plait_json_count (given)); i++)
    {
      char *name = choose_name (node, before, i, given);

      g_ptr_array_add (names, name);
      if (name[0] != '\0')
        n_needed = names->len;
    }

  g_ptr_array_set_size (names, (int) n_needed);
  return with_names (node, setting, (GStrv) names->pdata);
}
