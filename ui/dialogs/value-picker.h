/* Offers the values that a condition's field has in the data, with their counts. */
#pragma once

#include "engine/expr/condition-rows.h"
#include "ui/dialogs/list-popover.h"
#include "ui/dialogs/setting-row.h"

/* Returns a floating list, which is to be a part of @row. What is picked is JSON, and null for
 * blank. With @ticks it is a checklist of the values of @condition, and a value is picked whenever
 * its tick changes. @condition must outlive it. */
PlaitListPopover *
plait_value_picker_new (PlaitSettingRow *row, const PlaitConditionRow *condition, gboolean ticks);

/* How a value is shown. The caller frees it. */
char *plait_value_picker_spell (PlaitSpan value);
