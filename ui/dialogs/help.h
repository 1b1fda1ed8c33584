/* The help that F1 opens, made from the node types' declarations. */
#pragma once

#include <adwaita.h>

#include "engine/pipeline/node.h"

/* Explains @node as it is set now. For NULL, or a node of unknown type, it explains every type. */
void plait_show_help (GtkWindow *parent, const PlaitNode *node);
