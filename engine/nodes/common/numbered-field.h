/* The warning for a new field that was given a number, because its name was in use. */
#pragma once

#include "engine/run/stage.h"

/* @name is the plain one that it would have had. */
void plait_stage_warn_of_numbered_field (PlaitStage *stage, PlaitSpan name);
