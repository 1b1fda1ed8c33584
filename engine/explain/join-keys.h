/* A join's view of its rows, as far as their keys alone decide it. */
#pragma once

#include "engine/nodes/common/key-pair.h"
#include "engine/nodes/merge/join/join-plan.h"

/* The rules that a fix may add. They are the lowest bits, so a set of them is a small number. */
#define PLAIT_LOOSENING_RULES                                                                      \
  (PLAIT_KEY_TRIM | PLAIT_KEY_IGNORE_CASE | PLAIT_KEY_IGNORE_LEADING_ZEROS | PLAIT_KEY_NUMBERS |   \
   PLAIT_KEY_UNICODE | PLAIT_KEY_IGNORE_ACCENTS)

/* Reads the settings of the join that @stage stands in for, however faulty its condition is. */
void plait_join_plan_init_by_key (PlaitJoinPlan *plan, PlaitStage *stage);

/* What the rows that share a key come to. */
typedef struct
{
  guint64 matched[PLAIT_N_SIDES];
  guint64 pairs; /* The output rows that the matched ones make. */
} PlaitMatchCounts;

/* @rows says how many each side has. */
PlaitMatchCounts plait_join_match (const PlaitJoinPlan *plan, const guint64 *rows);

gboolean plait_join_is_keyed (const PlaitJoinPlan *plan);

/* Whether it has all the keys that it needs, so that its rows can be matched. */
gboolean plait_join_has_keys (const PlaitJoinPlan *plan);
