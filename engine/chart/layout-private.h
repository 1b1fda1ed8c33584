/* What the files that lay a chart out share. */
#pragma once

#include "engine/chart/drawing.h"

/* The space between things that belong together. */
#define PLAIT_LAYOUT_GAP 6

/* The values at the two ends of an axis. They always differ. */
typedef struct
{
  double start;
  double end;
} PlaitAxisRange;

/* Each part takes its room from the drawing's plot, which starts as all of the paper. */
typedef struct
{
  PlaitDrawing *drawing;
  const PlaitChart *chart;
  const PlaitPaper *paper;
  PlaitAxisRange x;
  PlaitAxisRange y;
} PlaitLayout;

/* layout.c */
void plait_layout_fill (PlaitLayout *layout);

/* layout-axes.c: it leaves the plot and the ranges final. */
void plait_layout_add_axes (PlaitLayout *layout);

static inline double
plait_layout_measure (const PlaitLayout *layout, const char *text)
{
  return layout->paper->measure (text, layout->paper->data);
}

static inline double
plait_layout_map_x (const PlaitLayout *layout, double value)
{
  const PlaitBox *plot = &layout->drawing->plot;

  return plot->x + plot->width * ((value - layout->x.start) / (layout->x.end - layout->x.start));
}

static inline double
plait_layout_map_y (const PlaitLayout *layout, double value)
{
  const PlaitBox *plot = &layout->drawing->plot;

  return plot->y + plot->height * ((layout->y.end - value) / (layout->y.end - layout->y.start));
}

static inline void
plait_layout_add_box (PlaitLayout *layout, int ink, PlaitBox box)
{
  PlaitFigure figure = { .kind = PLAIT_FIGURE_BOX, .ink = ink, .opacity = 1, .box = box };

  g_array_append_val (layout->drawing->figures, figure);
}

/* It copies @text into @caption. */
static inline void
plait_layout_add_caption (PlaitLayout *layout, const char *text, PlaitCaption caption)
{
  caption.text = g_strdup (text);
  g_array_append_val (layout->drawing->captions, caption);
}
