/* Between what is typed for a condition and the value that it holds. The caller frees each result.
 */
#pragma once

#include "engine/inspect/condition-offers.h"

/* The JSON of the one number or date that is @typed as a bound for a field, or NULL. Where it
 * @is_last of the values that it takes in, a day without a time stands for its last instant. */
char *
plait_condition_read_bound (const char *typed, gboolean is_last, const PlaitFieldTraits *traits);

/* The JSON that the @typed text stands for as the value at @index of a row with @comparison. */
char *plait_condition_read_value (const char *typed,
                                  PlaitComparison comparison,
                                  guint index,
                                  const PlaitFieldTraits *traits);

/* The reverse, for a value of @row: what would be typed for it, or NULL if there is none. */
char *plait_condition_row_spell_value (const PlaitConditionRow *row, guint index);

/* The same, but a day that stands for its first instant is not given the time 00:00. */
char *plait_condition_row_spell_value_briefly (const PlaitConditionRow *row, guint index);
