#include "engine/pipeline/mentions.h"

#include <glib/gi18n.h>

/* Patterns for a name in a message. */
#define QUOTED "[\\p{Pi}\\p{Pf}„]\\h?%s\\h?[\\p{Pi}\\p{Pf}]"
#define BARE "(?<!\\S)%s(?=[\\h.,]|$)"

/* A setting is named in any language's quotes, or bare if no plain word could be taken for it. */
GStrv
plait_message_split_at_setting (const char *message, const char *setting)
{
  g_autofree char *name = g_regex_escape_string (setting, -1);
  g_autofree char *pattern =
      g_strdup_printf (strchr (setting, '_') != NULL ? QUOTED "|" BARE : QUOTED, name, name);

  return g_regex_split_simple (pattern, message, 0, 0);
}

/* Returns FALSE unless @text has @name just once. */
static gboolean
put_label (GString *text, const char *name, const char *label)
{
  g_auto (GStrv) parts = plait_message_split_at_setting (text->str, name);

  if (g_strv_length (parts) != 2)
    return FALSE;

  g_string_assign (text, parts[0]);
  g_string_append_printf (text, _ ("“%s”"), label);
  g_string_append (text, parts[1]);
  return TRUE;
}

/* A plain word may well name a field, unless it gives a problem's place or the label is there. */
static gboolean
is_about (const char *message, const PlaitSetting *setting)
{
  g_auto (GStrv) round_label = plait_message_split_at_setting (message, _ (setting->label));
  g_autofree char *place = g_strdup_printf (_ ("In “%s”: %s"), setting->name, "");

  return strchr (setting->name, '_') != NULL || g_str_has_prefix (message, place) ||
         g_strv_length (round_label) > 1;
}

static void
label_setting (GString *text, const PlaitSetting *setting)
{
  if (!is_about (text->str, setting) || !put_label (text, setting->name, _ (setting->label)))
    return;

  for (guint i = 0; setting->choices != NULL && setting->choices[i].name != NULL; i++)
    put_label (text, setting->choices[i].name, _ (setting->choices[i].label));
}

char *
plait_node_label_message (const PlaitNode *node, const char *message)
{
  if (node == NULL || node->type == NULL || message == NULL)
    return g_strdup (message);

  g_auto (GStrv) names = plait_config_dup_names (&node->config);
  GString *text = g_string_new (message);

  for (guint i = 0; names[i] != NULL; i++)
    if (strstr (message, names[i]) != NULL)
      label_setting (text, plait_config_find_declared (&node->config, names[i]));

  return g_string_free (text, FALSE);
}
