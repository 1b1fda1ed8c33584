/* The Chart view of a port's records: the chart, the lists that choose it, and notes on what it
 * leaves out. */
#pragma once

#include <adwaita.h>

#include "engine/inspect/listing.h"
#include "ui/document/document.h"

/* Among the views of a port's records. */
#define PLAIT_CHART_VIEW_NAME "chart"

#define PLAIT_TYPE_CHART_VIEW (plait_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (PlaitChartView, plait_chart_view, PLAIT, CHART_VIEW, AdwBin)

/* Adds "keep-chart", and "chart-kind", which takes the name of a kind. The view looks for them
 * under "records". It holds a reference to @actions. */
void plait_chart_view_add_actions (PlaitChartView *self, GActionMap *actions);

/* It holds a reference. Without a document, a chart cannot be kept, nor a chart node changed. */
void plait_chart_view_set_document (PlaitChartView *self, PlaitDocument *document);

/* It holds references to both. @listing is NULL until it has all of @records, and @records are NULL
 * while the view is not on show. */
void plait_chart_view_show (PlaitChartView *self, PlaitPortRecords *records, PlaitListing *listing);

/* Whether what is on show will yet change by itself. */
gboolean plait_chart_view_is_busy (PlaitChartView *self);
