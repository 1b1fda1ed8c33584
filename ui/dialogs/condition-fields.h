/* The fields that the rows of a setting's condition can name. */
#pragma once

#include "engine/inspect/condition-offers.h"
#include "ui/dialogs/list-popover.h"
#include "ui/dialogs/setting-row.h"

/* The row of fields that @path starts in, or NULL. It moves *@path past any "a." or "b.", and sets
 * @port, which may be NULL, to the input's name. */
const PlaitField *
plait_condition_find_start (PlaitSettingRow *row, const char **path, const char **port);

/* @path may be NULL. */
PlaitFieldTraits plait_condition_get_traits (PlaitSettingRow *row, const char *path);

/* Returns a floating list of them, which is to be a part of @row. What is picked is a path. */
PlaitListPopover *plait_condition_field_picker_new (PlaitSettingRow *row);
