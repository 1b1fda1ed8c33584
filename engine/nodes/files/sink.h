/* The sink and tap node types, which are declared in sink.c and run in sink-stage.c. */
#pragma once

#include "engine/run/stage.h"

extern const PlaitNodeType plait_sink_type;
extern const PlaitNodeType plait_tap_type;

extern const PlaitBehaviour plait_sink_behaviour;
