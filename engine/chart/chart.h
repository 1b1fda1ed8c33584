/* A chart is what all the rows come to: a bounded list of marks on two axes, without any geometry.
 * Charts are immutable and reference-counted. Their texts are plain. */
#pragma once

#include "engine/chart/periods.h"
#include "engine/chart/values.h"
#include "engine/store/workspace.h"

/* A bar, a point of a line, or a dot. */
typedef struct
{
  guint series;
  double x;     /* On an axis of labels, the number of its label. */
  double x_end; /* Where a histogram's bar of numbers ends. */
  double y;
  double y_base; /* Where a bar starts. It ends at @y_base + @y. */
  char *x_text;
  char *y_text;
  guint64 rows;
} PlaitMark;

typedef struct
{
  char *title;
  PlaitScale scale;  /* Of its values, even if it has labels. */
  GPtrArray *labels; /* One for each place. If it is NULL, the axis has the range below. */
  double least;
  double greatest;
  gboolean is_whole;
  const PlaitPeriod *period; /* The shortest that a time axis may have ticks for. */
} PlaitAxis;

/* The rows that were left out because of one field. */
typedef struct
{
  guint64 blank;
  guint64 unreadable;
  char *example; /* The first of the unreadable values, for a message. */
  gboolean could_be_two_numbers;
} PlaitLeftOut;

typedef struct
{
  PlaitChartSpec *spec;
  char *title;
  char *names[PLAIT_N_CHART_ROLES]; /* Of the fields; NULL for one that is not used. */
  PlaitAxis x;
  PlaitAxis y;
  GPtrArray *series; /* Their labels. Without a field for them, there is one empty label. */
  GArray *marks;     /* In the order of x. */
  gboolean is_stacked;

  guint64 rows; /* With those that were left out. */
  PlaitLeftOut left_out[PLAIT_N_CHART_ROLES];
  guint64 others[PLAIT_N_CHART_ROLES]; /* How many values share the last label. */
  gboolean merges_dots;                /* A dot may stand for many rows. */
  gboolean has_longer_period;          /* The one that was asked for gave too many. */
} PlaitChart;

/* Calls @func for every row of @source, in the same order each time. */
typedef gboolean (*PlaitChartWalk) (gpointer source,
                                    PlaitChartRowFunc func,
                                    gpointer data,
                                    GError **error);

/* Walks the rows up to three times, so call it off the UI thread. It fails if @spec lacks a field
 * that it needs, or names one that no row has. */
PlaitChart *plait_chart_new (const PlaitChartSpec *spec,
                             const PlaitChartFields *fields,
                             PlaitChartWalk walk,
                             gpointer source,
                             const PlaitWorkspace *workspace,
                             GError **error);
PlaitChart *plait_chart_ref (PlaitChart *chart);
void plait_chart_unref (PlaitChart *chart);

static inline const PlaitMark *
plait_chart_get_mark (const PlaitChart *chart, guint mark)
{
  return &g_array_index (chart->marks, PlaitMark, mark);
}

/* The mark that is so many @steps further in the same series, or the nearest mark of the next
 * series in @direction, which is 1 or -1. Both stop at the last there is. */
guint plait_chart_step_along (const PlaitChart *chart, guint mark, int steps);
guint plait_chart_step_across (const PlaitChart *chart, guint mark, int direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitChart, plait_chart_unref)
