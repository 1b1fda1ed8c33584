#include "ui/join/verdicts.h"

#include "engine/nodes/common/decisions.h"
#include "engine/pipeline/members.h"

#define DECISIONS "pairs"

PlaitNode *
plait_node_with_ruling (const PlaitNode *node, gconstpointer ruling)
{
  const PlaitRuling *self = ruling;

  if (self->verdict == PLAIT_UNDECIDED)
    return plait_node_without_decision (node, self->a, self->b);
  return plait_node_with_decision (node, self->a, self->b, self->verdict == PLAIT_ACCEPTED);
}

GHashTable *
plait_verdicts_new (const PlaitNode *node)
{
  GHashTable *verdicts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) items = plait_config_dup_items (&node->config, DECISIONS);

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      g_autofree char *a = plait_span_dup (plait_config_get (item, "a"));
      g_autofree char *b = plait_span_dup (plait_config_get (item, "b"));
      PlaitVerdict verdict = plait_config_get_flag (item, "match") ? PLAIT_ACCEPTED
                                                                   : PLAIT_REJECTED;

      /* A pair that is both accepted and rejected is rejected. */
      if (a != NULL && b != NULL && plait_verdicts_get (verdicts, a, b) != PLAIT_REJECTED)
        g_hash_table_insert (verdicts, g_strconcat (a, b, NULL), GUINT_TO_POINTER (verdict));
    }

  return verdicts;
}

PlaitVerdict
plait_verdicts_get (GHashTable *verdicts, const char *a, const char *b)
{
  g_autofree char *pair = g_strconcat (a, b, NULL);

  return GPOINTER_TO_UINT (g_hash_table_lookup (verdicts, pair));
}

GString *
plait_node_dup_all_but_decisions (const PlaitNode *node)
{
  GString *settings = g_string_new (NULL);

  plait_build_with_member (settings, node->config.json, PLAIT_SPAN (DECISIONS), PLAIT_ABSENT);
  return settings;
}
