/* A message about a node names its settings, their choices and its inputs as a pipeline file spells
 * them, in ‘single quotes’ in every language. Users' text stands in other quotes, so a program that
 * has its own names can put them in. The caller frees each result. */
#pragma once

#include "engine/pipeline/node.h"

/* @name as it stands in a message. */
char *plait_mention_spell (const char *name);

/* @message with the labels that @node has in place of those names. Either may be NULL. */
char *plait_node_label_message (const PlaitNode *node, const char *message);
