/* Decides what runs. It goes round the stages in order, and when none can move it helps with the
 * jobs, relieves a stall, or sleeps until a job, a pipe or a cancel wakes it. */
#pragma once

#include "engine/run/stage-private.h"

typedef struct
{
  PlaitRunContext context;
  GPtrArray *stages; /* Each after those that feed it. The scheduler owns them. */

  /*< private >*/
  GHashTable *by_id;
} PlaitScheduler;

/* Called as each stage ends, fails or is blocked. Returns whether the others are to go on. */
typedef gboolean (*PlaitStageLeft) (PlaitStage *stage, gpointer data);

/* @pipeline must outlive it. Freeing it discards every target that has not been committed. */
PlaitScheduler *
plait_scheduler_new (PlaitPipeline *pipeline, const PlaitRunOptions *options, GError **error);
void plait_scheduler_free (PlaitScheduler *scheduler);

/* Adds a stage, wired to those added before it. One with a @stand_in gets no input. */
PlaitStage *
plait_scheduler_add (PlaitScheduler *scheduler, PlaitNode *node, const PlaitBehaviour *stand_in);

/* Adds a stage for @stand_in that does get the node's input. */
PlaitStage *
plait_scheduler_add_examiner (PlaitScheduler *scheduler, PlaitNode *node, PlaitStandIn stand_in);

/* NULL if that node has no stage. */
PlaitStage *plait_scheduler_find (PlaitScheduler *scheduler, const char *id);

/* Returns once every stage has left, or it is told to stop, or a watcher has had enough. */
void plait_scheduler_run (PlaitScheduler *scheduler,
                          GCancellable *cancellable,
                          PlaitStageLeft left,
                          gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitScheduler, plait_scheduler_free)
