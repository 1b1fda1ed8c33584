#include "engine/nodes/merge/join/index/pair-tester.h"

#include "engine/store/paged-rows.h"

#define TESTS_BETWEEN_CHECKS 256

PlaitPairTester
plait_pair_tester_make (const PlaitIndexFinder *finder)
{
  return (PlaitPairTester){
    .finder = finder,
    .evaluator = finder->base.plan->where != NULL ? plait_evaluator_new () : NULL,
    .rows = { g_string_new (NULL), g_string_new (NULL) },
  };
}

void
plait_pair_tester_clear (PlaitPairTester *tester)
{
  g_clear_error (&tester->failure);
  g_clear_pointer (&tester->evaluator, plait_evaluator_free);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    g_string_free (tester->rows[side], TRUE);
}

void
plait_pair_tester_start (PlaitPairTester *tester, PlaitSpan a, gboolean is_in_turn)
{
  if (tester->evaluator == NULL)
    return;

  g_clear_error (&tester->failure);
  plait_evaluator_set_record (tester->evaluator, a);
  plait_evaluator_set_in_turn (tester->evaluator, is_in_turn);
}

static PlaitSpan
read_row (PlaitPairTester *tester, guint side, guint32 number)
{
  return plait_paged_rows_get (&tester->finder->sides[side].rows, number, tester->rows[side]);
}

PlaitSpan
plait_pair_tester_start_stored (PlaitPairTester *tester, guint32 a, gboolean is_in_turn)
{
  PlaitSpan row = read_row (tester, PLAIT_A, a);

  plait_pair_tester_start (tester, row, is_in_turn);
  return row;
}

gboolean
plait_pair_tester_test (PlaitPairTester *tester, guint32 b)
{
  if (tester->evaluator == NULL || tester->failure != NULL)
    return tester->failure == NULL;

  tester->failed_b = b;
  if (++tester->n_tests % TESTS_BETWEEN_CHECKS == 0 &&
      !plait_pager_check (tester->finder->pager, &tester->failure))
    return FALSE;

  PlaitSpan row = read_row (tester, PLAIT_B, b);

  plait_evaluator_set_b (tester->evaluator, row);
  if (plait_expression_holds (tester->finder->base.plan->where, tester->evaluator,
                              &tester->failure))
    return TRUE;

  if (tester->failure != NULL)
    plait_join_place_failure (&tester->failure, row);
  return FALSE;
}

gboolean
plait_pair_tester_test_group (PlaitPairTester *tester, guint64 group)
{
  if (tester->evaluator == NULL)
    return TRUE;

  const PlaitPagedLists *groups = tester->finder->groups;
  PlaitListExtent rows = plait_paged_lists_find (groups, group, sizeof (guint32));

  for (guint64 place = rows.start; place < rows.end && tester->failure == NULL; place++)
    if (plait_pair_tester_test (tester, plait_paged_array_get (groups->bytes, place)))
      return TRUE;
  return FALSE;
}
