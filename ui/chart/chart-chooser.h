/* The lists that choose a chart's kind and fields. It emits "chosen" with a PlaitChartSpec, which
 * is valid during the signal, when the user changes one. */
#pragma once

#include <adwaita.h>

#include "engine/inspect/charting.h"

#define PLAIT_TYPE_CHART_CHOOSER (plait_chart_chooser_get_type ())
G_DECLARE_FINAL_TYPE (PlaitChartChooser, plait_chart_chooser, PLAIT, CHART_CHOOSER, GtkBox)

/* It holds a reference to the PlaitChartColumns in @columns, and copies @spec. */
void
plait_chart_chooser_show (PlaitChartChooser *self, GArray *columns, const PlaitChartSpec *spec);
