#include "engine/explain/join-keys.h"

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
