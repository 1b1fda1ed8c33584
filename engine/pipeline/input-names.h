/* The names that a many-input node gives its inputs. */
#pragma once

#include "engine/pipeline/node.h"

/* What the input @port is called unless it is given a name: the id of the node that feeds it, or
 * that node's port if it is not "success". It belongs to the node, and is "" if it is not wired. */
const char *plait_node_get_default_input_name (const PlaitNode *node, const char *port);

/* A name for each input in port order, as given or by default. The caller frees the list. */
GStrv plait_node_dup_input_names (const PlaitNode *node);

/* Returns a new reference to @node with those names written out, if it has a setting for them, so
 * that changing what feeds it changes no column. @before is the node as it was wired until now,
 * which may be @node itself. */
PlaitNode *plait_node_with_input_names_kept (PlaitNode *node, const PlaitNode *before);
