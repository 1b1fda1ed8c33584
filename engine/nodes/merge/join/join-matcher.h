/* How a join finds partners. A matcher gives each row a key, and the rows of B that have the key of
 * a row of A are its candidates. The rest of a join, from its condition to its output, is the same
 * for every matcher. Its functions run on any thread. */
#pragma once

#include "engine/base/span-list.h"
#include "engine/nodes/merge/method.h"

typedef struct _PlaitJoinPlan PlaitJoinPlan;

struct _PlaitMatcher
{
  gboolean is_keyed; /* Its keys are fields that the user chose, so repeats are worth a warning. */
  PlaitReason unmatched_reason;

  /* Returns the keys of a whole batch, as plait_join_make_keys() does. */
  PlaitSpanList *(*make_keys) (const PlaitJoinPlan *plan,
                               guint side,
                               const PlaitBatch *rows,
                               guint64 first);

  /* Returns a sentence on why @row of @side has no partner, for the caller to free. */
  char *(*explain_unmatched) (const PlaitJoinPlan *plan, guint side, PlaitSpan row);
};

extern const PlaitMatcher plait_key_matcher;
extern const PlaitMatcher plait_position_matcher;
extern const PlaitMatcher plait_every_pair_matcher;
