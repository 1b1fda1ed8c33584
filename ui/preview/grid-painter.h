/* What the files that draw a grid share. A painter owns nothing. */
#pragma once

#include "ui/preview/grid-private.h"

typedef struct
{
  PlaitGrid *grid;
  const PlaitListing *listing;
  GtkSnapshot *snapshot;
  PangoLayout *text;
  PlaitPageArea area;
  int width;
  int height;

  GdkRGBA ink;
  GdkRGBA dim;
  GdkRGBA rule;
  GdkRGBA accent;
  GdkRGBA error;
  GdkRGBA success;
  GdkRGBA found;
} PlaitGridPainter;

static inline GdkRGBA
plait_color_fade (GdkRGBA color, float alpha)
{
  color.alpha *= alpha;
  return color;
}

/* grid-painter.c */
void plait_grid_painter_fill (const PlaitGridPainter *painter, GdkRectangle box, GdkRGBA color);
void plait_grid_painter_push_clip (const PlaitGridPainter *painter, int left, int top);

/* Takes over @style, which may be NULL. */
void plait_grid_painter_set_text (const PlaitGridPainter *painter,
                                  const char *text,
                                  PangoAttribute *style,
                                  gboolean at_right);
void
plait_grid_painter_draw_text (const PlaitGridPainter *painter, GdkRectangle box, GdkRGBA color);

/* grid-paint-headings.c */
void plait_grid_paint_header (const PlaitGridPainter *painter);
