/* Words a message for the editor, which shows labels where a file has names. */
#pragma once

#include "engine/pipeline/node.h"

/* @message with @node's labels for the ‘names’ in it. Either may be NULL. The caller frees it. */
char *plait_node_label_message (const PlaitNode *node, const char *message);
