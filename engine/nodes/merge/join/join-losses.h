/* Tells when the rows that a join leaves out are lost from a file that the run replaces. */
#pragma once

#include "engine/nodes/merge/join/join-plan.h"
#include "engine/nodes/merge/join/join-report.h"

/* At the end, once @report is whole. */
void plait_join_warn_of_losses (const PlaitJoinPlan *plan,
                                const PlaitJoinReport *report,
                                PlaitStage *stage);
