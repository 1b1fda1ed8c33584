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
} PlaitPartner;

typedef struct
{
  /* Of the present row of A. */
  GArray *partners;
  guint64 first_of_key; /* The first row of B that was tested. */
  GError *error;        /* Why the condition cannot be evaluated. */

  /*< private >*/
  const PlaitJoinPlan *plan;
  const PlaitMarks *marks;
  PlaitEvaluator *evaluator;
} PlaitScreen;

/* @plan and B's @marks must outlive it. */
PlaitScreen *plait_screen_new (const PlaitJoinPlan *plan, const PlaitMarks *marks);
void plait_screen_free (PlaitScreen *screen);

/* Whether it tests only until it finds a partner that is still free, as is enough for pairing off.
 */
gboolean plait_screen_takes_first_free (const PlaitScreen *screen);

/* Starts on the row @a, whose first @candidate this is. */
void plait_screen_start (PlaitScreen *screen, PlaitSpan a, const PlaitCandidate *candidate);

/* Moves @candidate on, testing at most *@n_left rows, which it counts down. Returns whether it is
 * done with the row of A. */
gboolean plait_screen_go_on (PlaitScreen *screen, PlaitCandidate *candidate, guint *n_left);
