#include "engine/pipeline/mentions.h"

#include <glib/gi18n.h>

char *
plait_mention_spell (const char *name)
{
  return g_strdup_printf ("‘%s’", name);
}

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

static gboolean
append_label (const GMatchInfo *mention, GString *out, gpointer data)
{
  const PlaitNode *node = data;
  g_autofree char *name = g_match_info_fetch (mention, 1);
  g_auto (GStrv) steps = g_strsplit (name, ".", 3);
  g_autofree char *label = steps[1] != NULL ? label_item (&node->config, steps)
                                            : g_strdup (find_label (node, name));
  g_autofree char *shown = label != NULL ? g_strdup_printf (_ ("“%s”"), label)
                                         : plait_mention_spell (name);

  g_string_append (out, shown);
  return FALSE;
}

char *
plait_node_label_message (const PlaitNode *node, const char *message)
{
  if (node == NULL || node->type == NULL || message == NULL || strstr (message, "‘") == NULL)
    return g_strdup (message);

  g_autoptr (GRegex) mention = g_regex_new ("‘([a-z0-9_.]+)’", 0, 0, NULL);

  return g_regex_replace_eval (mention, message, -1, 0, 0, append_label, (gpointer) node, NULL);
}
