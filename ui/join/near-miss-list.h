/* A join's unmatched keys, each beside the other side's nearest, with the difference marked. */
#pragma once

#include <adwaita.h>

#include "engine/explain/explanation.h"

/* Returns a floating widget. @explanation has a forecast. */
GtkWidget *plait_near_miss_list_new (const PlaitExplanation *explanation);
