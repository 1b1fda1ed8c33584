#include "engine/base/ref-counting.h"
#include "engine/chart/layout-private.h"

#include <math.h>

/* How far from a mark the pointer may be. */
#define REACH 24

static void
clear_caption (gpointer caption)
{
  g_free (((PlaitCaption *) caption)->text);
}

static void
clear_drawing (gpointer data)
{
  PlaitDrawing *drawing = data;

  plait_chart_unref (drawing->chart);
  g_array_unref (drawing->figures);
  g_array_unref (drawing->marks);
  g_array_unref (drawing->captions);
}

PLAIT_DEFINE_REF_COUNTING (PlaitDrawing, plait_drawing, clear_drawing)

PlaitDrawing *
plait_drawing_new (PlaitChart *chart, const PlaitPaper *paper)
{
  PlaitDrawing *drawing = g_atomic_rc_box_new0 (PlaitDrawing);

  drawing->chart = plait_chart_ref (chart);
  drawing->width = paper->width;
  drawing->height = paper->height;
  drawing->figures = g_array_new (FALSE, FALSE, sizeof (PlaitFigure));
  drawing->marks = g_array_sized_new (FALSE, FALSE, sizeof (PlaitFigure), chart->marks->len);
  drawing->captions = g_array_new (FALSE, FALSE, sizeof (PlaitCaption));
  g_array_set_clear_func (drawing->captions, clear_caption);

  plait_layout_fill (&(PlaitLayout){ .drawing = drawing, .chart = chart, .paper = paper });
  return drawing;
}

const char *
plait_chart_get_color (int ink, gboolean is_dark)
{
  static const char *const series[][2] = {
    { "#1c71d8", "#62a0ea" }, { "#e66100", "#ffa348" }, { "#26a269", "#57e389" },
    { "#9141ac", "#dc8add" }, { "#c88800", "#f8e45c" }, { "#c01c28", "#f66151" },
    { "#1a8fa0", "#5bc8d6" }, { "#865e3c", "#cdab8f" },
  };
  static const char *const others[][2] = {
    [-PLAIT_CHART_INK_TEXT] = { "#2e2e2e", "#f0f0f0" },
    [-PLAIT_CHART_INK_FAINT_TEXT] = { "#5e5c64", "#b5b5b5" },
    [-PLAIT_CHART_INK_GRID] = { "#e6e6e6", "#3a3a3a" },
    [-PLAIT_CHART_INK_BASELINE] = { "#9a9996", "#77767b" },
    [-PLAIT_CHART_INK_OTHER] = { "#8b8a8e", "#9a9996" },
  };

  return (ink >= 0 ? series[(gsize) ink % G_N_ELEMENTS (series)] : others[-ink])[is_dark ? 1 : 0];
}

static double
get_distance (double from, double start, double length)
{
  return MAX (0, MAX (start - from, from - start - length));
}

/* Bars and lines go by the nearest x, at any distance, so that a low one is easy to hit. */
int
plait_drawing_find_mark (const PlaitDrawing *drawing, double x, double y)
{
  gboolean is_scatter = drawing->chart->spec->kind == PLAIT_CHART_SCATTER;
  double least = INFINITY;
  int nearest = -1;

  if (get_distance (x, drawing->plot.x, drawing->plot.width) > REACH ||
      get_distance (y, drawing->plot.y, drawing->plot.height) > REACH)
    return -1;

  for (guint i = 0; i < drawing->marks->len; i++)
    {
      const PlaitFigure *mark = plait_drawing_get_mark (drawing, i);
      const PlaitBox *box = &mark->box;
      gboolean is_dot = mark->kind == PLAIT_FIGURE_DOT;
      double across = is_dot ? fabs (box->x + box->width / 2 - x)
                             : get_distance (x, box->x, box->width);
      double up = is_dot ? fabs (box->y + box->height / 2 - y)
                         : get_distance (y, box->y, box->height);
      double distance = is_scatter ? hypot (across, up) : across + up / REACH;

      if ((!is_scatter || distance <= REACH) && distance < least)
        {
          least = distance;
          nearest = (int) i;
        }
    }

  return nearest;
}
