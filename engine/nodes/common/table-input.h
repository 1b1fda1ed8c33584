/* Tells whether an input comes from a table, whose text may stand for a number, boolean or null. */
#pragma once

#include "engine/run/stage.h"

/* Whether any node upstream of @input reads a table. */
gboolean plait_stage_input_has_cells (PlaitStage *stage, guint input);
