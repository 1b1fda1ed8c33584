/* Divides more entries than memory holds into parts that it does hold, with all the entries of a
 * key in one part and in the order that they were added. The parts are then worked as jobs.
 *
 * To put results back in order, have each part write a tape of a PlaitTapeSet, and merge that. */
#pragma once

#include "engine/run/stage.h"
#include "engine/store/tape.h"

typedef struct _PlaitPartitions PlaitPartitions;

typedef enum
{
  PLAIT_PART_DONE,
  PLAIT_PART_FAILED,

  /* It has several keys, and needs more than the workspace's share of memory. It will be divided
   * again, so whatever the work has done so far must bear doing twice. */
  PLAIT_PART_TOO_LARGE,
} PlaitPartOutcome;

/* Runs on any thread, beside others. Which keys share a part differs from run to run. */
typedef PlaitPartOutcome (*PlaitPartFunc) (gpointer state, const PlaitTape *part, GError **error);

/* @workspace must outlive it. */
PlaitPartitions *plait_partitions_new (const PlaitWorkspace *workspace);
void plait_partitions_free (PlaitPartitions *partitions);

gboolean
plait_partitions_add (PlaitPartitions *partitions, const PlaitEntry *entry, GError **error);

/* Adds an entry for each of @keys that is not absent, numbered from @first, whose value is its
 * record in @rows. Without @rows they have none. */
gboolean plait_partitions_add_keys (PlaitPartitions *partitions,
                                    guint64 first,
                                    const PlaitSpan *keys,
                                    guint count,
                                    const PlaitBatch *rows,
                                    GError **error);

/* A step, for once all have been added. It is done when @work has had every part that is not empty,
 * and the stage has no jobs left, and from then on. It then holds no memory or files. */
PlaitStep plait_partitions_work (PlaitPartitions *partitions,
                                 PlaitStage *stage,
                                 PlaitPartFunc work,
                                 gpointer state,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitPartitions, plait_partitions_free)
