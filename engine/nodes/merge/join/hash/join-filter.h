/* Tests a join's condition on all the rows of B that have the key of a row of A, before any of them
 * is joined to it. A row for which it cannot be evaluated then fails whole, and what is known of
 * repeats goes by the partners that are left. Each thread needs its own. */
#pragma once

#include "engine/nodes/common/lookup/matches.h"
#include "engine/nodes/merge/join/join-plan.h"

/* A row of B that meets the condition. */
typedef struct
{
  guint64 number;
  guint64 place; /* For plait_candidate_go_to(). */
} PlaitPassedRow;

typedef struct
{
  /* Of the present row of A. */
  GArray *partners; /* A limited number at a time, since a key may have any number of rows. */
  gboolean has_several;
  gboolean has_more;    /* Continuing will replace @partners with the next ones. */
  guint64 first_of_key; /* The first row of B that was tested. */
  GError *error;        /* Why the condition cannot be evaluated. */

  /*< private >*/
  gboolean is_tested; /* On every row of B, without an error. */
  guint64 next_place; /* Of the first partner after @partners. */
  const PlaitJoinPlan *plan;
  const PlaitMarks *marks;
  PlaitEvaluator *evaluator;
} PlaitJoinFilter;

/* @plan and B's @marks must outlive it. */
PlaitJoinFilter *plait_join_filter_new (const PlaitJoinPlan *plan, const PlaitMarks *marks);
void plait_join_filter_free (PlaitJoinFilter *filter);

/* Starts on the row @a, whose first @candidate this is. */
void
plait_join_filter_start (PlaitJoinFilter *filter, PlaitSpan a, const PlaitCandidate *candidate);

/* Moves @candidate on, testing at most *@n_left rows, which it counts down. Returns whether
 * the partners, or the next of them, are ready. Unless @is_in_turn, it also stops at a pair that
 * is put off: see plait_evaluator_set_in_turn(). */
gboolean plait_join_filter_continue (PlaitJoinFilter *filter,
                                     PlaitCandidate *candidate,
                                     gboolean is_in_turn,
                                     guint *n_left);
