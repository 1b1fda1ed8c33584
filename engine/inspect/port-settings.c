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
