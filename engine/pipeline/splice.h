/* Puts the nodes of sub-pipelines into the pipeline itself, to share it as one file. Unlike a flat
 * pipeline, the result can be saved: its ids, paths, parameters and schemas are all its own. */
#pragma once

#include "engine/pipeline/inline.h"

/* @pipeline must be linked. The result lists each use of a sub-pipeline. One whose results would
 * change stays as it is, and has the reason. The caller frees the result. */
PlaitInlining *plait_splice_sub_pipelines (PlaitPipeline *pipeline);
