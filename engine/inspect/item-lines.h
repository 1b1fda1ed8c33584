/* The items of a list setting, such as steps or routes, as a dialog shows and copies them.
 * The caller frees each result. */
#pragma once

#include "engine/pipeline/config.h"

/* One line that says what the JSON @item of @list does. It is empty if nothing is filled in. */
char *plait_item_describe (const PlaitSetting *list, PlaitSpan item);

/* The JSON of a copy of @item, which is one of the array @items. Where items have names, the copy
 * gets a free one, as in sales_2. */
char *plait_item_duplicate (const PlaitSetting *list, PlaitSpan items, PlaitSpan item);
