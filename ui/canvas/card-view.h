/* One card: a light widget that draws its own text and stubs, and that the keyboard and screen
 * readers can reach. */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/model.h"

#define PLAIT_TYPE_CARD_VIEW (plait_card_view_get_type ())
G_DECLARE_FINAL_TYPE (PlaitCardView, plait_card_view, PLAIT, CARD_VIEW, GtkWidget)

/* @card must last until the next one is set. A note's height is set to what its text needs. */
void plait_card_view_set_card (PlaitCardView *self, PlaitCard *card);

void plait_card_view_update_selected (PlaitCardView *self);

/* Shows the card's state and its part in a trace, and describes it to screen readers. */
void plait_card_view_update_status (PlaitCardView *self, const PlaitCanvasModel *model);
