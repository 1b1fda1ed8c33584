/* A similar join's threshold, as a handle on a histogram, with the number of rows that match by it.
 * Letting go of the handle, or moving it by a key, edits the node. It hides for any other join. */
#pragma once

#include <adwaita.h>

#include "ui/join/adviser.h"

#define PLAIT_TYPE_THRESHOLD_PANEL (plait_threshold_panel_get_type ())
G_DECLARE_FINAL_TYPE (PlaitThresholdPanel, plait_threshold_panel, PLAIT, THRESHOLD_PANEL, AdwBin)

/* Returns a floating widget. @adviser must last for as long as it is on show. */
PlaitThresholdPanel *plait_threshold_panel_new (const PlaitAdviser *adviser);

/* Follows the adviser and its node. */
void plait_threshold_panel_update (PlaitThresholdPanel *self);
