/* Groups that have outgrown memory. Their pieces are divided by key. In the end each key's pieces
 * are added up, and the groups are put back in their order. */
#pragma once

#include "engine/nodes/common/aggregate/group-pieces.h"

typedef struct _PlaitGroupSpill PlaitGroupSpill;

/* @workspace and @plan must outlive it. */
PlaitGroupSpill *plait_group_spill_new (const PlaitWorkspace *workspace,
                                        const PlaitGroupPlan *plan,
                                        gboolean is_traced);
void plait_group_spill_free (PlaitGroupSpill *spill);

/* A PlaitPieceFunc for a spill. Tables must come in the order that they were filled. */
gboolean plait_group_spill_add (gpointer spill,
                                PlaitPieceKind kind,
                                const PlaitEntry *piece,
                                GError **error);

/* A step, for once all have been added. Each group cites a bundle for each table that had it, whose
 * number is its serial there. */
PlaitStep plait_group_spill_send (PlaitGroupSpill *spill, PlaitStage *stage, GError **error);
