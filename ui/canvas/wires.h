#pragma once

#include "ui/canvas/drag.h"

/* Draws the wires in @area and their counts, in @widget's coordinates. @loose may be NULL. */
void plait_draw_wires (GtkWidget *widget,
                       GtkSnapshot *snapshot,
                       const graphene_rect_t *area,
                       const PlaitCanvasModel *model,
                       const PlaitViewport *viewport,
                       const PlaitDrag *drag,
                       const PlaitNodePlace *loose);
