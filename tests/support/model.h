/* Small node types that have one setting of each kind, for tests of the pipeline model: "read",
 * "write", "pass", "merge" and "everything". They cannot run. */
#pragma once

#include "engine/pipeline/pipeline.h"

const PlaitNodeType *const *plait_model_types (void);

/* JSON given to these has ' in place of ". The caller frees each result. */
char *plait_model_json (const char *text);
PlaitNode *plait_model_parse_node (const char *text);
PlaitPipeline *plait_model_load (const char *text, const char *folder);

/* What would be saved, compacted and with ' in place of ". */
char *plait_model_save (const PlaitPipeline *pipeline);

/* A line for each problem, or "". */
char *plait_model_check (const PlaitPipeline *pipeline);
