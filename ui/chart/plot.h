/* Draws a chart. The pointer and the arrow keys each pick a mark, whose values it then shows in a
 * tip. The keyboard's mark is also a widget, whose name a screen reader speaks. */
#pragma once

#include <adwaita.h>

#include "engine/chart/chart.h"

#define PLAIT_TYPE_PLOT (plait_plot_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPlot, plait_plot, PLAIT, PLOT, GtkWidget)

/* It holds a reference to @chart, which may be NULL. The one before stays until this is painted. */
void plait_plot_set_chart (PlaitPlot *self, PlaitChart *chart);

/* Whether what is on show is out of date. */
gboolean plait_plot_is_painting (PlaitPlot *self);
