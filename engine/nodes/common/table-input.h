/* Tells whether an input's text may be a table's spelling of a number, a boolean or null. */
#pragma once

#include "engine/run/stage.h"

/* Whether any node upstream of @input reads a table. */
gboolean plait_stage_input_has_cells (PlaitStage *stage, guint input);
