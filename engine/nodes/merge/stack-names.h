/* Holds a stack's ‘same_columns’ against the columns that its inputs turn out to have. */
#pragma once

#include "engine/nodes/merge/survey.h"
#include "engine/record/same-names.h"
#include "engine/run/stage.h"

/* @inputs has a PlaitSurvey of each input, before its columns are made one. It warns of a name that
 * none has. It fails if an input is then left without a column that others have, since that has
 * surely been renamed, and its rows would be blank there. */
gboolean plait_stack_check_names (PlaitStage *stage,
                                  const PlaitSameNames *sets,
                                  const GPtrArray *inputs,
                                  GError **error);

/* Warns of the names that are among the @united ones although they were to be made one. */
void plait_stack_warn_of_rivals (PlaitStage *stage,
                                 const PlaitSameNames *sets,
                                 const PlaitNames *united);

/* The node's check: a name belongs to one set. */
void plait_stack_check_sets (const PlaitNode *node, PlaitNodeCheck *found);
