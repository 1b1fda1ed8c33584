/* The steps that trim text, change its case or replace it. Each is an "each" step whose expression
 * follows from its settings, so it types its results as the functions do. */
#pragma once

#include "engine/nodes/shape/transform/transform.h"

/* The expression of such a step, for the caller to free; NULL for any other step. */
char *plait_text_step_dup_expression (const PlaitConfig *item);
