/* A join's unmatched keys, each beside the other side's nearest, with the difference marked. */
#pragma once

#include <adwaita.h>

#include "engine/explain/explanation.h"

#define PLAIT_TYPE_NEAR_MISS_LIST (plait_near_miss_list_get_type ())
G_DECLARE_FINAL_TYPE (PlaitNearMissList, plait_near_miss_list, PLAIT, NEAR_MISS_LIST, AdwBin)

/* It holds a reference to @explanation, which must not be NULL. */
void plait_near_miss_list_show (PlaitNearMissList *self, PlaitExplanation *explanation);
