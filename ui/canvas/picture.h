/* Draws all that a canvas shows but its cards' widgets: frames and wires, and when it is zoomed
 * out, the chips that stand in for those widgets. It keeps the model's overview up to date. */
#pragma once

#include "ui/canvas/drag.h"

typedef struct _PlaitPicture PlaitPicture;

/* It borrows all four. */
PlaitPicture *plait_picture_new (GtkWidget *widget,
                                 PlaitCanvasModel *model,
                                 const PlaitViewport *viewport,
                                 const PlaitDrag *drag);
void plait_picture_free (PlaitPicture *self);

/* Call the first when the selection or a status changes, and the second before the scene is freed.
 */
void plait_picture_invalidate (PlaitPicture *self);
void plait_picture_forget_scene (PlaitPicture *self);

/* @loose may be NULL. */
void
plait_picture_snapshot (PlaitPicture *self, GtkSnapshot *snapshot, const PlaitNodePlace *loose);
