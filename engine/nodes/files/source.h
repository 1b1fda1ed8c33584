/* The source node type, which is declared in source.c and runs in source-stage.c. */
#pragma once

#include "engine/run/stage.h"

extern const PlaitNodeType plait_source_type;
extern const PlaitBehaviour plait_source_behaviour;

/* Its inline_data. */
PlaitNode *
plait_source_inline_data (const PlaitNode *node, const char *address, gsize *room, GError **error);
