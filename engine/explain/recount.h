/* Counts the distinct keys of a join afresh, under other rules or with their dates read another
 * way. */
#pragma once

#include "engine/explain/date-survey.h"
#include "engine/explain/fixes.h"
#include "engine/explain/key-counter.h"

/* What is to differ from the join as it is. */
typedef struct
{
  PlaitKeyRules further;
  PlaitDateOrder orders[PLAIT_N_SIDES]; /* PLAIT_DATE_ANY_ORDER leaves a side as it is. */
} PlaitVariation;

static inline gboolean
plait_variation_sets_formats (const PlaitVariation *variation)
{
  return variation->orders[PLAIT_A] != PLAIT_DATE_ANY_ORDER ||
         variation->orders[PLAIT_B] != PLAIT_DATE_ANY_ORDER;
}

typedef struct
{
  PlaitVariation variation;
  PlaitMatchCounts matches;
  char *example[PLAIT_N_SIDES]; /* Owned. Two keys that it brings together, or NULL. */
} PlaitRecountResult;

typedef struct _PlaitRecount PlaitRecount;

/* @plan, @stage and the @surveys of A and B must outlive it. */
PlaitRecount *plait_recount_new (const PlaitJoinPlan *plan,
                                 PlaitStage *stage,
                                 PlaitDateSurvey *const *surveys,
                                 PlaitVariation variation);
void plait_recount_free (PlaitRecount *recount);

/* A step, which takes a round of @source. Keys that are equal there must stay so in the variation.
 */
PlaitStep plait_recount_step (PlaitRecount *recount, PlaitKeyCounter *source, GError **error);

/* Once that is done. Where a variation only adds rules, it has weighed yet more in a finder, which
 * is the recount's; for any other that is NULL. */
const PlaitFixFinder *plait_recount_get_finder (const PlaitRecount *recount);
PlaitRecountResult plait_recount_steal_result (PlaitRecount *recount);
void plait_recount_result_clear (PlaitRecountResult *result);
