/* Finds, for the first unmatched keys of each side, the nearest key of the other.
 *
 * Keys are compared in the form of their family, so a difference that a key rule would remove is
 * ignored. Those a single edit away are looked for among all keys, and the rest among the first. */
#pragma once

#include "engine/explain/explanation.h"
#include "engine/explain/key-table.h"

typedef struct _PlaitMissFinder PlaitMissFinder;

PlaitMissFinder *plait_miss_finder_new (void);
void plait_miss_finder_free (PlaitMissFinder *finder);

/* Every table is added. Then, if choosing returns TRUE, every table is searched. */
void plait_miss_finder_add_table (PlaitMissFinder *finder, const PlaitKeyTable *table);
gboolean plait_miss_finder_choose (PlaitMissFinder *finder);
void plait_miss_finder_search_table (PlaitMissFinder *finder, const PlaitKeyTable *table);

/* Sets the near misses of @explanation. */
void plait_miss_finder_finish (PlaitMissFinder *finder, PlaitExplanation *explanation);

/* Whether some part of A's keys among the @near_misses is a number or a date as often as not. */
gboolean plait_near_misses_are_numeric (const GArray *near_misses);
