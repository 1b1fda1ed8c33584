/* How the rows of one side of a join fare, in words and as a bar. Each part of the bar is a button
 * that activates "preview.tab" with the name of a row filter. */
#pragma once

#include <adwaita.h>

#include "engine/explain/explanation.h"
#include "engine/pipeline/pipeline.h"

#define PLAIT_TYPE_MATCH_BAR (plait_match_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlaitMatchBar, plait_match_bar, PLAIT, MATCH_BAR, AdwBin)

/* @explanation is that of the join @id in @pipeline, and has a forecast. */
void plait_match_bar_show (PlaitMatchBar *self,
                           const PlaitPipeline *pipeline,
                           const char *id,
                           guint side,
                           const PlaitExplanation *explanation);
