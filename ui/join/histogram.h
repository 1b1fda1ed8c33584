/* A slider from 0 to 1, under a histogram of the similarities of a join's rows. The bars from its
 * value up have the colour of matched rows. */
#pragma once

#include <adwaita.h>

#include "engine/explain/explanation.h"

#define PLAIT_TYPE_HISTOGRAM (plait_histogram_get_type ())
G_DECLARE_FINAL_TYPE (PlaitHistogram, plait_histogram, PLAIT, HISTOGRAM, GtkScale)

/* Copies the similarities of @explanation. A dashed line shows the threshold that was @chosen from
 * the data, unless that is PLAIT_NO_THRESHOLD. */
void plait_histogram_show (PlaitHistogram *self, const PlaitExplanation *explanation, int chosen);

/* Its value, in hundredths. */
int plait_histogram_get_threshold (PlaitHistogram *self);
void plait_histogram_set_threshold (PlaitHistogram *self, int hundredths);
