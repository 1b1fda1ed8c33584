/* Pairs rows off by their texts: accepted pairs first, then the most similar, ties in A's order and
 * then B's. A row that loses its best text takes the next, if that is similar enough. */
#include "engine/nodes/merge/join/index/similar-private.h"

#define ROWS_BETWEEN_CHECKS 1024

/* Scores are put in order by this many steps to a unit, counted down from above the highest. */
#define SCORE_STEPS 100000
#define ABOVE_ALL_SCORES 10

/* A row of A, and a text that it would take. */
typedef struct
{
  guint32 a;
  guint32 group;
  guint32 similarity;
} Pair;

static gboolean
add_pair (const PlaitIndexFinder *finder,
          PlaitSorter *sorter,
          guint32 a,
          const PlaitTextChoice *choice,
          GError **error)
{
  Pair pair = { a, (guint32) choice->chosen.group, choice->chosen.similarity };
  guint32 order[] = {
    g_htonl ((guint32) ((ABOVE_ALL_SCORES - choice->score) * SCORE_STEPS)),
    g_htonl (a),
    g_htonl (plait_value_index_get_first_item (finder->sides[PLAIT_B].values, pair.group)),
  };

  return plait_sorter_add (sorter, (PlaitSpan){ (const char *) order, sizeof order },
                           (PlaitSpan){ (const char *) &pair, sizeof pair }, error);
}

static gboolean
list_pairs (PlaitIndexFinder *finder, PlaitSorter *sorter, GError **error)
{
  const PlaitSimilar *similar = finder->state;
  g_autoptr (PlaitRater) rater = plait_rater_new (finder, similar->index);
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (PlaitTextChoice));

  for (guint32 a = 0; a < finder->sides[PLAIT_A].rows.count; a++)
    {
      guint32 rank = plait_paged_array_get (similar->ranks_of_a, a);

      if (a % ROWS_BETWEEN_CHECKS == 0 && !plait_pager_check (finder->pager, error))
        return FALSE;
      if (rank == 0)
        continue;

      guint32 failed_b = plait_similar_choose (rater, rank - 1, FALSE, choices);

      if (failed_b != 0)
        plait_index_finder_assign (finder, a, (PlaitAssignment){ failed_b, .has_failed = TRUE });
      for (guint i = 0; i < choices->len; i++)
        if (!add_pair (finder, sorter, a, &g_array_index (choices, PlaitTextChoice, i), error))
          return FALSE;
    }

  return TRUE;
}

static void
make_pair (PlaitIndexFinder *finder, PlaitPairTester *tester, Pair pair)
{
  PlaitListExtent rows = plait_free_rows_find (&finder->free_rows, pair.group);

  if (finder->base.plan->where != NULL)
    plait_pair_tester_start_stored (tester, pair.a, TRUE);

  for (guint64 place = rows.start; place < rows.end; place++)
    {
      guint32 b = plait_paged_array_get (finder->groups->bytes, place);

      if (plait_free_rows_has (&finder->free_rows, b) &&
          (plait_pair_tester_test (tester, b) || tester->failure != NULL))
        {
          plait_index_finder_assign (
              finder, pair.a,
              (PlaitAssignment){ b + 1, (guint16) pair.similarity, tester->failure != NULL });
          return;
        }
    }
}

gboolean
plait_similar_pair_off (PlaitIndexFinder *finder, GError **error)
{
  g_autoptr (PlaitSorter) sorter = plait_sorter_new (plait_pager_get_workspace (finder->pager),
                                                     FALSE);
  g_auto (PlaitPairTester) tester = plait_pair_tester_make (finder);
  PlaitEntry entry;
  Pair pair;

  if (!list_pairs (finder, sorter, error) || !plait_sorter_finish (sorter, error))
    return FALSE;

  for (guint64 place = 0; plait_sorter_get (sorter, place, &entry); place++)
    {
      memcpy (&pair, entry.value.data, sizeof pair);
      if (plait_index_finder_get_assignment (finder, pair.a).b == 0)
        make_pair (finder, &tester, pair);
    }

  return plait_sorter_check (sorter, error);
}
