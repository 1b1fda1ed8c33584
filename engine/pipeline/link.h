/* Reads the files of a pipeline's sub-pipelines, at every depth. */
#pragma once

#include "engine/pipeline/inner.h"

/* Returns a new reference to @pipeline with an up-to-date inner for each node that runs a file. A
 * node keeps its own if nothing has changed, and if all do, the reference is to @pipeline. Call it
 * after loading or editing. It never fails: what is wrong becomes a problem of the node. */
PlaitPipeline *plait_pipeline_link (PlaitPipeline *pipeline);
