/* What window's declaration and its work share. */
#pragma once

#include "engine/run/stage.h"

extern const PlaitBehaviour plait_window_behaviour;
