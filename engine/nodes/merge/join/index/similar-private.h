/* The inside of the similar match. A group is the rows of B that have one normal text. Each
 * distinct text of A is rated once, unless a condition could tell its rows apart. */
#pragma once

#include "engine/nodes/merge/join/index/similar-rating.h"
#include "engine/nodes/merge/join/index/threshold.h"

typedef struct
{
  PlaitTextIndex *index;
  PlaitPagedArray *ranks_of_a;      /* For each row: one more than the rank of its text, or 0. */
  PlaitPagedArray *ratings;         /* For each text of A. */
  PlaitPagedArray *best_likenesses; /* For each text of B: with any text of A that rated it. */
  PlaitScoreCounts counts;
  guint64 n_tests;     /* Of the condition. */
  guint32 n_submitted; /* Texts of A. */
} PlaitSimilar;

typedef struct
{
  PlaitChosenGroup chosen;
  float score; /* An accepted text has the highest. */
} PlaitTextChoice;

static inline guint
plait_rated_score_to_similarity (float score)
{
  return score >= PLAIT_EQUAL_SCORE ? 100 : plait_score_to_similarity (score);
}

/* The rating of the text of A that has @rank, with the final scores, and in their order. */
PlaitRating plait_similar_read_rating (const PlaitSimilar *similar, guint32 rank);

/* Sets @choices to the texts of B that are similar enough to the text of A that has @rank, the best
 * first; or only to the best ones. Returns what its rating has as @failed_b. */
guint32 plait_similar_choose (PlaitRater *rater, guint32 rank, gboolean only_best, GArray *choices);

/* similar-pairing.c */
gboolean plait_similar_pair_off (PlaitIndexFinder *finder, GError **error);
