/* A message about a node names its settings, their choices and its inputs as a pipeline file spells
 * them, in ‘single quotes’ in every language. Users' text stands in other quotes, so a program that
 * has its own names can put them in. The caller frees each result. */
#pragma once

#include "engine/pipeline/node.h"

/* Returns what is to stand for @name and its quotes, or NULL to leave them. */
typedef char *(*PlaitRenameFunc) (const char *name, gpointer data);

char *plait_mentions_replace (const char *message, PlaitRenameFunc rename, gpointer data);

/* @message with the labels that @node has in place of those names. Either may be NULL. */
char *plait_node_label_message (const PlaitNode *node, const char *message);
