/* Lays out a chart's title, legend, notes and marks. */
#include <math.h>

#include "engine/chart/layout-private.h"
#include "engine/chart/wording.h"

#define MARGIN 12
#define SWATCH 10
#define MAX_LEGEND_WIDTH 160

/* The share of its slot that a bar or a group of bars fills, and the widest that a bar gets. */
#define BAR_SHARE 0.76
#define MAX_BAR_WIDTH 96

#define DOT_SIZE 6
#define DOT_OPACITY 0.7
#define FAINTEST_DOT 0.3

/* Points that are closer together than this are drawn as a line alone. */
#define MIN_POINT_SPACING 12

/* Returns the middle of the line that it takes. */
static double
take_top_line (PlaitLayout *layout)
{
  PlaitBox *plot = &layout->drawing->plot;

  plot->y += layout->paper->line_height;
  plot->height -= layout->paper->line_height;
  return plot->y - layout->paper->line_height / 2;
}

static void
add_title (PlaitLayout *layout)
{
  PlaitBox *plot = &layout->drawing->plot;

  plait_layout_add_caption (layout, layout->chart->title,
                            (PlaitCaption){ .ink = PLAIT_CHART_INK_TEXT,
                                            .x = plot->x,
                                            .y = take_top_line (layout),
                                            .room = plot->width,
                                            .is_heading = TRUE });
  plot->y += PLAIT_LAYOUT_GAP;
  plot->height -= PLAIT_LAYOUT_GAP;
}

static void
add_notes (PlaitLayout *layout)
{
  g_auto (GStrv) notes = plait_chart_list_notes (layout->chart);
  PlaitBox *plot = &layout->drawing->plot;
  double line = layout->paper->line_height;
  guint count = g_strv_length (notes);

  plot->height -= count * line;
  for (guint i = 0; i < count; i++)
    plait_layout_add_caption (layout, notes[i],
                              (PlaitCaption){ .ink = PLAIT_CHART_INK_FAINT_TEXT,
                                              .x = plot->x,
                                              .y = plot->y + plot->height + (i + 0.5) * line,
                                              .room = plot->width });
  plot->height -= count > 0 ? PLAIT_LAYOUT_GAP : 0;
}

static int
get_series_ink (const PlaitChart *chart, guint series)
{
  return chart->others[PLAIT_CHART_SERIES] > 0 && series == chart->series->len - 1
             ? PLAIT_CHART_INK_OTHER
             : (int) series;
}

static void
add_legend (PlaitLayout *layout)
{
  const PlaitBox *plot = &layout->drawing->plot;
  const GPtrArray *labels = layout->chart->series;
  double y = take_top_line (layout);
  double x = plot->x;

  for (guint i = 0; i < labels->len; i++)
    {
      double width = fmin (plait_layout_measure (layout, labels->pdata[i]), MAX_LEGEND_WIDTH);

      if (i > 0 && x + SWATCH + PLAIT_LAYOUT_GAP + width > plot->x + plot->width)
        {
          x = plot->x;
          y = take_top_line (layout);
        }

      plait_layout_add_box (layout, get_series_ink (layout->chart, i),
                            (PlaitBox){ round (x), round (y - SWATCH / 2.0), SWATCH, SWATCH });
      x += SWATCH + PLAIT_LAYOUT_GAP;
      plait_layout_add_caption (
          layout, labels->pdata[i],
          (PlaitCaption){ .ink = PLAIT_CHART_INK_TEXT, .x = x, .y = y, .room = MAX_LEGEND_WIDTH });
      x += width + 2 * PLAIT_LAYOUT_GAP;
    }
}

/* Sets the left edge and the width. */
static void
place_bar_across (const PlaitLayout *layout, const PlaitMark *mark, PlaitBox *box)
{
  const PlaitChart *chart = layout->chart;
  double half = chart->x.labels != NULL ? 0.5 : 0;
  double left = plait_layout_map_x (layout, mark->x - half);
  double slot = plait_layout_map_x (layout, mark->x_end + half) - left;
  guint n_abreast = chart->is_stacked ? 1 : chart->series->len;
  double width = chart->spec->kind == PLAIT_CHART_HISTOGRAM
                     ? slot
                     : MIN (slot * BAR_SHARE / n_abreast, MAX_BAR_WIDTH);

  box->x = left + (slot - width * n_abreast) / 2 + (chart->is_stacked ? 0 : mark->series * width);
  box->width = width;

  /* Those that have the room get sharp edges, with a pixel between them. */
  if (width >= 3)
    {
      box->width = round (box->x + width) - round (box->x) - 1;
      box->x = round (box->x);
    }
}

static PlaitFigure
make_bar (const PlaitLayout *layout, const PlaitMark *mark)
{
  const PlaitChart *chart = layout->chart;
  double base = round (plait_layout_map_y (layout, mark->y_base));
  double tip = round (plait_layout_map_y (layout, mark->y_base + mark->y));
  double height = MAX (fabs (tip - base), mark->y != 0 ? 1 : 0);
  PlaitFigure bar = {
    .kind = PLAIT_FIGURE_BOX,
    .ink = get_series_ink (chart, mark->series),
    .opacity = 1,
    .box = { .y = mark->y < 0 ? base : base - height, .height = height },
  };

  if (chart->series->len == 1 && chart->others[PLAIT_CHART_X] > 0 &&
      mark->x == chart->x.labels->len - 1)
    bar.ink = PLAIT_CHART_INK_OTHER;
  place_bar_across (layout, mark, &bar.box);
  return bar;
}

static PlaitFigure
make_dot (const PlaitLayout *layout, const PlaitMark *mark, double opacity)
{
  return (PlaitFigure){
    .kind = PLAIT_FIGURE_DOT,
    .ink = get_series_ink (layout->chart, mark->series),
    .opacity = opacity,
    .box = { plait_layout_map_x (layout, mark->x) - DOT_SIZE / 2.0,
             plait_layout_map_y (layout, mark->y) - DOT_SIZE / 2.0, DOT_SIZE, DOT_SIZE },
  };
}

static void
add_marks (PlaitLayout *layout)
{
  const PlaitChart *chart = layout->chart;
  g_autofree guint *counts = g_new0 (guint, chart->series->len);
  guint64 most_rows = 2;

  for (guint i = 0; i < chart->marks->len; i++)
    {
      counts[plait_chart_get_mark (chart, i)->series]++;
      most_rows = MAX (most_rows, plait_chart_get_mark (chart, i)->rows);
    }

  for (guint i = 0; i < chart->marks->len; i++)
    {
      const PlaitMark *mark = plait_chart_get_mark (chart, i);
      PlaitFigure figure;

      if (chart->spec->kind == PLAIT_CHART_LINE)
        figure = make_dot (
            layout, mark,
            counts[mark->series] * MIN_POINT_SPACING <= layout->drawing->plot.width ? 1 : 0);
      else if (chart->merges_dots)
        figure = make_dot (layout, mark,
                           FAINTEST_DOT + (1 - FAINTEST_DOT) * log ((double) mark->rows) /
                                              log ((double) most_rows));
      else if (chart->spec->kind == PLAIT_CHART_SCATTER)
        figure = make_dot (layout, mark, DOT_OPACITY);
      else
        figure = make_bar (layout, mark);

      figure.series = mark->series;
      g_array_append_val (layout->drawing->marks, figure);
    }
}

static void
add_lines (PlaitLayout *layout)
{
  for (guint series = 0; series < layout->chart->series->len; series++)
    {
      PlaitFigure line = { .kind = PLAIT_FIGURE_LINE,
                           .ink = get_series_ink (layout->chart, series),
                           .opacity = 1,
                           .series = series };

      g_array_append_val (layout->drawing->figures, line);
    }
}

void
plait_layout_fill (PlaitLayout *layout)
{
  const PlaitPaper *paper = layout->paper;
  const PlaitChart *chart = layout->chart;
  double margin = paper->stands_alone ? MARGIN : PLAIT_LAYOUT_GAP;

  layout->drawing->plot = (PlaitBox){ MARGIN, margin, MAX (paper->width - 2 * MARGIN, 1),
                                      paper->height - 2 * margin };
  if (paper->stands_alone || chart->spec->title != NULL)
    add_title (layout);
  if (paper->stands_alone)
    add_notes (layout);
  if (chart->marks->len == 0)
    return;

  if (chart->names[PLAIT_CHART_SERIES] != NULL)
    add_legend (layout);
  plait_layout_add_axes (layout);
  if (chart->spec->kind == PLAIT_CHART_LINE)
    add_lines (layout);
  add_marks (layout);
}
