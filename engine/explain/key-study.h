/* Counts a join's keys, and works out all that follows from the counts: the forecast, the fixes and
 * the near misses. Where a join has a dry run (dry-run.h), that forecast is then put right. */
#pragma once

#include "engine/explain/dry-run.h"

typedef struct _PlaitKeyStudy PlaitKeyStudy;

/* Call from start. All must outlive it. */
PlaitKeyStudy *
plait_key_study_new (const PlaitJoinPlan *plan, PlaitStage *stage, PlaitExplanation *explanation);
void plait_key_study_free (PlaitKeyStudy *study);

/* Submits a job, so call it from step. Each side's rows come in order. */
void plait_key_study_add_rows (PlaitKeyStudy *study, guint side, PlaitBatch *rows);

/* A step, for once those jobs are collected. When it is done, it has filled the explanation in. */
PlaitStep plait_key_study_step (PlaitKeyStudy *study, GError **error);

/* Afterwards: makes the explanation agree with a @dry_run that is done. */
void plait_key_study_follow_dry_run (PlaitKeyStudy *study, const PlaitDryRun *dry_run);
