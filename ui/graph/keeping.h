/* Keeps the records that leave by an output, by writing them to a file. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* Returns a new reference to @pipeline with a sink wired to the output @port of the node @id, if it
 * has that. The file is in the pipeline's folder, and is named after the two. */
PlaitPipeline *
plait_pipeline_with_port_kept (PlaitPipeline *pipeline, const char *id, const char *port);
