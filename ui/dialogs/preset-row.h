/* The row for a node's presets. It shows the one that the settings amount to, and is visible while
 * the node has any. */
#pragma once

#include "ui/dialogs/setting-row.h"

#define PLAIT_TYPE_PRESET_ROW (plait_preset_row_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPresetRow, plait_preset_row, PLAIT, PRESET_ROW, GtkBox)

GtkWidget *plait_preset_row_new (PlaitNodeDraft *draft);
