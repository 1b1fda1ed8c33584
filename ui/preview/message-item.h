/* One message as an item of a list model. It is immutable. */
#pragma once

#include "ui/preview/message-list.h"

#define PLAIT_TYPE_MESSAGE_ITEM (plait_message_item_get_type ())
G_DECLARE_FINAL_TYPE (PlaitMessageItem, plait_message_item, PLAIT, MESSAGE_ITEM, GObject)

/* It copies all that @row points to. */
PlaitMessageItem *plait_message_item_new (const PlaitMessageRow *row);

/* It belongs to the item. */
const PlaitMessageRow *plait_message_item_get_row (PlaitMessageItem *self);

/* Whether they say the same. */
gboolean plait_message_item_equal (PlaitMessageItem *a, PlaitMessageItem *b);
