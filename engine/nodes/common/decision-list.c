#include "engine/nodes/common/decision-list.h"

#include "engine/pipeline/members.h"
#include "engine/record/build.h"

/* Neither is ever in UTF-8. */
#define END_OF_VALUE '\xFF'
#define END_OF_ROW '\xFE'

GString *
plait_values_dup_spelling (PlaitSpan values)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  GString *spelling = g_string_new (NULL);

  for (PlaitJsonIter iter = plait_json_iter (values); plait_json_iter_next (&iter);)
    {
      if (!plait_json_is_blank (iter.value))
        plait_append (spelling, plait_json_text (iter.value, scratch));
      g_string_append_c (spelling, END_OF_VALUE);
    }

  return spelling;
}

static GBytes *
spell_pair (PlaitSpan a, PlaitSpan b)
{
  GString *pair = g_string_append_c (plait_values_dup_spelling (a), END_OF_ROW);
  g_autoptr (GString) in_b = plait_values_dup_spelling (b);

  plait_append (pair, plait_span_of_string (in_b));
  return g_string_free_to_bytes (pair);
}

static void
append_decision (GString *list, PlaitSpan a, PlaitSpan b, PlaitVerdict verdict)
{
  plait_build_element (list, PLAIT_SPAN ("{"));
  plait_build_name (list, "a");
  plait_append (list, a);
  plait_build_name (list, "b");
  plait_append (list, b);
  plait_build_name (list, "match");
  g_string_append (list, verdict == PLAIT_ACCEPTED ? "true}" : "false}");
}

GString *
plait_decision_list_dup_with (PlaitSpan list, PlaitSpan a, PlaitSpan b, PlaitVerdict verdict)
{
  g_autoptr (GBytes) pair = spell_pair (a, b);
  GString *copy = g_string_new ("[");
  gboolean is_due = verdict != PLAIT_UNDECIDED;

  for (PlaitJsonIter iter = plait_json_iter (list); plait_json_iter_next (&iter);)
    {
      g_autoptr (GBytes) held = spell_pair (plait_member_get (iter.value, "a"),
                                            plait_member_get (iter.value, "b"));

      if (!g_bytes_equal (held, pair))
        plait_build_element (copy, iter.value);
      else if (is_due)
        {
          append_decision (copy, a, b, verdict);
          is_due = FALSE;
        }
    }

  if (is_due)
    append_decision (copy, a, b, verdict);
  return copy->len > 1 ? g_string_append_c (copy, ']') : g_string_truncate (copy, 0);
}

PlaitNode *
plait_node_with_verdict (const PlaitNode *node, const char *a, const char *b, PlaitVerdict verdict)
{
  g_autoptr (GString) list =
      plait_decision_list_dup_with (plait_config_get (&node->config, "pairs"),
                                    plait_span_of_text (a), plait_span_of_text (b), verdict);

  return plait_node_with_setting (node, "pairs",
                                  list->len > 0 ? plait_span_of_string (list) : PLAIT_ABSENT);
}

GHashTable *
plait_verdicts_new (const PlaitNode *node)
{
  GHashTable *verdicts = g_hash_table_new_full (g_bytes_hash, g_bytes_equal,
                                                (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (GArray) items = plait_config_dup_items (&node->config, "pairs");

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      g_autoptr (GBytes) pair = spell_pair (plait_config_get (item, "a"),
                                            plait_config_get (item, "b"));
      PlaitVerdict verdict = plait_config_get_flag (item, "match") ? PLAIT_ACCEPTED
                                                                   : PLAIT_REJECTED;

      /* A pair that is both accepted and rejected is rejected. */
      if (GPOINTER_TO_UINT (g_hash_table_lookup (verdicts, pair)) != PLAIT_REJECTED)
        g_hash_table_insert (verdicts, g_steal_pointer (&pair), GUINT_TO_POINTER (verdict));
    }

  return verdicts;
}

PlaitVerdict
plait_verdicts_get (GHashTable *verdicts, const char *a, const char *b)
{
  g_autoptr (GBytes) pair = spell_pair (plait_span_of_text (a), plait_span_of_text (b));

  return GPOINTER_TO_UINT (g_hash_table_lookup (verdicts, pair));
}
