/* The dots of a scatter plot. Where the rows are too many, a grid is laid over them, and those in
 * one cell become one dot at their centre. So a row that lies apart still has its own. */
#include <math.h>

#include "engine/base/message.h"
#include "engine/chart/maker-private.h"
#include "engine/chart/wording.h"

#define MAX_OWN_DOTS 2000

/* Of the grid for one series. Several have a coarser one each. */
#define MAX_COLUMNS 120
#define MAX_ROWS 60

typedef struct
{
  PlaitChart *chart;
  GString *scratch;

  /* A grid has an entry for each cell and series: the number of its mark plus 1, or 0. */
  guint *grid;
  PlaitBins columns;
  PlaitBins rows;
} Plotter;

static char *
spell (Plotter *plotter, PlaitSpan json)
{
  return plait_message_shorten (plait_json_text (json, plotter->scratch),
                                PLAIT_MAX_CHART_LABEL_CHARACTERS);
}

static void
add_dot (const PlaitChartRow *row, guint series, gpointer data)
{
  Plotter *plotter = data;
  PlaitMark mark = {
    .series = series,
    .x = row->x.place,
    .x_end = row->x.place,
    .y = row->y.place,
    .x_text = spell (plotter, row->values[PLAIT_CHART_X]),
    .y_text = spell (plotter, row->values[PLAIT_CHART_Y]),
    .rows = 1,
  };

  g_array_append_val (plotter->chart->marks, mark);
}

static void
add_to_cell (const PlaitChartRow *row, guint series, gpointer data)
{
  Plotter *plotter = data;
  guint cell = plait_bins_find (&plotter->columns, row->x.place) * plotter->rows.count +
               plait_bins_find (&plotter->rows, row->y.place);
  guint *entry = &plotter->grid[cell * plotter->chart->series->len + series];

  if (*entry == 0)
    {
      add_dot (row, series, plotter);
      *entry = plotter->chart->marks->len;
      return;
    }

  PlaitMark *mark = &g_array_index (plotter->chart->marks, PlaitMark, *entry - 1);

  mark->rows++;
  mark->x = mark->x_end = mark->x + (row->x.place - mark->x) / (double) mark->rows;
  mark->y += (row->y.place - mark->y) / (double) mark->rows;
}

static void
word_cell (const Plotter *plotter, const PlaitChartMaker *maker, PlaitMark *mark)
{
  g_free (mark->x_text);
  g_free (mark->y_text);
  mark->y_text = plait_chart_word_bin (&plotter->rows, plait_bins_find (&plotter->rows, mark->y),
                                       !maker->ys.has_fractions);
  mark->x_text = maker->chart->x.scale == PLAIT_SCALE_TIME
                     ? plait_chart_word_rough_time (mark->x, maker->grain)
                     : plait_chart_word_bin (&plotter->columns,
                                             plait_bins_find (&plotter->columns, mark->x),
                                             !maker->xs[PLAIT_SCALE_NUMBER].has_fractions);
}

/* Not by series, or the last would be drawn over all the others. */
static int
compare_marks (gconstpointer a, gconstpointer b)
{
  const PlaitMark *first = a;
  const PlaitMark *second = b;

  return first->x != second->x ? PLAIT_COMPARE (first->x, second->x)
                               : PLAIT_COMPARE (first->y, second->y);
}

gboolean
plait_chart_maker_add_dots (PlaitChartMaker *maker, GError **error)
{
  PlaitChart *chart = maker->chart;
  const PlaitExtent *xs = &maker->xs[chart->x.scale];
  const PlaitExtent *ys = &maker->ys;
  double coarseness = sqrt (chart->series->len);
  g_autoptr (GString) scratch = g_string_new (NULL);
  Plotter plotter = {
    .chart = chart,
    .scratch = scratch,
    .columns = plait_bins_choose (xs->least, xs->greatest, (guint) (MAX_COLUMNS / coarseness),
                                  !xs->has_fractions),
    .rows = plait_bins_choose (ys->least, ys->greatest, (guint) (MAX_ROWS / coarseness),
                               !ys->has_fractions),
  };
  g_autofree guint *grid =
      g_new0 (guint, (gsize) plotter.columns.count * plotter.rows.count * chart->series->len);

  plotter.grid = grid;
  chart->merges_dots = xs->count > MAX_OWN_DOTS;
  if (!plait_chart_maker_take_rows (maker, chart->merges_dots ? add_to_cell : add_dot, &plotter,
                                    error))
    return FALSE;

  for (guint i = 0; i < chart->marks->len; i++)
    if (plait_chart_get_mark (chart, i)->rows > 1)
      word_cell (&plotter, maker, &g_array_index (chart->marks, PlaitMark, i));
  g_array_sort (chart->marks, compare_marks);
  return TRUE;
}
