/* A strip with the warnings of a node's preview. It hides itself when there are none. */
#pragma once

#include <adwaita.h>

#include "engine/preview/preview.h"

#define PLAIT_TYPE_WARNING_BAR (plait_warning_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlaitWarningBar, plait_warning_bar, PLAIT, WARNING_BAR, AdwBin)

/* Shows those of the node @id, if it is ready. @preview and @id may be NULL. */
void plait_warning_bar_show (PlaitWarningBar *self, PlaitPreview *preview, const char *id);
