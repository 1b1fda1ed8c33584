/* Tests a join's condition on a row of A and the stored rows of B. Without a condition, every pair
 * passes. Each thread needs its own. */
#pragma once

#include "engine/nodes/merge/join/index/index-finder.h"

typedef struct
{
  /* Why it cannot be evaluated, or is put off, for the present row. Nothing passes from then on. */
  GError *failure;
  guint32 failed_b;
  guint64 n_tests;

  /*< private >*/
  const PlaitIndexFinder *finder;
  PlaitEvaluator *evaluator; /* NULL without a condition. */
  GString *rows[PLAIT_N_SIDES];
} PlaitPairTester;

/* @finder must outlive it. */
PlaitPairTester plait_pair_tester_make (const PlaitIndexFinder *finder);
void plait_pair_tester_clear (PlaitPairTester *tester);

/* Makes @a the present row, and does not copy it. See plait_evaluator_set_in_turn(). */
void plait_pair_tester_start (PlaitPairTester *tester, PlaitSpan a, gboolean is_in_turn);

/* The same for a stored row, which it returns. That is valid until the next is started. */
PlaitSpan plait_pair_tester_start_stored (PlaitPairTester *tester, guint32 a, gboolean is_in_turn);

gboolean plait_pair_tester_test (PlaitPairTester *tester, guint32 b);

/* Whether any row of @group passes. */
gboolean plait_pair_tester_test_group (PlaitPairTester *tester, guint64 group);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitPairTester, plait_pair_tester_clear)
