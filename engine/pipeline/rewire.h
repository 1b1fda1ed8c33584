/* Keeps a pipeline's wires in step with a node whose new settings give it other ports. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* Returns a new pipeline: @pipeline with @node in place of the node of that id. A wire follows an
 * output that was renamed, and goes with a port that is gone; a sentence about each of those is
 * added to @cuts, which owns its strings. A wire that led to no port before stays as it is. */
PlaitPipeline *
plait_pipeline_with_rewired_node (const PlaitPipeline *pipeline, PlaitNode *node, GPtrArray *cuts);
