/* Finds what each set of further key rules would gain, family by family. */
#pragma once

#include "engine/explain/forecast.h"

typedef struct _PlaitFixFinder PlaitFixFinder;

/* Both must outlive it. Its results are not valid after a cancellation. */
PlaitFixFinder *plait_fix_finder_new (const PlaitJoinPlan *plan, GCancellable *cancellable);
void plait_fix_finder_free (PlaitFixFinder *finder);

void plait_fix_finder_add_table (PlaitFixFinder *finder, const PlaitKeyTable *table);

/* Takes the sets that have the rule "dates" from @dated, which has studied the same keys under it.
 * That rule alone makes the @change, and brings the two keys in @example together. */
void plait_fix_finder_adopt (PlaitFixFinder *finder,
                             const PlaitFixFinder *dated,
                             PlaitMatchCounts change,
                             char *const *example);

/* Appends the PlaitFixes, best first. @forecaster has had the same tables. */
void plait_fix_finder_finish (const PlaitFixFinder *finder,
                              const PlaitForecaster *forecaster,
                              GArray *fixes);
