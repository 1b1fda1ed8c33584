/* The source node type, which is declared in source.c and runs in source-stage.c. */
#pragma once

#include "engine/run/stage.h"

extern const PlaitNodeType plait_source_type;
extern const PlaitBehaviour plait_source_behaviour;
