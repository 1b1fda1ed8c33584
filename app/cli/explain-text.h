/* A join's explanation, laid out for a terminal. */
#pragma once

#include "engine/explain/explanation.h"

/* The caller frees it. */
char *plait_explanation_to_text (const PlaitExplanation *explanation,
                                 const PlaitPipeline *pipeline,
                                 const PlaitNode *join);
