/* Finds all of a pipeline's problems at once. A pipeline that has any does not run. */
#pragma once

#include "engine/pipeline/pipeline.h"
#include "engine/pipeline/problem.h"

/* Returns an array that owns its PlaitProblems, for the caller to free. Those inside sub-pipelines
 * have the ids of flat.h. A problem of a sub-pipeline's node also stops all that is within it. */
GPtrArray *plait_pipeline_check (const PlaitPipeline *pipeline);

/* NULL if the node @id has the output @port; otherwise a message, for the caller to free.
 * With no @port, it checks only that the node exists. */
char *plait_pipeline_check_output (const PlaitPipeline *pipeline, const char *id, const char *port);
