/* Swap A and B: exchanges the wires of a node's first two inputs, and the settings that go with
 * them, which are those whose names end in "_a" and "_b". One that only B has is cleared, since it
 * speaks of the other input. Decisions exchange their rows, and a sided choice turns round. */
#pragma once

#include "ui/graph/change.h"

/* Not if it cannot do without a setting that only B has, such as the ends of a range. */
gboolean plait_can_swap (const PlaitNode *node);
void plait_swap (PlaitChange *change, PlaitNode *node);
