/* The unmatched keys of a join that leave nothing to decide: those of A that are like no other, and
 * those of B, each beside A's nearest. */
#pragma once

#include <adwaita.h>

#include "engine/explain/explanation.h"

/* Returns a floating widget. @explanation has a forecast. */
GtkWidget *plait_near_miss_list_new (const PlaitExplanation *explanation);
