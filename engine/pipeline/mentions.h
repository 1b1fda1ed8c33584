/* Words a message for the editor, which shows labels where a file has names. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* @message with @node's labels for the ‘names’ in it. Either may be NULL. The caller frees it. */
char *plait_node_label_message (const PlaitNode *node, const char *message);

/* The source upstream of the node @id that has yet to be given a setting which that node's @message
 * names. It belongs to @pipeline, and is NULL unless there is just one. */
const PlaitNode *
plait_pipeline_find_mentioned (const PlaitPipeline *pipeline, const char *id, const char *message);
