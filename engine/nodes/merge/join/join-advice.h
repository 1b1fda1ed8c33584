/* Says how a join whose condition is tested on very many pairs could be quick. */
#pragma once

#include "engine/nodes/merge/join/join-plan.h"

/* Whether that many tests, for the rows of both inputs, are worth a word. */
static inline gboolean
plait_join_tests_too_many (guint64 n_rows, guint64 n_tests)
{
  return n_tests >= MAX (100 * n_rows, 1000000);
}

/* Returns some sentences, for the caller to free. The plan has a condition. */
char *plait_join_advise_on_where (const PlaitJoinPlan *plan);
