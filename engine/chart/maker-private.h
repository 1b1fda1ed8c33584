/* What the files that make a chart share. */
#pragma once

#include "engine/chart/categories.h"
#include "engine/chart/chart.h"

/* The values of one scale that a field has. */
typedef struct
{
  guint64 count;
  double least;
  double greatest;
  gboolean has_fractions;
  PlaitNames *places; /* The bytes of the different doubles, until there are too many to draw. */
} PlaitExtent;

/* The most points of a line that may each stand for one value of x. */
#define PLAIT_MAX_EXACT_POINTS 1000

/* A row that is not left out. */
typedef struct
{
  const PlaitSpan *values;
  PlaitChartValue x;
  PlaitChartValue y; /* Zero where the chart has no such field. */
} PlaitChartRow;

typedef struct
{
  PlaitChart *chart;
  const PlaitChartFields *fields;
  const PlaitWorkspace *workspace;
  PlaitChartWalk walk;
  gpointer source;

  /* What the first walk finds, of the rows that have a y or need none. */
  PlaitExtent xs[PLAIT_N_SCALES];
  PlaitExtent ys;
  const PlaitPeriod *grain; /* The longest period that every time starts. */
  gboolean is_seen[PLAIT_N_CHART_ROLES];

  /* Where the columns are the series: their types, and the JSON names of those that have numbers.
   */
  PlaitTypeIndex *types;
  PlaitNames *number_columns;

  PlaitCategories *categories[PLAIT_N_CHART_ROLES]; /* NULL for a field that has none. */
  GString *scratch[PLAIT_N_CHART_ROLES];
} PlaitChartMaker;

typedef void (*PlaitChartTakeFunc) (const PlaitChartRow *row, guint series, gpointer data);

/* maker.c: the last walk, which also counts what is left out. */
gboolean plait_chart_maker_take_rows (PlaitChartMaker *maker,
                                      PlaitChartTakeFunc take,
                                      gpointer data,
                                      GError **error);

/* totals.c and scatter.c: each adds the marks. */
gboolean plait_chart_maker_add_totals (PlaitChartMaker *maker, GError **error);
gboolean plait_chart_maker_add_dots (PlaitChartMaker *maker, GError **error);

/* chart.c: one without marks. */
PlaitChart *plait_chart_new_empty (const PlaitChartSpec *spec, const PlaitChartFields *fields);
