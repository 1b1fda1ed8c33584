#include "engine/explain/review.h"

#include "engine/nodes/merge/join/index/similar-rows.h"

/* In hundredths: how far below the threshold a pair is still in doubt. Above it, only equal texts
 * are beyond doubt. */
#define DOUBT_BELOW 30

#define ROWS_BETWEEN_CHECKS 4096

G_STATIC_ASSERT (PLAIT_MAX_OTHER_CANDIDATES == PLAIT_MAX_SIMILAR_ROWS - 1);

/* Those on one side of the threshold, the least certain first. */
typedef struct
{
  PlaitDoubt doubts[PLAIT_MAX_DOUBTFUL / 2];
  guint count;
} DoubtList;

/* The threshold lies between two hundredths, so this is in halves of one. */
static guint
measure_certainty (guint similarity, int threshold)
{
  return (guint) ABS (2 * ((int) similarity - threshold) + 1);
}

static gboolean
is_doubtful (guint similarity, int threshold)
{
  return similarity > 0 && similarity < 100 && (int) similarity >= threshold - DOUBT_BELOW;
}

static PlaitDoubt
make_doubt (const PlaitFinder *finder, char *a, const PlaitSimilarRows *found)
{
  PlaitDoubt doubt = { .a = a, .is_matched = found->is_matched, .rows = 1 };

  for (guint i = 0, n_others = 0; i < found->count; i++)
    if (i == 0 || found->rows[i].similarity >= PLAIT_LEAST_OTHER_SIMILARITY)
      *(i == 0 ? &doubt.best : &doubt.others[n_others++]) =
          (PlaitLikeRow){ plait_similar_finder_dup_values (finder, PLAIT_B, found->rows[i].row),
                          found->rows[i].similarity };
  return doubt;
}

static void
consider (DoubtList *list, const PlaitFinder *finder, guint64 row, const PlaitSimilarRows *found)
{
  guint certainty = measure_certainty (found->rows[0].similarity, finder->threshold);
  guint place = list->count;

  while (place > 0 &&
         measure_certainty (list->doubts[place - 1].best.similarity, finder->threshold) > certainty)
    place--;
  if (place == G_N_ELEMENTS (list->doubts) &&
      list->doubts[place - 1].best.similarity != found->rows[0].similarity)
    return;

  g_autofree char *a = plait_similar_finder_dup_values (finder, PLAIT_A, row);

  for (guint i = place; i > 0 && list->doubts[i - 1].best.similarity == found->rows[0].similarity;
       i--)
    if (g_str_equal (list->doubts[i - 1].a, a))
      {
        list->doubts[i - 1].rows++;
        return;
      }

  if (place == G_N_ELEMENTS (list->doubts))
    return;
  if (list->count == G_N_ELEMENTS (list->doubts))
    plait_doubt_clear (&list->doubts[--list->count]);

  memmove (list->doubts + place + 1, list->doubts + place,
           (list->count++ - place) * sizeof (PlaitDoubt));
  list->doubts[place] = make_doubt (finder, g_steal_pointer (&a), found);
}

static int
compare_doubts (gconstpointer a, gconstpointer b, gpointer threshold)
{
  return PLAIT_COMPARE (
      measure_certainty (((const PlaitDoubt *) a)->best.similarity, *(int *) threshold),
      measure_certainty (((const PlaitDoubt *) b)->best.similarity, *(int *) threshold));
}

void
plait_review_pairs (const PlaitDryRun *dry_run,
                    PlaitExplanation *explanation,
                    GCancellable *cancellable)
{
  const PlaitFinder *finder = plait_dry_run_get_finder (dry_run);
  DoubtList lists[2] = { 0 };

  explanation->threshold = finder->threshold;
  explanation->threshold_is_chosen = finder->plan->threshold == PLAIT_NO_THRESHOLD;
  for (guint64 row = 0; row < explanation->forecast.sides[PLAIT_A].rows; row++)
    {
      PlaitSimilarRows found = plait_similar_finder_list (finder, row);

      if (row % ROWS_BETWEEN_CHECKS == 0 && g_cancellable_is_cancelled (cancellable))
        break;
      if (found.is_accepted || found.count == 0)
        continue;

      explanation->similarities[found.rows[0].similarity]++;
      if (is_doubtful (found.rows[0].similarity, finder->threshold))
        consider (&lists[(int) found.rows[0].similarity >= finder->threshold], finder, row, &found);
    }

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    g_array_append_vals (explanation->doubtful, lists[i].doubts, lists[i].count);
  g_array_sort_with_data (explanation->doubtful, compare_doubts, &explanation->threshold);
}
