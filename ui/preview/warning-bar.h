/* A strip with the warnings of a node's preview. It hides itself when there are none. */
#pragma once

#include <adwaita.h>

#include "engine/preview/preview.h"

#define PLAIT_TYPE_WARNING_BAR (plait_warning_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlaitWarningBar, plait_warning_bar, PLAIT, WARNING_BAR, AdwBin)

/* @report may be NULL. */
void plait_warning_bar_show (PlaitWarningBar *self, const PlaitNodeReport *report);

/* The report of the node @id, if it is ready. Both arguments may be NULL. */
const PlaitNodeReport *plait_find_ready_report (PlaitPreview *preview, const char *id);
