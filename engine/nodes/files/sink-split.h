/* Divides a sink's records by the values of "split_by", with each value's in the order that they
 * came. It sorts them into the spool, so it spills past the budget. */
#pragma once

#include "engine/nodes/files/sink-records.h"

typedef struct _PlaitSplit PlaitSplit;

/* Call from start. It adds a portion for each value to @portions, named after the sink's @path and
 * sheet. All of these must outlive it, and so must @error, which it sets unless that is set. */
PlaitSplit *plait_split_new (PlaitStage *stage,
                             PlaitSinkRecords *records,
                             const char *path,
                             GArray *portions,
                             GError **error);
void plait_split_free (PlaitSplit *split);

/* Whether it can take a batch. If not, it is making room, and the stage waits for its jobs. */
gboolean plait_split_make_room (PlaitSplit *split, PlaitStage *stage);
void plait_split_add (PlaitSplit *split, PlaitBatch *batch);

/* After the last batch, does a little more. Call it whenever the stage has no jobs, until it
 * returns TRUE. The spool and the portions are then whole. */
gboolean plait_split_finish (PlaitSplit *split, PlaitStage *stage);
