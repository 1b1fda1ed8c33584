/* The settings that go by the places of rows and columns. In another file they could leave records
 * out or misname them, so each stays only where that file bears it out. */
#pragma once

#include "engine/inspect/column-samples.h"

/* Returns a new reference to @source, which has its new file, without those that it does not.
 * @old is the source as it was, or NULL if its file cannot tell. @wanted is a set of the
 * case-folded names that the new file should have. It blocks. */
PlaitNode *plait_source_fit_rows (const PlaitReadingContext *context,
                                  PlaitNode *source,
                                  const PlaitNode *old,
                                  GHashTable *wanted);
