/* The state of a running join. It stores B, reads as much of A as its checks need, finds the
 * partners of each row of A, and ends with the rows of B that are left over. */
#pragma once

#include "engine/nodes/common/key-check.h"
#include "engine/nodes/common/lookup/matches.h"
#include "engine/nodes/merge/join/join-report.h"
#include "engine/nodes/merge/join/join-shape.h"
#include "engine/nodes/merge/placement.h"

typedef struct
{
  PlaitStage *stage;
  PlaitJoinPlan plan;
  guint phase;           /* How many phases it has been through. */
  PlaitJoinSide *counts; /* The report's, for A and B. */
  PlaitPlacement *placement;

  /* Learnt while reading. */
  PlaitKeyCheck *key_checks[PLAIT_N_SIDES];
  PlaitKeyCheck *fields_check; /* Of those that B is to bring. */
  PlaitSurvey *surveys[PLAIT_N_SIDES];
  PlaitSpool *looked_at; /* Records of A that have yet to be probed. */

  /* Fixed before the first probe, but for the marks. */
  PlaitLookup *b;
  PlaitFlatLayout *layout; /* NULL for a nested join. */

  /* How far the present phase has got. */
  guint64 n_records;
  guint64 n_rows;

  guint64 n_pairs; /* Rows that have been made of partners. */
  gboolean has_exploded;
  guint64 n_many_to_many;
  char *many_to_many_key;  /* The first of them. */
  PlaitMarks pairings;     /* Under a condition, what the rows of B have been partners of, */
  PlaitMarks counted_keys; /* and the first row of each key that has counted as many-to-many. */
} PlaitJoin;

/* A row of A, and a row of B that meets the condition with it. */
typedef struct
{
  guint a; /* Its place in its batch. */
  guint64 b;
  guint64 first_of_key; /* The first row of B that has their key. */
  gboolean is_one_of_several;
} PlaitPairing;

/* join.c: the behaviour of every join. */

gboolean plait_join_start (PlaitStage *stage, gpointer state, GError **error);
PlaitStep plait_join_step (PlaitStage *stage, gpointer state, GError **error);
void plait_join_clear (gpointer state);

/* join-read.c. These return PLAIT_STEP_DONE at the end of their phase. */

PlaitStep plait_join_read_b (PlaitJoin *join, PlaitStage *stage, GError **error);
PlaitStep plait_join_look_at_a (PlaitJoin *join, PlaitStage *stage, GError **error);

/* join-cardinality.c */

PlaitStep plait_join_check_cardinality (PlaitJoin *join, PlaitStage *stage, GError **error);

/* Under a condition: checks the next @pairings, whose rows of A are in @rows, against the
 * cardinality, and notes the keys that are many-to-many. */
gboolean plait_join_count_pairings (PlaitJoin *join,
                                    const PlaitBatch *rows,
                                    const GArray *pairings,
                                    GError **error);

/* Counts the key of the row @a. */
void plait_join_note_many_to_many (PlaitJoin *join, PlaitSpan a);

/* join-probe.c */

gboolean
plait_join_submit_probe (PlaitJoin *join, PlaitStage *stage, PlaitBatch *records, GError **error);

/* join-unmatched.c */

/* Keeps, fails or drops a @row of @side that has no partner, and counts it in @counts. The caller
 * has cited it. */
void plait_join_settle_unmatched_row (const PlaitJoin *join,
                                      PlaitShaper *shaper,
                                      guint side,
                                      PlaitSpan row,
                                      gboolean is_blank,
                                      PlaitJoinSide *counts,
                                      PlaitOutput *output);

/* A step, which settles the rows of B that are left over. */
PlaitStep plait_join_sweep (PlaitJoin *join, PlaitStage *stage, GError **error);
