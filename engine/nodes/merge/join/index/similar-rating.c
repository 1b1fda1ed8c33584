#include "engine/nodes/merge/join/index/similar-rating.h"

#include "engine/store/paged-rows.h"

/* How many texts are looked through for a rival. */
#define MAX_CANDIDATES 6

#define NEAR_DUPLICATE 0.8f

/* The share of its rival's likeness that a text loses. One whose words all pair off has less to
 * fear from a rival whose words do not. */
#define RIVALRY 0.5f
#define RIVALRY_WHEN_PAIRED 0.25f

enum
{
  TEXT_OF_A,
  ROW_OF_A,
  KEY,
  OTHER,
};

typedef struct
{
  PlaitLikeness texts[MAX_CANDIDATES + PLAIT_TEXTS_PER_TAKE];
  guint count;
  guint n_equal; /* They come first. */
} Candidates;

PlaitRater *
plait_rater_new (const PlaitIndexFinder *finder, const PlaitTextIndex *index)
{
  PlaitRater *rater = g_new0 (PlaitRater, 1);

  rater->finder = finder;
  rater->search = plait_text_search_new (index);
  rater->equal = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < G_N_ELEMENTS (rater->scratch); i++)
    rater->scratch[i] = g_string_new (NULL);
  return rater;
}

void
plait_rater_free (PlaitRater *rater)
{
  plait_text_search_free (rater->search);
  g_array_unref (rater->equal);
  g_clear_pointer (&rater->decisions, g_ptr_array_unref);
  for (guint i = 0; i < G_N_ELEMENTS (rater->scratch); i++)
    g_string_free (rater->scratch[i], TRUE);
  g_free (rater);
}

void
plait_rater_turn_to (PlaitRater *rater, guint32 rank)
{
  const PlaitIndexedSide *sides = rater->finder->sides;
  const PlaitValueIndex *a = sides[PLAIT_A].values;

  if (rank < rater->own_partition.first || rank >= rater->own_partition.end)
    {
      rater->own_partition = plait_value_index_find_rank (a, rank);
      rater->partition = plait_value_index_find (
          sides[PLAIT_B].values,
          plait_paged_lists_get (&a->keys, rater->own_partition.number, rater->scratch[KEY]),
          rater->scratch[OTHER]);
    }

  rater->text = plait_paged_lists_get (&a->values, rank, rater->scratch[TEXT_OF_A]);
  rater->number = plait_value_index_get_first_item (a, rank);
  g_clear_pointer (&rater->decisions, g_ptr_array_unref);
  rater->decisions = plait_decisions_find (rater->finder->base.plan->decisions, rater->text);
  if (rater->decisions != NULL)
    rater->row = plait_paged_rows_get (&sides[PLAIT_A].rows, rater->number,
                                       rater->scratch[ROW_OF_A]);
}

static PlaitSpan
get_text_of_b (PlaitRater *rater, guint32 rank)
{
  return plait_paged_lists_get (&rater->finder->sides[PLAIT_B].values->values, rank,
                                rater->scratch[OTHER]);
}

gboolean
plait_rater_is_rejected (PlaitRater *rater, guint32 rank)
{
  return rater->decisions != NULL &&
         plait_index_finder_is_rejected (rater->finder, rater->decisions, rater->row,
                                         get_text_of_b (rater, rank), rank);
}

static gboolean
is_equal (const PlaitRater *rater, guint32 rank)
{
  for (guint i = 0; i < rater->equal->len; i++)
    if (g_array_index (rater->equal, guint32, i) == rank)
      return TRUE;
  return FALSE;
}

static gboolean
may_match (PlaitRater *rater, PlaitPairTester *tester, gboolean is_decided, guint32 rank)
{
  return !(is_decided && plait_rater_is_rejected (rater, rank)) &&
         plait_pair_tester_test_group (tester, rank);
}

/* The best texts that meet the condition, and that are not rejected if @is_decided. */
static void
gather (PlaitRater *rater, PlaitPairTester *tester, gboolean is_decided, Candidates *found)
{
  PlaitLikeness taken[PLAIT_TEXTS_PER_TAKE];
  guint n_taken;

  found->count = 0;
  plait_text_search_list_equal (rater->search, rater->partition, rater->text, rater->equal);
  for (guint i = 0; i < rater->equal->len && found->count < PLAIT_MAX_RATED; i++)
    if (may_match (rater, tester, is_decided, g_array_index (rater->equal, guint32, i)))
      found->texts[found->count++] = (PlaitLikeness){ g_array_index (rater->equal, guint32, i),
                                                      .value = 1 };

  /* Only a row that may lose an equal text to another needs a second choice. */
  found->n_equal = found->count;
  if (found->n_equal > 0 && rater->finder->base.plan->partners != PLAIT_PARTNERS_ONCE)
    return;

  plait_text_search_start (rater->search, rater->partition, rater->text);
  do
    {
      guint enough = found->count + MAX_CANDIDATES;

      n_taken = plait_text_search_take (rater->search, taken);
      for (guint i = 0; i < n_taken && found->count < enough; i++)
        if (taken[i].value > 0 && !is_equal (rater, taken[i].rank) &&
            may_match (rater, tester, is_decided, taken[i].rank))
          found->texts[found->count++] = taken[i];
    }
  while (n_taken > 0 && found->count < PLAIT_MAX_RATED && tester->failure == NULL);

  qsort (found->texts + found->n_equal, found->count - found->n_equal, sizeof (PlaitLikeness),
         plait_likeness_compare);
  found->count = MIN (found->count, MAX_CANDIDATES);
}

/* The place of the first text after @place that is no near-duplicate of it, or else the count. */
static guint
find_rival (PlaitRater *rater, const Candidates *found, guint place)
{
  guint rival = place + 1;

  for (; rival < MIN (found->count, MAX_CANDIDATES - 1); rival++)
    {
      PlaitLikeness likeness = plait_text_search_compare_ranks (
          rater->search, found->texts[place].rank, found->texts[rival].rank);

      if (likeness.cosine < NEAR_DUPLICATE || likeness.numbers_differ)
        break;
    }

  return rival;
}

static float
score (const Candidates *found, guint place, guint rival)
{
  const PlaitLikeness *text = &found->texts[place];
  float share = rival < found->count && text->words.likeness > 0 &&
                        found->texts[rival].words.likeness == 0
                    ? RIVALRY_WHEN_PAIRED
                    : RIVALRY;

  return text->value - (rival < found->count ? share * found->texts[rival].value : 0) -
         (text->numbers_differ ? PLAIT_NUMBERS_PENALTY : 0);
}

static void
rate (PlaitRater *rater, const Candidates *found, PlaitRating *rating)
{
  guint rival = found->count > found->n_equal ? find_rival (rater, found, 0) : 0;

  rating->count = (guint8) MIN (found->count, PLAIT_MAX_RATED);
  for (guint i = 0; i < rating->count; i++)
    rating->texts[i] = (PlaitRatedText){ found->texts[i].rank, found->texts[i].value,
                                         i < found->n_equal
                                             ? PLAIT_EQUAL_SCORE
                                             : score (found, i, i < rival ? rival : 0) };
}

/* An equal text says nothing of those that differ, and a lone one has no decoy. */
static PlaitEvidence
weigh_evidence (PlaitRater *rater, const Candidates *found, const PlaitRating *rating)
{
  if (found->n_equal > 0 || found->count < 2)
    return (PlaitEvidence){ .counts = found->count == 0 };
  return (PlaitEvidence){ TRUE, rating->texts[0].score,
                          score (found, 1, find_rival (rater, found, 1)) };
}

gboolean
plait_rater_rate (PlaitRater *rater,
                  PlaitPairTester *tester,
                  gboolean is_in_turn,
                  PlaitRating *rating,
                  PlaitEvidence *evidence)
{
  Candidates found;

  *rating = (PlaitRating){ .is_accepted = plait_decisions_find_acceptance (rater->decisions) !=
                                          NULL };
  if (rater->finder->base.plan->where != NULL)
    plait_pair_tester_start_stored (tester, rater->number, is_in_turn);

  /* The evidence leaves decisions out, so that making one never moves the threshold. */
  gather (rater, tester, FALSE, &found);
  rate (rater, &found, rating);
  *evidence = weigh_evidence (rater, &found, rating);
  if (rater->decisions != NULL && !rating->is_accepted)
    {
      gather (rater, tester, TRUE, &found);
      rate (rater, &found, rating);
    }

  if (tester->failure != NULL)
    {
      *rating = (PlaitRating){ .failed_b = tester->failed_b + 1,
                               .is_accepted = rating->is_accepted };
      evidence->counts = FALSE;
    }
  return !plait_error_puts_off (tester->failure);
}
