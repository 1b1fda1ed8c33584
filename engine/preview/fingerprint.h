/* Sums up everything that a node's preview depends on, so that an unchanged one can be reused. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* @upstream holds the fingerprint of the node at the far end of each of @node's wires, in order.
 * @fail_wires names its fail ports that are wired. The caller frees the result. */
char *plait_fingerprint_node (const PlaitPipeline *pipeline,
                              const PlaitNode *node,
                              const GPtrArray *upstream,
                              const char *fail_wires);
