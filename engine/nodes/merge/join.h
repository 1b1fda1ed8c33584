/* A join at work. It indexes B, looks at as much of A as it must before it can start, probes the
 * index with each row of A, and ends with the rows of B that are left over. */
#pragma once

#include "engine/nodes/common/key-check.h"
#include "engine/nodes/common/row-index.h"
#include "engine/nodes/merge/join-shape.h"
#include "engine/nodes/merge/placement.h"

typedef enum
{
  PLAIT_JOIN_READING_B,
  PLAIT_JOIN_LOOKING_AT_A,
  PLAIT_JOIN_PROBING,
  PLAIT_JOIN_SWEEPING,
} PlaitJoinPhase;

/* The marks of a B row. Probes on any thread set them, atomically. */
enum
{
  PLAIT_MARK_MATCHED = 1 << 0, /* It is the partner of some A row. */
  PLAIT_MARK_USED = 1 << 1,    /* It is in the output. */
};

typedef struct
{
  PlaitJoinPlan plan;
  PlaitJoinPhase phase;
  PlaitJoinSide *counts; /* The report's, for A and B. */
  PlaitPlacement *placement;

  /* Learnt while reading. */
  PlaitKeyCheck *key_checks[PLAIT_N_SIDES];
  PlaitSurvey *surveys[PLAIT_N_SIDES];
  PlaitSpool *looked_at; /* Records of A that have yet to be probed. */

  /* Fixed before the first probe. */
  PlaitNames *keys; /* B's, numbered as the groups of @index are. */
  PlaitRowIndex index;
  PlaitFlatLayout *layout; /* NULL for a nested join. */

  /* Changed only on the scheduler's thread. */
  guint8 *hits;        /* For each group, how many A rows had its key: 0, 1 or more. */
  guint *first_unused; /* For each group, when rows pair off. */
  guint64 n_probed;
  guint n_swept;
  guint64 n_many_to_many;
  char *many_to_many_key; /* The first of them. */
} PlaitJoin;

/* join-read.c. These return PLAIT_STEP_DONE at the end of their phase. */

PlaitStep plait_join_read_b (PlaitJoin *join, PlaitStage *stage, GError **error);
PlaitStep plait_join_look_at_a (PlaitJoin *join, PlaitStage *stage, GError **error);

/* Returns the group that each of A's @rows falls in, or PLAIT_NO_NAME, for the caller to free.
 * If @is_blank is not NULL, it is filled in for each row too. */
guint *plait_join_find_groups (const PlaitJoin *join, const PlaitBatch *rows, gboolean *is_blank);

/* Counts one more A row in @group, and returns whether that makes two. */
gboolean plait_join_count_hit (PlaitJoin *join, guint group);

/* Whether several rows of B have the key of @group. */
gboolean plait_join_repeats_in_b (const PlaitJoin *join, guint group);

/* join-probe.c */

gboolean
plait_join_submit_probe (PlaitJoin *join, PlaitStage *stage, PlaitBatch *records, GError **error);

/* join-lone.c */

/* Keeps, fails or drops a @row of @side that has no partner, and counts it in @counts. The caller
 * has cited it. */
void plait_join_settle_lone_row (const PlaitJoin *join,
                                 PlaitShaper *shaper,
                                 guint side,
                                 PlaitSpan row,
                                 gboolean is_blank,
                                 PlaitJoinSide *counts,
                                 PlaitOutput *output);

/* Submits the next rows of B to be settled; FALSE once all have been. */
gboolean plait_join_submit_sweep (PlaitJoin *join, PlaitStage *stage);

/* Moves the counts of a job into the report's. */
void plait_join_side_take (PlaitJoinSide *total, PlaitJoinSide *part);
