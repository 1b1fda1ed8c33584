#include "engine/pipeline/mentions.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/graph.h"

/* The untranslated label of the choice of @setting, or the setting of its items, called @name. */
static const char *
find_inner_label (const PlaitSetting *setting, const char *name)
{
  for (guint i = 0; setting->choices != NULL && setting->choices[i].name != NULL; i++)
    if (g_str_equal (setting->choices[i].name, name))
      return setting->choices[i].label;

  for (guint i = 0; setting->items != NULL && setting->items[i].name != NULL; i++)
    if (g_str_equal (setting->items[i].name, name))
      return setting->items[i].label;
  return NULL;
}

static const char *
find_label (const PlaitNode *node, const char *name)
{
  const PlaitSetting *setting = plait_config_find_declared (&node->config, name);
  int input = plait_ports_find (node->ports.inputs, name);

  if (setting != NULL)
    return _ (setting->label);
  if (input >= 0)
    return ((const PlaitPort *) node->ports.inputs->pdata[input])->label;

  g_autoptr (GPtrArray) declared = plait_config_list_declared (&node->config);
  const char *label = NULL;

  for (guint i = 0; label == NULL && i < declared->len; i++)
    label = find_inner_label (declared->pdata[i], name);
  return label != NULL ? _ (label) : NULL;
}

/* @steps are a list, an item's place in it, and perhaps one of that item's settings. */
static char *
label_item (const PlaitConfig *config, GStrv steps)
{
  const PlaitSetting *setting = plait_config_find (config, steps[0]);
  guint64 index;

  if (setting == NULL || setting->kind != PLAIT_SETTING_LIST ||
      !g_ascii_string_to_unsigned (steps[1], 10, 0, G_MAXINT, &index, NULL))
    return NULL;

  g_autoptr (GArray) items = plait_config_dup_items (config, steps[0]);

  if (steps[2] != NULL && index < items->len)
    setting = plait_config_find_declared (&g_array_index (items, PlaitConfig, index), steps[2]);
  return setting != NULL ? g_strdup_printf (_ ("%s %u"), _ (setting->label), (guint) index + 1)
                         : NULL;
}

static char *
quote_label (const char *name, gpointer data)
{
  const PlaitNode *node = data;
  g_auto (GStrv) steps = g_strsplit (name, ".", 3);
  g_autofree char *label = steps[1] != NULL ? label_item (&node->config, steps)
                                            : g_strdup (find_label (node, name));

  return label != NULL ? g_strdup_printf (_ ("“%s”"), label) : NULL;
}

/* A dialog has buttons where a file has brackets, so a missing list is asked for in other words. */
static void
reword_lacks (const PlaitNode *node, GString *message)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (&node->config);

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = declared->pdata[i];

      if ((setting->flags & PLAIT_SETTING_REQUIRED) == 0)
        continue;

      g_autofree char *in_file = plait_setting_describe_lack (setting, setting->name, TRUE);
      g_autofree char *in_dialog = plait_setting_describe_lack (setting, setting->name, FALSE);

      g_string_replace (message, in_file, in_dialog, 1);
    }
}

char *
plait_node_label_message (const PlaitNode *node, const char *message)
{
  if (node == NULL || node->type == NULL || message == NULL)
    return plait_message_to_text (message);

  g_autoptr (GString) text = g_string_new (message);

  reword_lacks (node, text);
  return plait_message_rename (text->str, quote_label, (gpointer) node);
}

static char *
note_name (const char *name, gpointer names)
{
  g_ptr_array_add (names, g_strdup (name));
  return NULL;
}

static gboolean
leaves_unset (const PlaitNode *node, const char *name)
{
  return plait_config_find (&node->config, name) != NULL &&
         !plait_config_is_set (&node->config, name);
}

const PlaitNode *
plait_pipeline_find_mentioned (const PlaitPipeline *pipeline, const char *id, const char *message)
{
  const PlaitNode *own = plait_pipeline_find_node (pipeline, id);
  g_autoptr (GPtrArray) upstream = plait_graph_list_upstream (pipeline, id);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  const PlaitNode *found = NULL;

  g_free (plait_message_rename (message, note_name, names));
  for (guint i = 0; i < names->len; i++)
    for (guint j = 0; j < upstream->len && find_label (own, names->pdata[i]) == NULL; j++)
      {
        const PlaitNode *node = upstream->pdata[j];

        if (node->wires->len > 0 || !leaves_unset (node, names->pdata[i]))
          continue;
        if (found != NULL && found != node)
          return NULL;
        found = node;
      }

  return found;
}
