/* Works out a window's results by sorting. Only the values that the calculations need are sorted,
 * and not the records. */
#pragma once

#include "engine/nodes/common/aggregate/aggregate-values.h"
#include "engine/nodes/shape/window/held-results.h"

typedef struct _PlaitWindowWalk PlaitWindowWalk;

/* The arguments must outlive it. What it finds goes to @held. */
PlaitWindowWalk *plait_window_walk_new (const PlaitWorkspace *workspace,
                                        const PlaitWindowPlan *plan,
                                        PlaitHeldResults *held);
void plait_window_walk_free (PlaitWindowWalk *walk);

/* Adds number @record of @keyed, whose keys are those of sort-keys.h. */
gboolean plait_window_walk_add (PlaitWindowWalk *walk,
                                const PlaitKeyedBatch *keyed,
                                const PlaitAggregateValues *values,
                                guint record,
                                GError **error);

/* A step, for once all have been added. It is done when all of their results are found. */
PlaitStep plait_window_walk_step (PlaitWindowWalk *walk, PlaitStage *stage);
