/* The settings keys_a and keys_b, which the joins and compare pair up in the same way. */
#pragma once

#include "engine/nodes/common/sides.h"
#include "engine/pipeline/node.h"

extern const char *const plait_key_pair_settings[PLAIT_N_SIDES];

/* The default of keys_b, which is keys_a. */
PlaitSpan plait_key_pair_default_b (const PlaitConfig *config);

/* Adds a problem if the two differ in length. */
void plait_key_pair_check (const PlaitNode *node, PlaitNodeCheck *check);
