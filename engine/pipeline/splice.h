/* Puts the nodes of sub-pipelines into the pipeline itself, to share it as one file. Unlike a flat
 * pipeline, the result can be saved: its ids, paths, parameters and schemas are all its own. */
#pragma once

#include "engine/pipeline/inline.h"

/* @pipeline must be linked. There is a file for each use of a sub-pipeline. One whose results would
 * change stays as it is, and has the reason. */
PlaitInlining *plait_splice_sub_pipelines (PlaitPipeline *pipeline);
