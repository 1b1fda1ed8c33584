/* The types in the records that say how two rows differ. */
#pragma once

#include "engine/record/columns.h"

/* Returns a new reference, or NULL. @keys are A's, and @inputs are the columns of A and of B. */
PlaitColumns *plait_compare_make_changed_columns (const GPtrArray *keys,
                                                  PlaitColumns *const *inputs);
