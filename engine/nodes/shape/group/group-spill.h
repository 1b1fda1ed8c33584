/* Groups that have outgrown memory. Each table that fills is saved by key, and in the end each
 * key's pieces are added up, and the groups are put back in the order that they were first seen. */
#pragma once

#include "engine/nodes/shape/group/group-table.h"
#include "engine/run/stage.h"

typedef struct _PlaitGroupSpill PlaitGroupSpill;

/* @plan must outlive it. */
PlaitGroupSpill *plait_group_spill_new (PlaitStage *stage, const PlaitGroupPlan *plan);
void plait_group_spill_free (PlaitGroupSpill *spill);

/* Tables must come in the order that they were filled. */
gboolean plait_group_spill_add (PlaitGroupSpill *spill, PlaitGroupTable *table, GError **error);

/* A step, for once all have been added. Each group cites a bundle for each table that had it, whose
 * number is that of its first record there. */
PlaitStep plait_group_spill_send (PlaitGroupSpill *spill, PlaitStage *stage, GError **error);
