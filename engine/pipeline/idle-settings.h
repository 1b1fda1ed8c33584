/* Finds the settings that a pipeline gives but that have no effect, such as one that the chosen
 * method does not use. These are not problems: the editor keeps them in case it is chosen again. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* Returns a sentence for each, which names its node, in an array that owns them. */
GPtrArray *plait_pipeline_describe_idle_settings (const PlaitPipeline *pipeline);
