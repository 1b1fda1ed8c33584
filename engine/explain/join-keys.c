#include "engine/explain/join-keys.h"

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
