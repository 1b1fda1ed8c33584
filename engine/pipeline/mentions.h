/* The engine's messages name a setting as a pipeline file spells it. These help a program that has
 * another name for it. The caller frees each result. */
#pragma once

#include "engine/pipeline/node.h"

/* Cuts @message wherever it names @setting. More than two parts may mean that it also quotes a
 * field of that name. */
GStrv plait_message_split_at_setting (const char *message, const char *setting);

/* @message with the labels of @node's settings, and of their choices, in place of their names.
 * Either may be NULL. */
char *plait_node_label_message (const PlaitNode *node, const char *message);
