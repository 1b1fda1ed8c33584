/* Finds all of a pipeline's problems at once. A pipeline that has any does not run. */
#pragma once

#include "engine/pipeline/pipeline.h"
#include "engine/pipeline/problem.h"

/* Returns an array that owns its PlaitProblems, for the caller to free. */
GPtrArray *plait_pipeline_check (const PlaitPipeline *pipeline);

/* Why nothing can be taken from @port of the node @id, for the caller to free; NULL if it can.
 * With no @port, it asks only whether there is such a node. */
char *plait_pipeline_check_output (const PlaitPipeline *pipeline, const char *id, const char *port);
