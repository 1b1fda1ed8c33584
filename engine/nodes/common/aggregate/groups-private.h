/* What adding to groups and sending them share. */
#pragma once

#include "engine/nodes/common/aggregate/group-backlog.h"
#include "engine/nodes/common/aggregate/group-spill.h"
#include "engine/nodes/common/aggregate/groups.h"
#include "engine/nodes/common/aggregate/rank-queue.h"

struct _PlaitGroups
{
  PlaitGroupPlan plan;
  const PlaitWorkspace *workspace;
  gboolean is_traced;
  guint64 n_opened;
  guint n_pieces;
  PlaitTree *first_record; /* Of the group that is being opened. */

  PlaitGroupTable *table;
  PlaitClaim claim;
  guint n_sent;          /* Of its groups, or given to a job that will. */
  PlaitRankQueue *queue; /* Of the others, if they are ranked. */
  guint64 sent_below;    /* The ranks below this have left. */

  PlaitPieceFunc pass_on; /* May be NULL. */
  gpointer pass_on_data;

  /* Each is NULL until it is needed. A table that fills goes to the spill, but ranked groups wait
   * in the backlog, and go on to a spill when they are to leave. */
  PlaitGroupSpill *spill;
  PlaitGroupBacklog *backlog;
  gint64 last_take; /* When the backlog was last taken from, */
  gint64 next_take; /* and when it next may be. */
};

/* Takes over @table in place of the present one, which the caller frees. */
void plait_groups_use_table (PlaitGroups *groups, PlaitGroupTable *table);

/* Moves the groups that are in memory to the spill, or if they are ranked to the backlog. */
gboolean plait_groups_save_table (PlaitGroups *groups, GError **error);
