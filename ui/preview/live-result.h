/* A node's result beside its dialog: its count, its records, and its type's panels. */
#pragma once

#include <adwaita.h>

#include "engine/inspect/proposal.h"
#include "ui/preview/panels.h"

#define PLAIT_TYPE_LIVE_RESULT (plait_live_result_get_type ())
G_DECLARE_FINAL_TYPE (PlaitLiveResult, plait_live_result, PLAIT, LIVE_RESULT, AdwBin)

/* It holds a reference to @panels, and follows their node. Call it once. */
void plait_live_result_follow (PlaitLiveResult *self, PlaitPanels *panels);

/* Shows the question of @proposal above the records, or with NULL takes it away. */
void plait_live_result_ask (PlaitLiveResult *self, PlaitProposal *proposal);

/* As plait_records_view_reveal(). */
void plait_live_result_reveal (PlaitLiveResult *self, const char *const *names);
