/* Writes a chart as an SVG document. */
#pragma once

#include "engine/chart/chart.h"

/* It has a white background, and a title on each mark for tooltips and screen readers. It depends
 * on no font, so one chart always gives the same bytes. The caller frees it. */
GString *plait_chart_to_svg (PlaitChart *chart, guint width, guint height);
