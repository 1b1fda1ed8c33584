/* Works out a join's counts from those of its keys. */
#pragma once

#include "engine/explain/explanation.h"
#include "engine/explain/key-table.h"

/* Make it with a plan and an empty forecast that outlive it, and all else zero. */
typedef struct
{
  const PlaitJoinPlan *plan;
  PlaitForecast *forecast;

  /* Adding keeps these. Whoever counts in another way sets the first two before finishing. */
  guint64 malformed[PLAIT_N_SIDES];
  guint64 pairs;
  guint64 candidates; /* The pairs that have equal keys. */
} PlaitForecaster;

/* Every row and every table must be added once, and then it is finished. */
void plait_forecaster_add_rows (PlaitForecaster *forecaster,
                                guint side,
                                const PlaitBatch *rows,
                                const PlaitSpanList *keys);
void plait_forecaster_add_table (PlaitForecaster *forecaster, const PlaitKeyTable *table);
void plait_forecaster_finish (PlaitForecaster *forecaster);

/* How @matches differ from the join's own, once every table has been added. */
PlaitMatchCounts plait_forecaster_compare (const PlaitForecaster *forecaster,
                                           PlaitMatchCounts matches);

/* The size of the output, were the matches to change by @change. Its counts may have wrapped round
 * below zero. */
guint64 plait_forecaster_count_output (const PlaitForecaster *forecaster, PlaitMatchCounts change);
