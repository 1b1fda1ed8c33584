/* Reads a pipeline file. It is an error only if the file has broken JSON, is not a pipeline, has a
 * later format version or passes a limit. Anything else loads, and check.h finds its problems. */
#pragma once

#include "engine/pipeline/pipeline.h"

#define PLAIT_PIPELINE_SUFFIX ".plait.json"

/* Removes that suffix from @name in place, if it has it. */
void plait_cut_pipeline_suffix (char *name);

/* Whether it is named like a pipeline or starts like one. Any other file is data. */
gboolean plait_is_pipeline_file (const char *path);

/* Each returns a new reference. Relative paths start at @path's folder, or at the absolute @folder.
 */
PlaitPipeline *
plait_pipeline_load_file (const PlaitNodeType *const *types, const char *path, GError **error);

PlaitPipeline *plait_pipeline_load_text (const PlaitNodeType *const *types,
                                         PlaitSpan text,
                                         const char *folder,
                                         GError **error);
