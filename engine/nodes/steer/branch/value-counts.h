/* How often each value occurs, in the order that they were first seen. Values are the same when
 * they are equal as keys, except that null and "" differ. */
#pragma once

#include "engine/base/span.h"

typedef struct _PlaitValueCounts PlaitValueCounts;

PlaitValueCounts *plait_value_counts_new (void);
void plait_value_counts_free (PlaitValueCounts *counts);

void plait_value_counts_add (PlaitValueCounts *counts, PlaitSpan value);

/* Appends them as [{"value":V,"count":N},...], each value spelled as it first was. */
void plait_value_counts_append (const PlaitValueCounts *counts, GString *out);
