/* What a join would put out, in place of a preview that was stopped because it ran away. */
#pragma once

#include <adwaita.h>

#include "engine/inspect/port-records.h"
#include "ui/preview/adviser.h"

#define PLAIT_TYPE_FORECAST_VIEW (plait_forecast_view_get_type ())
G_DECLARE_FINAL_TYPE (PlaitForecastView, plait_forecast_view, PLAIT, FORECAST_VIEW, AdwBin)

/* Shows itself, and returns TRUE, only if it has to stand in for @records, which may be NULL. */
gboolean plait_forecast_view_show (PlaitForecastView *self,
                                   PlaitAdviser *adviser,
                                   const PlaitPortRecords *records);
