/* Adds records up in groups, and sends a record for each to port 0. It cites what it adds, and
 * spills past the budget. */
#pragma once

#include "engine/nodes/common/aggregate/aggregate-values.h"
#include "engine/nodes/common/aggregate/group-pieces.h"

typedef struct _PlaitGroups PlaitGroups;

/* Records of one batch, and where each counts. One record may count in several groups. */
typedef struct
{
  const PlaitBatch *batch;
  guint64 first; /* The number of its first record on input 0. */
  const PlaitAggregateValues *values;

  guint count;           /* Of each of the rest. */
  const PlaitSpan *keys; /* An absent one is passed over. */
  const guint *records;  /* Their indexes in the batch; NULL for each in turn. */
  const guint *columns;  /* In a cross-tab. */
} PlaitGroupRows;

/* Call from start. @plan is copied, but what it points to must outlive the result. */
PlaitGroups *plait_groups_new (PlaitStage *stage, const PlaitGroupPlan *plan);
void plait_groups_free (PlaitGroups *groups);

/* The names that the key fields at @paths have in a group's record. The caller frees them. */
GStrv plait_groups_name_keys (const GPtrArray *paths);

/* Whether no key and no result is an object, for records that have these @columns, which may be
 * NULL. A table of the groups can then be written as they come. */
gboolean plait_groups_are_flat (const PlaitGroups *groups, const PlaitColumns *columns);

/* For a job's collect. No row may be of a record that has an error, or of a rank that has left. */
gboolean plait_groups_add (PlaitGroups *groups,
                           const PlaitGroupRows *rows,
                           PlaitOutput *output,
                           GError **error);

/* Makes @groups a stage on the way to others: it never spills or sends, but gives its pieces to
 * @func when it is full or flushed. */
void plait_groups_pass_on (PlaitGroups *groups, PlaitPieceFunc func, gpointer data);
gboolean plait_groups_flush (PlaitGroups *groups, GError **error);

/* Adds such a piece of a group, under the key that it now has. It cites nothing. */
gboolean plait_groups_add_piece (PlaitGroups *groups, const PlaitEntry *piece, GError **error);

/* Opens the group of all records if there is none, as for an empty input. */
void plait_groups_open_if_empty (PlaitGroups *groups);

/* A step, which sends the ranked groups below @limit and frees their memory. Those on disk may have
 * to wait for a later call. */
PlaitStep
plait_groups_send_below (PlaitGroups *groups, guint64 limit, PlaitStage *stage, GError **error);

/* A step for once all have been added, which sends the groups that are left. */
PlaitStep plait_groups_send (PlaitGroups *groups, PlaitStage *stage, GError **error);
