/* Automatic layout: columns from left to right, each node level with those that it is wired to.
 * A frame's nodes stay together, and many columns are folded into rows. */
#pragma once

#include "ui/graph/change.h"

/* Lays out all of @scene afresh, with its notes in a row on top. */
void plait_arrange_all (PlaitChange *change, const PlaitScene *scene);

/* Returns a new reference to @pipeline with a position for every node. Those that have one stay. */
PlaitPipeline *plait_arrange_unplaced (PlaitPipeline *pipeline);
