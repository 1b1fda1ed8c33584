/* Decides what runs. It goes round the stages in order, and when none can move it helps with the
 * jobs, relieves a stall, or sleeps until a job, a pipe or a cancel wakes it. */
#pragma once

#include "engine/run/lineage-recorder.h"
#include "engine/run/run.h"
#include "engine/run/stage.h"

typedef struct _PlaitScheduler PlaitScheduler;

/* Called as each stage ends, fails or is blocked. Returns whether the others are to go on. */
typedef gboolean (*PlaitStageLeft) (PlaitStage *stage, gpointer data);

/* @pipeline must outlive it, and its stages are for the nodes of the flat one. Freeing it discards
 * every target that has not been committed. */
PlaitScheduler *
plait_scheduler_new (PlaitPipeline *pipeline, const PlaitRunOptions *options, GError **error);
void plait_scheduler_free (PlaitScheduler *scheduler);

/* Adds a stage, which the scheduler owns, wired to those added before it. @stand_in may be NULL. */
PlaitStage *
plait_scheduler_add (PlaitScheduler *scheduler, PlaitNode *node, const PlaitStandIn *stand_in);

/* The same for a stand-in that needs none of the node's input. */
PlaitStage *plait_scheduler_add_unwired (PlaitScheduler *scheduler,
                                         PlaitNode *node,
                                         const PlaitStandIn *stand_in);

/* NULL if that node has no stage. */
PlaitStage *plait_scheduler_find (PlaitScheduler *scheduler, const char *id);

/* Call once. Returns when every stage has left, it is told to stop, or a watcher has had enough. */
void plait_scheduler_run (PlaitScheduler *scheduler,
                          GCancellable *cancellable,
                          PlaitStageLeft left,
                          gpointer data);

/* Before the run: gives each batch that leaves by @port to @watch too. */
void plait_stage_watch (PlaitStage *stage, guint port, PlaitWatchFunc watch, gpointer data);

/* Before the run: makes it record which records made which. The stage owns the recorder. */
PlaitLineageRecorder *plait_stage_record_lineage (PlaitStage *stage);

/* Once the run has begun: whether @port has a wire in the pipeline, in this run or not. */
gboolean plait_stage_output_has_wire (const PlaitStage *stage, guint port);

/* Whether it failed or was blocked. One that ended may have an error too, as under "collect". */
gboolean plait_stage_has_failed (const PlaitStage *stage);

/* For a stage that has left. Each belongs to the run, and may be NULL. A stage that has a failed
 * producer was blocked by it. */
PlaitStage *plait_stage_find_failed_producer (const PlaitStage *stage);
const GError *plait_stage_get_error (const PlaitStage *stage);
PlaitColumns *plait_stage_get_columns (const PlaitStage *stage, guint port);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitScheduler, plait_scheduler_free)
