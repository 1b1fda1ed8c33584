/* Reads a pipeline file. Only what is no pipeline at all is an error: broken JSON, a later format
 * version, or one past a limit. Anything else loads, and check.h finds its problems. */
#pragma once

#include "engine/pipeline/pipeline.h"

#define PLAIT_PIPELINE_SUFFIX ".plait.json"

/* Shortens @name in place, if it ends in that. */
void plait_cut_pipeline_suffix (char *name);

/* Whether it is named like a pipeline or starts like one. Any other file is data. */
gboolean plait_is_pipeline_file (const char *path);

/* Each returns a new reference. */
PlaitPipeline *
plait_pipeline_load_file (const PlaitNodeType *const *types, const char *path, GError **error);

PlaitPipeline *plait_pipeline_load_text (const PlaitNodeType *const *types,
                                         PlaitSpan text,
                                         const char *folder,
                                         GError **error);
