/* Catches a field that a join's settings name and no row has: see key-check.h. */
#pragma once

#include "engine/nodes/merge/join/join-plan.h"

typedef struct _PlaitJoinChecks PlaitJoinChecks;

/* Both must outlive it. */
PlaitJoinChecks *plait_join_checks_new (const PlaitJoinPlan *plan, PlaitStage *stage);
void plait_join_checks_free (PlaitJoinChecks *checks);

/* Looks at more @rows, which may be NULL, and returns whether @side has now shown every field. */
gboolean plait_join_checks_add (PlaitJoinChecks *checks, guint side, const PlaitBatch *rows);

/* Call once both sides have ended, or shown every field. */
gboolean plait_join_checks_finish (PlaitJoinChecks *checks, GError **error);
