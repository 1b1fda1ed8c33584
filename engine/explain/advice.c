#include "engine/explain/advice.h"

#include "engine/inspect/source-columns.h"
#include "engine/nodes/common/key-pair.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/pipeline/common-settings.h"
#include "engine/pipeline/members.h"

/* A key is clearly best if it scores this much, and the next no more than this part of that. */
#define LEAST_CLEAR_SCORE 0.3
#define MOST_RIVAL_SHARE 0.75

static PlaitNode *
with_texts (const PlaitNode *node, const char *setting, GStrv texts)
{
  g_autoptr (GString) json = g_string_new (NULL);

  plait_build_texts (json, (const char *const *) texts);
  return plait_node_with_setting (node, setting, plait_span_of_string (json));
}

PlaitNode *
plait_node_with_further_rules (const PlaitNode *node, PlaitKeyRules further)
{
  g_return_val_if_fail (plait_node_is_join (node), NULL);

  PlaitKeyRules rules = plait_config_get_choices (&node->config, "key_rules");
  g_auto (GStrv) names = plait_key_rules_dup_names (rules | further);

  return with_texts (node, "key_rules", names);
}

static void
note_change (GString *changes, const PlaitNode *changed, const char *setting)
{
  g_autoptr (GString) settings = g_string_new ("{}");

  plait_member_set (settings, setting, plait_config_get (&changed->config, setting));
  plait_member_set (changes, changed->id, plait_span_of_string (settings));
}

char *
plait_fix_dup_changes (const PlaitFix *fix, const PlaitPipeline *pipeline, const char *id)
{
  GString *changes = g_string_new ("{}");

  for (guint i = 0; fix->date_formats != NULL && i < fix->date_formats->len; i++)
    {
      const PlaitDateFormat *format = &g_array_index (fix->date_formats, PlaitDateFormat, i);
      g_autoptr (PlaitPipeline) so_far = plait_pipeline_with_settings (pipeline, changes->str);
      const PlaitNode *source = plait_pipeline_find_node (so_far, format->source);

      /* It may have been renamed since the join was explained. */
      if (source == NULL)
        continue;

      g_autoptr (PlaitNode) changed = plait_source_with_date_format (source, format->column,
                                                                     format->format);

      note_change (changes, changed, "columns");
    }

  if (fix->rules != 0)
    {
      g_autoptr (PlaitNode) join =
          plait_node_with_further_rules (plait_pipeline_find_node (pipeline, id), fix->rules);

      note_change (changes, join, "key_rules");
    }

  return g_string_free (changes, FALSE);
}

static gboolean
are_alike (GStrv a, GStrv b)
{
  return g_strv_equal ((const char *const *) a, (const char *const *) b);
}

PlaitNode *
plait_node_with_suggestion (const PlaitNode *node, const PlaitSuggestion *suggestion)
{
  g_return_val_if_fail (plait_node_is_join (node), NULL);

  const GStrv *keys = suggestion->keys;
  const char *keys_b = plait_key_pair_settings[PLAIT_B];
  g_autoptr (PlaitNode) keyed = with_texts (node, plait_key_pair_settings[PLAIT_A], keys[PLAIT_A]);
  PlaitNode *changed = are_alike (keys[PLAIT_A], keys[PLAIT_B])
                           ? plait_node_with_setting (keyed, keys_b, PLAIT_ABSENT)
                           : with_texts (keyed, keys_b, keys[PLAIT_B]);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (suggestion->rows_path[side] != NULL)
      plait_node_replace (&changed,
                          plait_node_with_text_setting (changed, plait_merge_rows_settings[side],
                                                        suggestion->rows_path[side]));

  return changed;
}

gboolean
plait_node_lacks_keys (const PlaitNode *node)
{
  const PlaitConfig *config = &node->config;

  return plait_node_is_join (node) && plait_config_get_match (config) == PLAIT_MATCH_EXACT &&
         plait_config_find (config, plait_key_pair_settings[PLAIT_A]) != NULL &&
         !plait_member_exists (config->json, plait_key_pair_settings[PLAIT_A]) &&
         !plait_member_exists (config->json, plait_key_pair_settings[PLAIT_B]);
}

const PlaitSuggestion *
plait_explanation_get_clear_suggestion (const PlaitExplanation *explanation)
{
  const GArray *all = explanation->suggestions;
  const PlaitSuggestion *best = all->len > 0 ? &g_array_index (all, PlaitSuggestion, 0) : NULL;

  if (best == NULL || best->matched_loosely == 0 || best->score < LEAST_CLEAR_SCORE)
    return NULL;
  return all->len == 1 || best[1].score <= MOST_RIVAL_SHARE * best->score ? best : NULL;
}

gboolean
plait_node_follows_suggestion (const PlaitNode *node, const PlaitSuggestion *suggestion)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      g_auto (GStrv) keys = plait_config_dup_texts (&node->config, plait_key_pair_settings[side]);

      if (suggestion->rows_path[side] != NULL || !are_alike (keys, suggestion->keys[side]))
        return FALSE;
    }

  return TRUE;
}

PlaitNode *
plait_node_with_similar_match (const PlaitNode *node)
{
  g_return_val_if_fail (plait_node_is_join (node), NULL);

  PlaitNode *changed = plait_node_with_text_setting (node, "match", "similar");

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      const char *keys = plait_key_pair_settings[side];

      plait_node_replace (&changed,
                          plait_node_with_setting (changed, plait_similar_matcher.compared[side][0],
                                                   plait_member_get (node->config.json, keys)));
      plait_node_replace (&changed, plait_node_with_setting (changed, keys, PLAIT_ABSENT));
    }

  return changed;
}

PlaitNode *
plait_node_with_threshold (const PlaitNode *node, int hundredths)
{
  g_autofree char *number = hundredths != PLAIT_NO_THRESHOLD
                                ? plait_similarity_to_text ((guint) hundredths)
                                : NULL;

  return plait_node_with_setting (node, "threshold", plait_span_of_text (number));
}
