/* What a join makes of its rows, going by their keys alone. */
#pragma once

#include "engine/nodes/common/key-pair.h"
#include "engine/nodes/merge/join/join-plan.h"

/* The rules that a fix may add. They are the lowest bits, so a set of them is a small number. */
#define PLAIT_LOOSENING_RULES                                                                      \
  (PLAIT_KEY_TRIM | PLAIT_KEY_IGNORE_CASE | PLAIT_KEY_IGNORE_LEADING_ZEROS | PLAIT_KEY_NUMBERS |   \
   PLAIT_KEY_UNICODE | PLAIT_KEY_IGNORE_ACCENTS | PLAIT_KEY_DATES | PLAIT_KEY_IGNORE_PUNCTUATION)

/* Those that can never part two keys. For "dates", see date-trials.h. */
#define PLAIT_MERGING_RULES (PLAIT_LOOSENING_RULES & ~PLAIT_KEY_DATES)

/* The counts for the rows that share a key. */
typedef struct
{
  guint64 matched[PLAIT_N_SIDES];
  guint64 pairs; /* The output rows that the matched ones make. */
} PlaitMatchCounts;

static inline void
plait_match_counts_add (PlaitMatchCounts *total, PlaitMatchCounts more)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    total->matched[side] += more.matched[side];
  total->pairs += more.pairs;
}

/* @rows says how many each side has. */
PlaitMatchCounts plait_join_match (const PlaitJoinPlan *plan, const guint64 *rows);
