/* Suggests keys for a join, from a sample of each side. */
#pragma once

#include "engine/explain/explanation.h"
#include "engine/explain/join-keys.h"
#include "engine/explain/suggest/sample.h"

/* Sets the suggestions of @explanation, and touches nothing else in it. */
void plait_suggest_keys (const PlaitJoinPlan *plan,
                         PlaitSample *const *samples,
                         PlaitExplanation *explanation);
