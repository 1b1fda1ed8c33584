/* Leads the wires that run backwards round the cards: out to the right, back along a lane between
 * the rows, and in from the left. */
#pragma once

#include "ui/graph/scene.h"

/* Sets each such link's detour. Call it again whenever cards have moved or changed size. */
void plait_scene_plan_detours (PlaitScene *scene);
