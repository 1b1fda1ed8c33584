/* Has the partners of a join's rows found, without making its result. It serves the joins whose
 * counts do not follow from those of their keys.
 *
 * Add all the rows, and then step it until it is done. */
#pragma once

#include "engine/explain/explanation.h"
#include "engine/nodes/merge/join/join-finder.h"

typedef struct _PlaitRehearsal PlaitRehearsal;

/* Whether a join that has @plan needs one. */
static inline gboolean
plait_join_needs_rehearsal (const PlaitJoinPlan *plan)
{
  return plan->match != PLAIT_MATCH_EXACT || plan->decisions != NULL;
}

/* Call from start, for such a join. Both must outlive it. It tests the condition only if
 * @tests_condition. */
PlaitRehearsal *
plait_rehearsal_new (const PlaitJoinPlan *plan, PlaitStage *stage, gboolean tests_condition);
void plait_rehearsal_free (PlaitRehearsal *rehearsal);

gboolean
plait_rehearsal_add_rows (PlaitRehearsal *rehearsal, guint side, PlaitBatch *rows, GError **error);

/* The rows that have been added. They belong to @rehearsal. */
PlaitSpool *plait_rehearsal_get_rows (PlaitRehearsal *rehearsal, guint side);

/* Forgets them, so that others can be added in their place. */
void plait_rehearsal_drop_rows (PlaitRehearsal *rehearsal);

/* A step, for once both inputs have ended. Once done, it stays so. */
PlaitStep plait_rehearsal_step (PlaitRehearsal *rehearsal, GError **error);

/* The rest are for once it is done. */

/* Sets all of @forecast but what it says of keys. */
void plait_rehearsal_fill_forecast (const PlaitRehearsal *rehearsal, PlaitForecast *forecast);

PlaitRowFate plait_rehearsal_get_fate (const PlaitRehearsal *rehearsal, guint side, guint64 row);

/* Sets @message, for the caller to free, to why the first unmatched row of A has no partner. It is
 * left as it is if there is no such row. */
gboolean plait_rehearsal_explain_first_unmatched (const PlaitRehearsal *rehearsal,
                                                  char **message,
                                                  GError **error);

/* It belongs to @rehearsal. */
const PlaitFinder *plait_rehearsal_get_finder (const PlaitRehearsal *rehearsal);
