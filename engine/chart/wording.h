/* A chart in words. All of it is plain text, and the caller frees what is returned. */
#pragma once

#include "engine/chart/bins.h"
#include "engine/chart/chart.h"

/* One line that says what kind of chart it is, and of what. */
char *plait_chart_describe (const PlaitChart *chart);

/* The values of a mark, each with its name, and @separator between them. */
char *plait_chart_describe_mark (const PlaitChart *chart, guint mark, const char *separator);

/* Sentences on the rows that are left out, and on what is not drawn by itself. There may be none.
 */
GStrv plait_chart_list_notes (const PlaitChart *chart);

/* The one on values of @role that could not be read, as a message (message.h); or NULL. */
char *plait_chart_describe_unreadable (const PlaitChart *chart, PlaitChartRole role);

/* These are for making a chart. */
void plait_chart_set_titles (PlaitChart *chart);
char *plait_chart_word_periods (const char *name, const PlaitPeriod *period);
char *plait_chart_word_bin (const PlaitBins *bins, guint bin, gboolean is_whole);
char *plait_chart_word_rough_time (double time, const PlaitPeriod *grain);
