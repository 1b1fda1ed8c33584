/* Draws the cards of a canvas that is zoomed out, as the model's overview has them. */
#pragma once

#include "ui/canvas/viewport.h"

typedef struct _PlaitChipPainter PlaitChipPainter;

/* It borrows all three. */
PlaitChipPainter *plait_chip_painter_new (GtkWidget *widget,
                                          const PlaitCanvasModel *model,
                                          const PlaitViewport *viewport);
void plait_chip_painter_free (PlaitChipPainter *self);

/* Forgets the widths and icons that it has kept, for when the font or the scale changes. */
void plait_chip_painter_reset (PlaitChipPainter *self);

/* They are valid for as long as the painter is. */
PlaitFontWidths plait_chip_painter_get_widths (PlaitChipPainter *self);

/* @area is in the widget's coordinates. */
void plait_chip_painter_draw (PlaitChipPainter *self,
                              GtkSnapshot *snapshot,
                              const graphene_rect_t *area);
