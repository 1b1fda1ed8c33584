/* A drawing is a chart laid out at one size: a list of shapes, which the SVG writer and the editor
 * both draw. Lengths are in pixels, from the top left. Drawings are immutable and
 * reference-counted. */
#pragma once

#include "engine/chart/chart.h"

/* An ink from 0 up is the colour of that series. */
enum
{
  PLAIT_CHART_INK_TEXT = -1,
  PLAIT_CHART_INK_FAINT_TEXT = -2,
  PLAIT_CHART_INK_GRID = -3,
  PLAIT_CHART_INK_BASELINE = -4,
  PLAIT_CHART_INK_OTHER = -5,
};

/* As a static "#rrggbb", for a light or a dark background. */
const char *plait_chart_get_color (int ink, gboolean is_dark);

#define PLAIT_CHART_LINE_WIDTH 2

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} PlaitBox;

typedef enum
{
  PLAIT_FIGURE_BOX,
  PLAIT_FIGURE_DOT,  /* It fills its box. */
  PLAIT_FIGURE_LINE, /* Through the centres of the marks of @series. */
} PlaitFigureKind;

typedef struct
{
  PlaitFigureKind kind;
  int ink;
  double opacity;
  PlaitBox box;
  guint series;
} PlaitFigure;

/* One line of text. Half way up it, and at @align of its length, is the point that it turns on. */
typedef struct
{
  char *text;
  int ink;
  double x;
  double y;
  double align; /* 0, 0.5 or 1. */
  int angle;    /* In degrees, clockwise. */
  double room;  /* A longer text loses its middle, since names often differ only at the end. */
  gboolean is_heading;
} PlaitCaption;

typedef struct
{
  PlaitChart *chart;
  double width;
  double height;
  PlaitBox plot; /* Within the axes. */

  /* Each is drawn over the one before. */
  GArray *figures;
  GArray *marks; /* A PlaitFigure for each of the chart's. */
  GArray *captions;
} PlaitDrawing;

/* Where a chart is to be drawn. */
typedef struct
{
  double width;
  double height;
  double line_height;
  double (*measure) (const char *text, gpointer data); /* Its width. */
  gpointer data;
  gboolean stands_alone; /* It needs its title and its notes too. */
} PlaitPaper;

/* Its work is bounded by the size of @paper and the count of marks. */
PlaitDrawing *plait_drawing_new (PlaitChart *chart, const PlaitPaper *paper);
PlaitDrawing *plait_drawing_ref (PlaitDrawing *drawing);
void plait_drawing_unref (PlaitDrawing *drawing);

static inline const PlaitFigure *
plait_drawing_get_mark (const PlaitDrawing *drawing, guint mark)
{
  return &g_array_index (drawing->marks, PlaitFigure, mark);
}

/* The mark that a pointer at @x and @y means, or -1. */
int plait_drawing_find_mark (const PlaitDrawing *drawing, double x, double y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitDrawing, plait_drawing_unref)
