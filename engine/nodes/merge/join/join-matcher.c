#include "engine/nodes/merge/join/join-matcher.h"

#include "engine/nodes/common/row-keys.h"
#include "engine/nodes/merge/join/join-plan.h"

/* With no key fields, every row gets the same key. */
static PlaitSpanList *
encode_fields (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows, guint64 first)
{
  return plait_row_keys_encode (rows, plan->sides[side].keys, plan->key_rules,
                                PLAIT_ROW_KEYS_PLAIN);
}

/* Appends the key by which a row of A that has @key finds its partners. */
static void
append_decided_key (GString *out, const PlaitDecisions *decisions, PlaitSpan key)
{
  g_autoptr (GPtrArray) found = plait_decisions_find (decisions, key);
  const PlaitDecision *acceptance = plait_decisions_find_acceptance (found);

  plait_append (out, acceptance != NULL ? acceptance->normal_b : key);

  /* No encoded key goes on after its end. */
  if (acceptance == NULL &&
      plait_decisions_reject (decisions, found, key, PLAIT_ANY_SPELLING, PLAIT_ANY_SPELLING))
    g_string_append_c (out, '!');
}

static PlaitSpanList *
encode_keys (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows, guint64 first)
{
  if (plan->decisions == NULL || side == PLAIT_B)
    return encode_fields (plan, side, rows, first);

  g_autoptr (PlaitSpanList) own = encode_fields (plan, side, rows, first);
  PlaitSpanList *keys = plait_span_list_new (rows->n_records);

  for (guint i = 0; i < rows->n_records; i++)
    if (plait_span_is_absent (own->items[i]))
      plait_span_list_skip_item (keys);
    else
      {
        append_decided_key (keys->bytes, plan->decisions, own->items[i]);
        plait_span_list_end_item (keys);
      }

  return keys;
}

static PlaitSpanList *
encode_positions (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows, guint64 first)
{
  PlaitSpanList *keys = plait_span_list_new (rows->n_records);

  for (guint64 position = first; position < first + rows->n_records; position++)
    {
      plait_append (keys->bytes, (PlaitSpan){ (const char *) &position, sizeof position });
      plait_span_list_end_item (keys);
    }

  return keys;
}

char *
plait_join_explain_key (const PlaitJoinPlan *plan, guint side, PlaitSpan row)
{
  g_autofree char *key = plait_key_describe (plan->sides[side].keys, row);
  const char *other = side == PLAIT_A ? "B" : "A";

  if (plan->decisions != NULL)
    return g_strdup_printf (
        _ ("No row of %s is a partner for the key %s, given the decisions in ‘pairs’."), other,
        key);
  if (plan->partners == PLAIT_PARTNERS_ONCE)
    return g_strdup_printf (_ ("No row of %s with the key %s is left to pair with."), other, key);
  if (plan->where != NULL)
    return g_strdup_printf (_ ("No row of %s has the key %s and meets the condition."), other, key);
  return g_strdup_printf (_ ("No row of %s has the key %s."), other, key);
}

static char *
explain_position (const PlaitJoinPlan *plan, guint side, PlaitSpan row)
{
  return g_strdup (_ ("The other input has no usable row in this position."));
}

static char *
explain_condition (const PlaitJoinPlan *plan, guint side, PlaitSpan row)
{
  return g_strdup_printf (_ ("No row of %s meets the condition."), side == PLAIT_A ? "B" : "A");
}

const PlaitMatcher plait_key_matcher = {
  .is_keyed = TRUE,
  .unmatched_reason = PLAIT_REASON_NO_MATCH,
  .make_keys = encode_keys,
  .explain_unmatched = plait_join_explain_key,
};

const PlaitMatcher plait_position_matcher = {
  .unmatched_reason = PLAIT_REASON_UNPAIRED,
  .make_keys = encode_positions,
  .explain_unmatched = explain_position,
};

const PlaitMatcher plait_every_pair_matcher = {
  .unmatched_reason = PLAIT_REASON_NO_MATCH,
  .make_keys = encode_fields,
  .explain_unmatched = explain_condition,
};
