/* The parent of a canvas's cards, in the scene's coordinates. Panning moves only this widget, and
 * it draws only the cards in view, so a large pipeline costs no more than a small one. Zoomed out,
 * it draws none: see picture.h. */
#pragma once

#include "ui/canvas/viewport.h"

#define PLAIT_TYPE_PLANE (plait_plane_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPlane, plait_plane, PLAIT, PLANE, GtkWidget)

/* It borrows both. */
PlaitPlane *plait_plane_new (const PlaitCanvasModel *model, const PlaitViewport *viewport);

/* The widget of @card, which the plane owns. NULL if @card is NULL or has none yet. */
GtkWidget *plait_plane_get_view (PlaitPlane *self, const PlaitCard *card);

/* Each brings the cards' widgets up to date with one side of the model. */
void plait_plane_update_scene (PlaitPlane *self);
void plait_plane_update_selection (PlaitPlane *self);
void plait_plane_update_status (PlaitPlane *self);
