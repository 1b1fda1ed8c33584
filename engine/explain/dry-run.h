/* Has the partners of a join's rows found, without making its result. It serves the joins whose
 * counts do not follow from those of their keys.
 *
 * Add all the rows, and then step it until it is done. */
#pragma once

#include "engine/explain/explanation.h"
#include "engine/nodes/merge/join/join-finder.h"

typedef struct _PlaitDryRun PlaitDryRun;

/* Whether a join that has @plan needs one. */
static inline gboolean
plait_join_needs_dry_run (const PlaitJoinPlan *plan)
{
  return plan->match != PLAIT_MATCH_EXACT || plan->decisions != NULL;
}

/* Call from start, for such a join. Both must outlive it. It tests the condition only if
 * @tests_condition. */
PlaitDryRun *
plait_dry_run_new (const PlaitJoinPlan *plan, PlaitStage *stage, gboolean tests_condition);
void plait_dry_run_free (PlaitDryRun *dry_run);

gboolean
plait_dry_run_add_rows (PlaitDryRun *dry_run, guint side, PlaitBatch *rows, GError **error);

/* The rows that have been added. They belong to @dry_run. */
PlaitSpool *plait_dry_run_get_rows (PlaitDryRun *dry_run, guint side);

/* Forgets them, so that others can be added in their place. */
void plait_dry_run_drop_rows (PlaitDryRun *dry_run);

/* A step, for once both inputs have ended. Once done, it stays so. */
PlaitStep plait_dry_run_step (PlaitDryRun *dry_run, GError **error);

/* The rest are for once it is done. */

/* Sets all of @forecast but what it says of keys. */
void plait_dry_run_fill_forecast (const PlaitDryRun *dry_run, PlaitForecast *forecast);

PlaitRowFate plait_dry_run_get_fate (const PlaitDryRun *dry_run, guint side, guint64 row);

/* Sets @message, for the caller to free, to why the first unmatched row of A has no partner. It is
 * left as it is if there is no such row. */
gboolean
plait_dry_run_explain_first_unmatched (const PlaitDryRun *dry_run, char **message, GError **error);

/* It belongs to @dry_run. */
const PlaitFinder *plait_dry_run_get_finder (const PlaitDryRun *dry_run);
