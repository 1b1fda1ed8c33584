/* The state of a running join. It stores B, reads as much of A as its checks need, finds the
 * partners of each row of A, and ends with the rows of B that are left over. */
#pragma once

#include "engine/nodes/merge/join/join-checks.h"
#include "engine/nodes/merge/join/join-finder.h"
#include "engine/nodes/merge/join/join-report.h"
#include "engine/nodes/merge/join/join-shape.h"
#include "engine/nodes/merge/placement.h"

/* It starts as zeros. */
typedef struct
{
  guint64 count;
  guint64 first; /* The number of the first, from 0. */
  char *fault;   /* What is wrong with that one. Owned. */
} PlaitMalformedRows;

/* What a piece of work has made of the rows of a side, which it takes in order. It starts as zeros.
 */
typedef struct
{
  PlaitJoinSide counts;
  PlaitMalformedRows malformed; /* Numbered from the piece's first row. */
  char *first_unmatched;        /* Of A, why the first that misses does; or NULL. Owned. */
} PlaitRowTally;

typedef struct
{
  PlaitStage *stage;
  PlaitJoinPlan plan;
  guint phase;             /* How many phases it has been through. */
  PlaitJoinReport *report; /* Its section of the stage's. */
  PlaitPlacement *placement;

  /* Learnt while reading. */
  PlaitJoinChecks *checks;
  PlaitSurvey *surveys[PLAIT_N_SIDES];
  PlaitSpool *looked_at; /* Records of A that have yet to be probed. */

  /* Fixed before the first probe, but for the marks. */
  PlaitFinder *finder;
  PlaitFlatLayout *layout; /* NULL for a nested join. */

  guint64 n_rows;  /* How far the present phase has got. */
  guint64 n_pairs; /* Rows that have been made of partners. */
  gboolean has_exploded;
  PlaitMalformedRows malformed[PLAIT_N_SIDES];
} PlaitJoin;

/* join.c: the behaviour of every join. */

gboolean plait_join_start (PlaitStage *stage, gpointer state, GError **error);
PlaitStep plait_join_step (PlaitStage *stage, gpointer state, GError **error);
void plait_join_clear (gpointer state);

/* join-read.c. These return PLAIT_STEP_DONE at the end of their phase. */

PlaitStep plait_join_read_b (PlaitJoin *join, PlaitStage *stage, GError **error);
PlaitStep plait_join_look_at_a (PlaitJoin *join, PlaitStage *stage, GError **error);

/* join-probe.c */

gboolean
plait_join_submit_probe (PlaitJoin *join, PlaitStage *stage, PlaitBatch *records, GError **error);

/* join-unmatched.c */

/* Keeps, fails or drops a @row of @side that has no partner, and counts it in @tally. The caller
 * has cited it. */
void plait_join_settle_unmatched_row (const PlaitJoin *join,
                                      PlaitShaper *shaper,
                                      guint side,
                                      PlaitSpan row,
                                      gboolean is_blank,
                                      PlaitRowTally *tally,
                                      PlaitOutput *output);

/* Adds @tally to what the join has counted of @side, and empties it. */
void plait_join_take_tally (PlaitJoin *join, guint side, PlaitRowTally *tally);

/* At the end: warns of malformed rows whose absence could go unnoticed. */
void plait_join_warn_of_malformed (const PlaitJoin *join);

/* A step, which settles the rows of B that are left over. */
PlaitStep plait_join_sweep (PlaitJoin *join, PlaitStage *stage, GError **error);
