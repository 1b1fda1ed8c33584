/* Keeps a chart in step with a listing and the user's choices, on another thread. A chart node's
 * records get the chart that the node describes. Others get the one last chosen, if they have its
 * fields, and otherwise a proposal. */
#pragma once

#include "engine/inspect/charting.h"

/* Only the last two are the owner's to set. Any pointer may be NULL. */
typedef struct
{
  PlaitPortRecords *records;
  PlaitListing *listing;
  GArray *columns; /* Of PlaitChartColumn. These three may be of earlier records of the port. */
  PlaitChartSpec *spec;
  PlaitChart *chart;
  GError *error; /* Why there is no chart. */
  GCancellable *surveying;
  GCancellable *making;
  PlaitChartSpec *chosen;
  char *settings; /* Those of @spec, once its chart of @listing has been begun. */

  GSourceOnceFunc changed;
  gpointer user_data;
} PlaitLiveChart;

void plait_live_chart_clear (PlaitLiveChart *live);

/* Takes its own references. @listing is NULL until it has all of @records, and NULL @records end
 * the work. */
void
plait_live_chart_follow (PlaitLiveChart *live, PlaitPortRecords *records, PlaitListing *listing);

/* It copies @spec. */
void plait_live_chart_choose (PlaitLiveChart *live, const PlaitChartSpec *spec);

/* Whether a chart or an error is still to come. */
gboolean plait_live_chart_is_busy (const PlaitLiveChart *live);
