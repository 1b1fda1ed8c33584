/* Finds what each set of further key rules would gain, family by family. */
#pragma once

#include "engine/explain/forecast.h"

typedef struct _PlaitFixFinder PlaitFixFinder;

/* Both must outlive it. Its results are not valid after a cancellation. */
PlaitFixFinder *plait_fix_finder_new (const PlaitJoinPlan *plan, GCancellable *cancellable);
void plait_fix_finder_free (PlaitFixFinder *finder);

void plait_fix_finder_add_table (PlaitFixFinder *finder, const PlaitKeyTable *table);

/* Appends the PlaitFixes, best first. @forecaster has had the same tables. */
void plait_fix_finder_finish (const PlaitFixFinder *finder,
                              const PlaitForecaster *forecaster,
                              GArray *fixes);
