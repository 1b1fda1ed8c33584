#include "engine/nodes/common/item-list.h"

#include "engine/base/message.h"

GStrv
plait_config_dup_item_texts (const PlaitConfig *config, const char *list, const char *name)
{
  g_autoptr (GArray) items = plait_config_dup_items (config, list);
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  for (guint i = 0; i < items->len; i++)
    {
      g_autofree char *text = plait_config_dup_text (&g_array_index (items, PlaitConfig, i), name);

      if (text != NULL)
        g_strv_builder_add (texts, text);
    }

  return g_strv_builder_end (texts);
}

char *
plait_config_join_texts (const PlaitConfig *config, const char *name)
{
  g_auto (GStrv) texts = plait_config_dup_texts (config, name);

  return texts[0] != NULL ? g_strjoinv (", ", texts) : NULL;
}

void
plait_node_check_unique (PlaitNodeCheck *check,
                         const char *setting,
                         GStrv names,
                         const char *format)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) repeated = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; names[i] != NULL; i++)
    if (!g_hash_table_add (seen, names[i]) && g_hash_table_add (repeated, names[i]))
      {
        g_autofree char *name = plait_message_excerpt (plait_span_of_text (names[i]));

        plait_node_check_add (check, setting, format, name);
      }
}
