/* Picks out the pairs of a similar join that a person should look at. */
#pragma once

#include "engine/explain/dry-run.h"

/* Sets the threshold, the similarities and the doubtful pairs of @explanation, whose forecast is
 * that of @dry_run. It is cut short once @cancellable is cancelled. */
void plait_review_pairs (const PlaitDryRun *dry_run,
                         PlaitExplanation *explanation,
                         GCancellable *cancellable);
