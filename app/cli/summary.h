/* Prints the outcome of a run to standard error. */
#pragma once

#include "app/cli/overrides.h"
#include "engine/run/report.h"

/* Warnings and errors are always printed; the counts only @with_counts. */
void plait_summary_print (const PlaitReport *report,
                          const PlaitPipeline *pipeline,
                          const PlaitOverrides *overrides,
                          gboolean with_counts);
