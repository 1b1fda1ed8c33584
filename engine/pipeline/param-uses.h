/* Finds and renames the parameters that a pipeline's nodes use. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* Returns what is to stand for the parameter @name, or NULL to leave it. @name is NULL where an
 * expression works the name out, which cannot be changed. */
typedef const char *(*PlaitParamFunc) (const char *name, gpointer data);

/* Calls @func for each use in a path, an expression, a command or a sub-pipeline's parameters, and
 * returns a new reference to the node with the names that it gives. */
PlaitNode *plait_node_map_params (PlaitNode *node, PlaitParamFunc func, gpointer data);
