/* Equal keys, where a decision gives a row several partners or tells two spellings of a key apart.
 * A partition is a key, and a group is one spelling of it. */
#include "engine/nodes/merge/join/index/index-search.h"

static PlaitSpanList *
make_keys (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows, guint64 first)
{
  return plait_index_make_keys (plan, side, rows, NULL, NULL);
}

static gboolean
add (PlaitIndexFinder *finder, guint side, guint32 number, const PlaitEntry *key, GError **error)
{
  PlaitSpan spelling = { (const char *) &key->number, sizeof key->number };

  return plait_value_index_add (finder->sides[side].values, key->key, spelling, key->value, number,
                                error);
}

static gboolean
build (PlaitIndexFinder *finder, GError **error)
{
  finder->groups = &finder->sides[PLAIT_B].values->items;
  return TRUE;
}

static void
choose_key (PlaitIndexSearch *search, const GPtrArray *decisions, PlaitSpan key)
{
  PlaitValuePartition partition = plait_value_index_find (search->finder->sides[PLAIT_B].values,
                                                          key, search->scratch);

  for (guint32 group = partition.first; group < partition.end; group++)
    if (!plait_index_finder_is_rejected (search->finder, decisions, search->a, key, group))
      plait_index_search_add_group (search, (PlaitChosenGroup){ .group = group });
}

static void
choose (PlaitIndexSearch *search, const PlaitEntry *key)
{
  g_autoptr (GPtrArray) decisions = plait_decisions_find (search->finder->base.plan->decisions,
                                                          key->key);

  if (plait_decisions_find_acceptance (decisions) == NULL)
    choose_key (search, decisions, key->key);

  for (guint i = 0; decisions != NULL && i < decisions->len; i++)
    {
      const PlaitDecision *decision = decisions->pdata[i];

      if (decision->is_match)
        choose_key (search, decisions, decision->normal_b);
    }
}

const PlaitMatcher plait_decided_key_matcher = {
  .is_keyed = TRUE,
  .unmatched_reason = PLAIT_REASON_NO_MATCH,
  .index = &(const PlaitIndexType){ .add = add, .build = build, .choose = choose },
  .make_keys = make_keys,
  .explain_unmatched = plait_join_explain_key,
};
