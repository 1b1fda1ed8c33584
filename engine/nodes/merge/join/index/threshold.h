/* Chooses the threshold of a similar join from its scores.
 *
 * A row's second-best text is seldom its partner, so the score of that decoy shows how a row
 * without a partner scores. The threshold is one at which such rows would make few of the
 * matches. */
#pragma once

#include <glib.h>
#include <math.h>

#define PLAIT_SCORE_BINS 200

/* It starts as zeros. */
typedef struct
{
  guint64 scores[PLAIT_SCORE_BINS];
  guint64 decoys[PLAIT_SCORE_BINS];
} PlaitScoreCounts;

void plait_score_counts_add (PlaitScoreCounts *counts, float score, float decoy);

/* A similarity, in hundredths. */
guint plait_score_counts_choose_threshold (const PlaitScoreCounts *counts);

/* In hundredths, and short of 1, which is for equal texts. The root spreads the scores of true
 * pairs over the upper half, where people look for them. */
static inline guint
plait_score_to_similarity (float score)
{
  return (guint) MIN (lroundf (100 * sqrtf (MAX (score, 0))), 99);
}
