/* The changes that a person makes to one row of a condition. */
#pragma once

#include "engine/inspect/condition-values.h"

/* Sets its value number @index, which is 0 or 1, to @json. An empty text is no value. */
void plait_condition_row_set_value (PlaitConditionRow *row, guint index, const char *json);

/* Adds @json to its list, or takes it out if it is there. */
void plait_condition_row_toggle_value (PlaitConditionRow *row, const char *json);

/* Gives it @comparison, and keeps as many of its values as that takes. They are read again if they
 * now mean something else: 5 is a number to "is less than", but a text to "contains". */
void plait_condition_row_set_comparison (PlaitConditionRow *row,
                                         PlaitComparison comparison,
                                         const PlaitFieldTraits *traits);
