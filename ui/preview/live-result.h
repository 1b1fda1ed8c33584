/* A node's result beside its dialog: its counts, its records, and for a join why its rows match or
 * miss. Its advice is taken through the "advice" actions of the widgets in it, which are the
 * dialog's to provide. */
#pragma once

#include <adwaita.h>

#include "ui/preview/adviser.h"

#define PLAIT_TYPE_LIVE_RESULT (plait_live_result_get_type ())
G_DECLARE_FINAL_TYPE (PlaitLiveResult, plait_live_result, PLAIT, LIVE_RESULT, AdwBin)

/* It holds a reference to @adviser, and follows that one's node. Call it once. */
void plait_live_result_follow (PlaitLiveResult *self, PlaitAdviser *adviser);
