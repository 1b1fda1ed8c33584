#include "engine/explain/join-keys.h"

#include "engine/nodes/common/row-keys.h"

const char *const plait_join_key_settings[] = { "keys_a", "keys_b" };

void
plait_join_plan_init_by_key (PlaitJoinPlan *plan, PlaitStage *stage)
{
  /* Only the condition can fail, and the rest is read before it. */
  plait_join_plan_init (plan, stage, NULL);
}

PlaitMatchCounts
plait_join_match (const PlaitJoinPlan *plan, const guint64 *rows)
{
  guint64 fewer = MIN (rows[PLAIT_A], rows[PLAIT_B]);
  guint64 pairs = rows[PLAIT_A];

  if (fewer == 0 || plan->partners == PLAIT_PARTNERS_ONCE)
    return (PlaitMatchCounts){ { fewer, fewer }, fewer };

  if (plan->partners == PLAIT_PARTNERS_ALL)
    pairs *= rows[PLAIT_B];
  return (PlaitMatchCounts){ { rows[PLAIT_A], rows[PLAIT_B] }, pairs };
}

gboolean
plait_join_is_keyed (const PlaitJoinPlan *plan)
{
  return plan->method != PLAIT_MERGE_POSITION_JOIN && plan->method != PLAIT_MERGE_CROSS_JOIN;
}

gboolean
plait_join_has_keys (const PlaitJoinPlan *plan)
{
  guint n_parts = plan->sides[PLAIT_A].keys->len;

  return !plait_join_is_keyed (plan) || (n_parts > 0 && n_parts == plan->sides[PLAIT_B].keys->len);
}

static PlaitSpanList *
encode_positions (guint64 first, guint count)
{
  PlaitSpanList *keys = plait_span_list_new (count);

  for (guint64 position = first; position < first + count; position++)
    {
      plait_append (keys->bytes, (PlaitSpan){ (const char *) &position, sizeof position });
      plait_span_list_end_item (keys);
    }

  return keys;
}

PlaitSpanList *
plait_join_encode_keys (const PlaitJoinPlan *plan,
                        guint side,
                        const PlaitBatch *rows,
                        guint64 position)
{
  PlaitSpanList *keys = plan->method == PLAIT_MERGE_POSITION_JOIN
                            ? encode_positions (position, rows->n_records)
                            : plait_row_keys_encode (rows, plan->sides[side].keys, plan->key_rules,
                                                     PLAIT_ROW_KEYS_PLAIN);

  for (guint i = 0; i < rows->n_records; i++)
    if (plait_join_plan_refuses (plan, side, plait_batch_get (rows, i)))
      keys->items[i] = PLAIT_ABSENT;
  return keys;
}
