/* What unpivot's declaration and its work share. */
#pragma once

#include "engine/run/stage.h"

extern const PlaitBehaviour plait_unpivot_behaviour;
