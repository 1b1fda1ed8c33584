/* One card: a light widget that draws its own text and stubs, and that the keyboard and screen
 * readers can reach. */
#pragma once

#include <gtk/gtk.h>

#include "ui/document/document-status.h"
#include "ui/graph/scene.h"

#define PLAIT_TYPE_CARD_VIEW (plait_card_view_get_type ())
G_DECLARE_FINAL_TYPE (PlaitCardView, plait_card_view, PLAIT, CARD_VIEW, GtkWidget)

/* @card must last until the next one is set. A note's height is set to what its text needs. */
void plait_card_view_set_card (PlaitCardView *self, PlaitCard *card);

/* @description is for screen readers. */
void plait_card_view_set_state (PlaitCardView *self, PlaitState state, const char *description);
void plait_card_view_set_selected (PlaitCardView *self, gboolean selected);

/* The line under a node's title. The caller frees it. */
char *plait_node_dup_summary (const PlaitNode *node);
