/* The warning for a setting that had no effect, because no record had the field that it names. */
#pragma once

#include "engine/run/stage.h"

/* Call once the input has ended. It says nothing of a column that is known from a header. */
void plait_stage_warn_of_idle_field (PlaitStage *stage, const PlaitPath *field);
