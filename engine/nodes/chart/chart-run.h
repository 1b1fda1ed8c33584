/* A chart node at work. */
#pragma once

#include "engine/run/stage.h"

extern const PlaitBehaviour plait_chart_behaviour;
