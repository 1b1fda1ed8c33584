#include "engine/inspect/port-settings.h"

const char *
plait_setting_get_port (const PlaitSetting *setting, const PlaitNode *node)
{
  const GPtrArray *inputs = node->ports.inputs;
  const GPtrArray *outputs = node->ports.outputs;
  gboolean prefers_output = (setting->flags & PLAIT_SETTING_OF_OUTPUT) != 0;
  gboolean has_output = outputs->len > 0 &&
                        ((PlaitPort *) g_ptr_array_index (outputs, 0))->role == PLAIT_PORT_MAIN;

  if (setting->input != NULL)
    return setting->input;
  if (has_output && (prefers_output || inputs->len == 0))
    return ((PlaitPort *) g_ptr_array_index (outputs, 0))->name;
  return inputs->len > 0 ? ((PlaitPort *) g_ptr_array_index (inputs, 0))->name : NULL;
}

/* Empty unless @setting has names or paths. */
static GPtrArray *
list_names (const PlaitConfig *item, const PlaitSetting *setting)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  if (setting->kind == PLAIT_SETTING_PATH || setting->kind == PLAIT_SETTING_PATHS)
    {
      g_autoptr (GPtrArray) paths = plait_config_dup_paths (item, setting->name);

      for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add (names, g_strdup (((PlaitPath *) paths->pdata[i])->whole_name));
    }
  else if (setting->kind == PLAIT_SETTING_TEXTS)
    for (PlaitJsonIter iter = plait_json_iter (plait_config_get (item, setting->name));
         plait_json_iter_next (&iter);)
      g_ptr_array_add (names, plait_json_dup_text (iter.value));
  else if (setting->kind == PLAIT_SETTING_TEXT && plait_config_is_set (item, setting->name))
    g_ptr_array_add (names, plait_config_dup_text (item, setting->name));
  return names;
}

/* An item names what it works on before what it makes, as a step that renames a field does. */
GStrv
plait_item_dup_column_names (const PlaitConfig *item)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GStrvBuilder) reversed = g_strv_builder_new ();

  for (const PlaitSetting *setting = item->settings; setting->name != NULL; setting++)
    if (plait_config_uses (item, setting))
      g_ptr_array_extend_and_steal (names, list_names (item, setting));

  for (guint i = names->len; i > 0; i--)
    g_strv_builder_add (reversed, names->pdata[i - 1]);
  return g_strv_builder_end (reversed);
}

/* The text of the first setting of @kind that is about @port and has a value. */
static char *
dup_port_text (const PlaitNode *node, const char *port, PlaitSettingKind kind)
{
  const PlaitSetting *setting = node->config.settings;

  for (; setting != NULL && setting->name != NULL; setting++)
    {
      if (setting->kind == kind && g_strcmp0 (plait_setting_get_port (setting, node), port) == 0 &&
          plait_config_is_set (&node->config, setting->name))
        return plait_config_dup_text (&node->config, setting->name);
    }

  return NULL;
}

char *
plait_port_dup_rows (const PlaitNode *node, const char *port)
{
  return dup_port_text (node, port, PLAIT_SETTING_ARRAY_PATH);
}

char *
plait_port_dup_schema_name (const PlaitPipeline *pipeline, const PlaitNode *node, const char *port)
{
  char *name = dup_port_text (node, port, PLAIT_SETTING_SCHEMA);

  for (guint i = 0; name == NULL && i < node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (node->wires, i);
      const PlaitNode *from = plait_pipeline_find_node (pipeline, wire->from_node);

      if (from != NULL && g_str_equal (wire->input, port))
        name = dup_port_text (from, wire->from_port, PLAIT_SETTING_SCHEMA);
    }

  return name;
}
