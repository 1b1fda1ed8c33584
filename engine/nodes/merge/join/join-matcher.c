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

static char *
explain_key (const PlaitJoinPlan *plan, guint side, PlaitSpan row)
{
  g_autofree char *key = plait_key_describe (plan->sides[side].keys, row);
  const char *other = side == PLAIT_A ? "B" : "A";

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

const PlaitMatcher plait_key_matcher = { TRUE, PLAIT_REASON_NO_MATCH, encode_fields, explain_key };
const PlaitMatcher plait_position_matcher = { FALSE, PLAIT_REASON_UNPAIRED, encode_positions,
                                              explain_position };
const PlaitMatcher plait_every_pair_matcher = { FALSE, PLAIT_REASON_NO_MATCH, encode_fields,
                                                explain_condition };
