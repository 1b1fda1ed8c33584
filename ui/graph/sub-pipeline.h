/* Lays out the two pipelines that come of making some cards a sub-pipeline. */
#pragma once

#include "engine/pipeline/extract.h"

/* As plait_pipeline_extract(), for a set of @keys, of which notes stay where they are. Returns the
 * id of the new node, which is named after the file, for the caller to free; or NULL. */
char *plait_sub_pipeline_make (PlaitPipeline *pipeline,
                               GHashTable *keys,
                               const char *path,
                               PlaitExtraction *parts,
                               GError **error);
