/* What a join would put out, in place of a preview that was stopped for putting out too much. */
#pragma once

#include <adwaita.h>

#include "engine/explain/explanation.h"

/* Returns a floating widget. @explanation has a forecast, and @reason says why it was stopped. */
GtkWidget *plait_forecast_view_new (const PlaitExplanation *explanation, const char *reason);
