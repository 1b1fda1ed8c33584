/* The card for one place in a list of items. It has a line that says what the item does, and while
 * it is "expanded", the rows of the item's settings.
 *
 * It emits "moved" with the place that its item is to go to, and "duplicated" and "removed" without
 * arguments. The list makes those changes. */
#pragma once

#include <gtk/gtk.h>

#include "ui/dialogs/node-draft.h"

#define PLAIT_TYPE_ITEM_CARD (plait_item_card_get_type ())
G_DECLARE_FINAL_TYPE (PlaitItemCard, plait_item_card, PLAIT, ITEM_CARD, GtkBox)

/* Returns a floating widget. @draft must outlive it. */
PlaitItemCard *plait_item_card_new (PlaitNodeDraft *draft, PlaitScope scope);

PlaitScope plait_item_card_get_scope (PlaitItemCard *self);

/* Call after each change of the draft, with the item's JSON. Returns whether it has a problem. */
gboolean plait_item_card_update (PlaitItemCard *self, PlaitSpan item, gboolean is_last);

gboolean plait_item_card_get_expanded (PlaitItemCard *self);
void plait_item_card_set_expanded (PlaitItemCard *self, gboolean expanded);

/* Gives the focus to its line; or to the first of its settings, if it is expanded. */
void plait_item_card_focus_line (PlaitItemCard *self);
void plait_item_card_focus_settings (PlaitItemCard *self);
