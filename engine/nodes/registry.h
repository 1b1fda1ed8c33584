/* Every node type, in the order that the palette and the reference show them. */
#pragma once

#include "engine/pipeline/node-type.h"

/* Static, and ends in NULL. */
const PlaitNodeType *const *plait_node_types (void);
