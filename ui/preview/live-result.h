/* A node's result beside its dialog: its counts, how a join's rows matched, and its records. */
#pragma once

#include <adwaita.h>

#include "ui/document/previewer.h"

#define PLAIT_TYPE_LIVE_RESULT (plait_live_result_get_type ())
G_DECLARE_FINAL_TYPE (PlaitLiveResult, plait_live_result, PLAIT, LIVE_RESULT, AdwBin)

/* It holds a reference to @previewer, and follows the node @id in its previews. */
void plait_live_result_follow (PlaitLiveResult *self, PlaitPreviewer *previewer, const char *id);
