/* Narrows a long list of conditions down to those that may hold for a record. Many of them often
 * start by comparing one subject with constants, as in city = 'Oslo' or city in ('Rome', 'Bari'),
 * and those are looked up by the subject's value. Many threads may use one index. */
#pragma once

#include "engine/expr/expression.h"

typedef struct _PlaitConditionIndex PlaitConditionIndex;

/* The PlaitExpressions in @conditions must outlive it. One that is NULL is never ruled out. */
PlaitConditionIndex *plait_condition_index_new (const GPtrArray *conditions);
void plait_condition_index_free (PlaitConditionIndex *index);

/* Sets @places to those of the conditions, in rising order, that may hold or fail for the
 * evaluator's record. All the others are false. */
void plait_condition_index_find (const PlaitConditionIndex *index,
                                 PlaitEvaluator *evaluator,
                                 GArray *places);
