/* The rows of B whose text is most similar to A's, if it is similar enough. */
#include "engine/nodes/common/similar/words.h"
#include "engine/nodes/merge/join/index/index-search.h"
#include "engine/nodes/merge/join/index/similar-private.h"
#include "engine/nodes/merge/join/join-report.h"

#define TEXTS_PER_JOB 512

/* A search takes about as long as reading this much does. */
#define BYTES_PER_TEXT 1024

/* A score loses this share of how much more its text is like some other text of A. */
#define CLAIM_PENALTY 0.75f

#define ACCEPTED_SCORE (2 * PLAIT_EQUAL_SCORE)

/* Scores this close differ only by the order in which their weights were added. */
#define TIE 1e-5f

typedef struct
{
  PlaitIndexFinder *finder;
  guint32 first;
  guint count;
  guint n_rated;
  guint n_collected;
  guint64 n_tests; /* Of the condition, since it was last collected. */
  PlaitRating ratings[TEXTS_PER_JOB];
  PlaitEvidence evidence[TEXTS_PER_JOB];
} Study;

typedef struct
{
  PlaitRater *rater;
  GArray *choices;
} Tools;

static gboolean
encode_text (gpointer words,
             const PlaitSidePlan *side,
             PlaitSpan row,
             GString *partition,
             GString *value)
{
  plait_words_append_row (words, side->compared[0].paths, row, value);
  return value->len > 0;
}

static PlaitSpanList *
make_keys (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows, guint64 first)
{
  g_autoptr (PlaitWords) words = plait_words_new (plan->synonyms);

  return plait_index_make_keys (plan, side, rows, encode_text, words);
}

static char *
explain_unmatched (const PlaitJoinPlan *plan, guint side, PlaitSpan row)
{
  return plait_index_explain_unmatched (plan, side, row,
                                        side == PLAIT_A
                                            ? _ ("No row of B is similar enough to %s.")
                                            : _ ("No row of A chose %s as its most similar text."));
}

static gboolean
takes_a (const PlaitJoinPlan *plan)
{
  return TRUE;
}

static gboolean
add (PlaitIndexFinder *finder, guint side, guint32 number, const PlaitEntry *key, GError **error)
{
  guint32 variant = side == PLAIT_A && finder->base.plan->where != NULL ? number
                                                                        : (guint32) key->number;

  return plait_text_index_add_text (finder->sides[side].values, key->key, key->value, variant,
                                    number, finder->scratch[0], error);
}

static gboolean
build (PlaitIndexFinder *finder, GError **error)
{
  PlaitSimilar *similar = finder->state;
  const PlaitValueIndex *a = finder->sides[PLAIT_A].values;
  const PlaitValueIndex *b = finder->sides[PLAIT_B].values;

  finder->groups = &b->items;
  similar->index = plait_text_index_new (finder->pager, b, a);
  similar->ranks_of_a = plait_value_index_rank_items (a, finder->sides[PLAIT_A].rows.count);
  similar->ratings = plait_paged_array_new (finder->pager, a->values.count * sizeof (PlaitRating),
                                            TRUE);
  similar->best_likenesses = plait_paged_array_new (finder->pager, b->values.count * sizeof (float),
                                                    FALSE);
  return TRUE;
}

static void
clear (PlaitIndexFinder *finder)
{
  g_clear_pointer (&((PlaitSimilar *) finder->state)->index, plait_text_index_free);
}

static gboolean
study_work (gpointer job, PlaitOutput *output)
{
  Study *study = job;
  g_autoptr (PlaitRater) rater = plait_rater_new (study->finder,
                                                  ((PlaitSimilar *) study->finder->state)->index);
  g_auto (PlaitPairTester) tester = plait_pair_tester_make (study->finder);

  for (guint i = study->n_rated;
       i < study->count && !plait_pager_has_stopped (study->finder->pager); i++)
    {
      plait_rater_turn_to (rater, study->first + i);
      if (!plait_rater_rate (rater, &tester, plait_output_is_in_turn (output), &study->ratings[i],
                             &study->evidence[i]))
        return TRUE;
      study->n_rated++;
      study->n_tests = tester.n_tests;
    }

  return FALSE;
}

static float
get_best_likeness (const PlaitSimilar *similar, guint32 rank)
{
  float likeness;

  plait_paged_array_read (similar->best_likenesses, rank, &likeness, sizeof likeness);
  return likeness;
}

static gboolean
study_collect (gpointer job, PlaitOutput *output, GError **error)
{
  Study *study = job;
  PlaitSimilar *similar = study->finder->state;

  similar->n_tests += study->n_tests;
  study->n_tests = 0;
  for (; study->n_collected < study->n_rated; study->n_collected++)
    {
      const PlaitRating *rating = &study->ratings[study->n_collected];
      const PlaitEvidence *evidence = &study->evidence[study->n_collected];

      plait_paged_array_write (similar->ratings, study->first + study->n_collected, rating,
                               sizeof *rating);
      if (evidence->counts)
        plait_score_counts_add (&similar->counts, evidence->score, evidence->decoy);
      for (const PlaitRatedText *text = rating->texts; text < rating->texts + rating->count; text++)
        if (text->likeness > get_best_likeness (similar, text->rank))
          plait_paged_array_write (similar->best_likenesses, text->rank, &text->likeness,
                                   sizeof text->likeness);
    }

  return plait_pager_check (study->finder->pager, error);
}

static PlaitStep
study (PlaitIndexFinder *finder)
{
  static const PlaitJobType study_type = { study_work, study_collect, g_free, FALSE };
  PlaitSimilar *similar = finder->state;
  guint64 n_left = finder->sides[PLAIT_A].values->values.count - similar->n_submitted;
  int given = finder->base.plan->threshold;

  if (n_left == 0)
    {
      if (plait_stage_has_jobs (finder->base.stage))
        return PLAIT_STEP_WAIT;

      plait_finder_weigh_tests (&finder->base, finder->sides[PLAIT_A].rows.count, similar->n_tests);
      finder->base.threshold = given != PLAIT_NO_THRESHOLD
                                   ? given
                                   : (int) plait_score_counts_choose_threshold (&similar->counts);
      return PLAIT_STEP_DONE;
    }

  Study *job = g_new0 (Study, 1);

  job->finder = finder;
  job->first = similar->n_submitted;
  job->count = (guint) MIN (n_left, TEXTS_PER_JOB);
  similar->n_submitted += job->count;
  plait_stage_submit (finder->base.stage, &study_type, job, (gsize) job->count * BYTES_PER_TEXT);
  return PLAIT_STEP_AGAIN;
}

static int
compare_scores (const void *a, const void *b)
{
  const PlaitRatedText *one = a;
  const PlaitRatedText *other = b;
  int order = PLAIT_COMPARE (other->score, one->score);

  return order != 0 ? order : PLAIT_COMPARE (one->rank, other->rank);
}

/* However strong its rivals are, a text that shares something shows a third of its likeness. That
 * is below any threshold that would be chosen. */
static float
bound_score (float score, float likeness)
{
  return MAX (score, likeness / 3 * (likeness / 3));
}

PlaitRating
plait_similar_read_rating (const PlaitSimilar *similar, guint32 rank)
{
  PlaitRating rating;

  plait_paged_array_read (similar->ratings, rank, &rating, sizeof rating);
  for (PlaitRatedText *text = rating.texts; text < rating.texts + rating.count; text++)
    text->score = bound_score (
        text->score - CLAIM_PENALTY * (get_best_likeness (similar, text->rank) - text->likeness),
        text->likeness);
  qsort (rating.texts, rating.count, sizeof (PlaitRatedText), compare_scores);
  return rating;
}

static void
add_choice (GArray *choices, guint32 rank, guint similarity, float score)
{
  g_array_append_vals (choices, &(PlaitTextChoice){ { rank, similarity }, score }, 1);
}

static gboolean
is_chosen (const GArray *choices, guint32 rank)
{
  for (guint i = 0; i < choices->len; i++)
    if (g_array_index (choices, PlaitTextChoice, i).chosen.group == rank)
      return TRUE;
  return FALSE;
}

/* What the text would have scored, had it not been accepted. */
static float
score_accepted (PlaitRater *rater, const PlaitRating *rating, guint32 rank)
{
  for (guint i = 0; i < rating->count; i++)
    if (rating->texts[i].rank == rank)
      return rating->texts[i].score;

  plait_text_search_start (rater->search, rater->partition, rater->text);

  float likeness = plait_text_search_compare (rater->search, rank).value;

  return bound_score (likeness - (rating->count > 0 ? rating->texts[0].likeness / 2 : 0), likeness);
}

static void
choose_accepted (PlaitRater *rater,
                 const PlaitRating *rating,
                 const PlaitDecision *decision,
                 GArray *choices)
{
  if (!decision->is_match)
    return;

  plait_text_search_list_equal (rater->search, rater->partition, decision->normal_b, rater->equal);
  for (guint i = 0; i < rater->equal->len; i++)
    {
      guint32 rank = g_array_index (rater->equal, guint32, i);

      if (!is_chosen (choices, rank) && !plait_rater_is_rejected (rater, rank))
        add_choice (choices, rank,
                    plait_rated_score_to_similarity (score_accepted (rater, rating, rank)),
                    ACCEPTED_SCORE);
    }
}

/* There may be more of them than a rating holds. */
static void
choose_equal (PlaitRater *rater, GArray *choices)
{
  plait_text_search_list_equal (rater->search, rater->partition, rater->text, rater->equal);
  for (guint i = 0; i < rater->equal->len; i++)
    if (!plait_rater_is_rejected (rater, g_array_index (rater->equal, guint32, i)))
      add_choice (choices, g_array_index (rater->equal, guint32, i), 100, PLAIT_EQUAL_SCORE);
}

guint32
plait_similar_choose (PlaitRater *rater, guint32 rank, gboolean only_best, GArray *choices)
{
  PlaitRating rating = plait_similar_read_rating (rater->finder->state, rank);
  gboolean has_equal = rating.count > 0 && rating.texts[0].score >= PLAIT_EQUAL_SCORE;

  g_array_set_size (choices, 0);
  if (rating.is_accepted || has_equal)
    plait_rater_turn_to (rater, rank);

  if (rating.is_accepted)
    {
      for (guint i = 0; i < rater->decisions->len; i++)
        choose_accepted (rater, &rating, rater->decisions->pdata[i], choices);
      return 0;
    }

  if (has_equal)
    choose_equal (rater, choices);
  for (const PlaitRatedText *text = rating.texts; text < rating.texts + rating.count; text++)
    if (text->score < PLAIT_EQUAL_SCORE &&
        (int) plait_rated_score_to_similarity (text->score) >= rater->finder->base.threshold &&
        (!only_best || text->score >= rating.texts[0].score - TIE))
      add_choice (choices, text->rank, plait_rated_score_to_similarity (text->score), text->score);
  return rating.failed_b;
}

static gpointer
make_tools (const PlaitIndexFinder *finder)
{
  Tools tools = { plait_rater_new (finder, ((PlaitSimilar *) finder->state)->index),
                  g_array_new (FALSE, FALSE, sizeof (PlaitTextChoice)) };

  return g_memdup2 (&tools, sizeof tools);
}

static void
free_tools (gpointer data)
{
  Tools *tools = data;

  plait_rater_free (tools->rater);
  g_array_unref (tools->choices);
  g_free (tools);
}

static void
choose (PlaitIndexSearch *search, const PlaitEntry *key)
{
  const PlaitSimilar *similar = search->finder->state;
  Tools *tools = search->tools;
  guint32 rank =
      plait_paged_array_get (similar->ranks_of_a, search->base.first + search->base.row) - 1;
  guint32 failed_b = plait_similar_choose (tools->rater, rank, TRUE, tools->choices);

  /* Testing the pair again gives its failure. */
  if (failed_b != 0)
    plait_pair_tester_test (&search->tester, failed_b - 1);
  for (guint i = 0; i < tools->choices->len; i++)
    plait_index_search_add_group (search,
                                  g_array_index (tools->choices, PlaitTextChoice, i).chosen);
}

static void
measure (PlaitIndexSearch *search, guint similarity, GString *out)
{
  plait_similarity_append (out, similarity);
}

static const PlaitIndexType similar_index = {
  .state_size = sizeof (PlaitSimilar),
  .clear = clear,
  .takes_a = takes_a,
  .add = add,
  .build = build,
  .study = study,
  .pair_off = plait_similar_pair_off,
  .make_tools = make_tools,
  .free_tools = free_tools,
  .choose = choose,
  .measure = measure,
};

const PlaitMatcher plait_similar_matcher = {
  .is_keyed = TRUE,
  .unmatched_reason = PLAIT_REASON_NO_MATCH,
  .index = &similar_index,
  .compared = { { "similar_a" }, { "similar_b" } },
  .measure = "score_field",
  .make_keys = make_keys,
  .explain_unmatched = explain_unmatched,
};
