/* Learns from a join's pairs of partners which of its rows have several, and so enforces its
 * cardinality and tells of rows that are many-to-many. For the scheduler's thread. */
#pragma once

#include "engine/nodes/merge/join/join-plan.h"
#include "engine/store/marks.h"

/* A row of A, and a row of B that is its partner. */
typedef struct
{
  guint a; /* Its place in its batch. */
  guint64 b;
  guint64 first_of_key; /* A row of B that stands for their key. */
  gboolean is_one_of_several;
} PlaitPairing;

typedef struct
{
  gboolean is_lenient;             /* Set it to have no breach of the cardinality refused. */
  gboolean repeats[PLAIT_N_SIDES]; /* Several rows of that side share a partner. */
  guint64 n_many_to_many;
  char *many_to_many_key; /* The first of them, or NULL. */
  const char *hint; /* Its finder may set a static sentence on why rows have several partners. */

  /*< private >*/
  const PlaitJoinPlan *plan;
  PlaitMarks partners;     /* What the rows of B have been partners of, */
  PlaitMarks counted_keys; /* and the first row of each key that has counted as many-to-many. */
} PlaitPairings;

/* Both must outlive it. */
PlaitPairings plait_pairings_make (const PlaitJoinPlan *plan, PlaitBudget *budget);
void plait_pairings_clear (PlaitPairings *pairings);

/* Call before adding, with the count of B's rows. */
void plait_pairings_make_room (PlaitPairings *pairings, guint64 n_rows);

/* The row of A is in @rows. */
gboolean plait_pairings_add (PlaitPairings *pairings,
                             const PlaitBatch *rows,
                             const PlaitPairing *pairing,
                             GError **error);

/* For a finder that knows its keys' repeats itself: counts the key of the row @a as many-to-many,
 * and says that it repeats in @side, where it may not. The second returns FALSE. */
void plait_pairings_note_many_to_many (PlaitPairings *pairings, PlaitSpan a);
gboolean
plait_pairings_refuse (const PlaitPairings *pairings, PlaitSpan a, guint side, GError **error);

/* At the end: warns of rows that are many-to-many. */
void plait_pairings_warn (const PlaitPairings *pairings, PlaitStage *stage);
