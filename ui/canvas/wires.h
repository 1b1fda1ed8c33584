#pragma once

#include "ui/canvas/drag.h"

/* Draws the wires in view and their counts, in @widget's coordinates. @loose may be NULL. */
void plait_draw_wires (GtkWidget *widget,
                       GtkSnapshot *snapshot,
                       const PlaitCanvasModel *model,
                       const PlaitViewport *viewport,
                       const PlaitDrag *drag,
                       const PlaitNodePlace *loose);
