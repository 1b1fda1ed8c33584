/* A popover in which a list of paths is chosen by ticking the fields that arrive. They keep the
 * order of the ticking, and can be moved. */
#pragma once

#include "ui/dialogs/setting-row.h"

/* Makes @button, which is to be a part of @row, open one for the row's setting. */
void plait_field_checklist_attach (GtkMenuButton *button, PlaitSettingRow *row);
