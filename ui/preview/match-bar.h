/* How the rows of one side of a join fared, in words and as a bar. */
#pragma once

#include <adwaita.h>

#include "engine/pipeline/pipeline.h"
#include "engine/run/report.h"

#define PLAIT_TYPE_MATCH_BAR (plait_match_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlaitMatchBar, plait_match_bar, PLAIT, MATCH_BAR, AdwBin)

/* @report is that of the join @id in @pipeline. */
void plait_match_bar_show (PlaitMatchBar *self,
                           const PlaitPipeline *pipeline,
                           const char *id,
                           const PlaitNodeReport *report,
                           guint input);
