/* The source node type, which is declared in source.c and runs in source-stage.c. */
#pragma once

#include "engine/formats/read-options.h"
#include "engine/run/stage.h"

extern const PlaitNodeType plait_source_type;
extern const PlaitBehaviour plait_source_behaviour;

/* Fills in how @node reads the file at @path, or with NULL its own text, but for the name. */
void plait_source_get_options (const PlaitNode *node, const char *path, PlaitReadOptions *options);
