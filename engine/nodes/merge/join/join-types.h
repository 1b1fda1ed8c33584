/* The types of the values in a join's rows. */
#pragma once

#include "engine/nodes/merge/join/join-flat.h"

/* Gives @columns the types of the pairs of rows that have the columns @inputs. @layout is NULL for
 * a nested join. */
void plait_join_set_types (PlaitColumns *columns,
                           const PlaitJoinPlan *plan,
                           const PlaitFlatLayout *layout,
                           PlaitColumns *const *inputs);
