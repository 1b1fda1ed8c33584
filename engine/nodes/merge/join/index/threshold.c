#include "engine/nodes/merge/join/index/threshold.h"

#define LOWEST 50
#define CAUTIOUS 71 /* Where the scores show nothing. */
#define HIGHEST 80

/* What share of the matches decoys may come to. It is no rate of errors. */
#define TOLERANCE 0.06

/* So many bad rows are imagined beside the real ones, so that a short list proves nothing. */
#define IMAGINED 3

/* Matches are given up if one in this many is a decoy's. Going past the cautious threshold takes a
 * margin of so many standard deviations.
 */
#define COST_OF_WRONG 3
#define DEVIATIONS 2

/* A score counts in part within this of a threshold, so that one row cannot swing the choice. */
#define BLUR 0.08

static guint
find_bin (float score)
{
  return (guint) CLAMP (score * PLAIT_SCORE_BINS, 0, PLAIT_SCORE_BINS - 1);
}

void
plait_score_counts_add (PlaitScoreCounts *counts, float score, float decoy)
{
  counts->scores[find_bin (score)]++;
  counts->decoys[find_bin (decoy)]++;
}

static double
count_above (const guint64 *bins, guint threshold)
{
  double least = pow ((threshold - 0.5) / 100, 2);
  double count = 0;

  for (guint bin = 0; bin < PLAIT_SCORE_BINS; bin++)
    count += (double) bins[bin] *
             CLAMP (0.5 + ((bin + 0.5) / PLAIT_SCORE_BINS - least) / (2 * BLUR), 0, 1);
  return count;
}

/* Half of the rows that lack a partner score no more than the median decoy, and hardly any others.
 */
static double
estimate_share_without_partner (const PlaitScoreCounts *counts)
{
  guint64 n_rows = 0;
  guint64 n_decoys = 0;
  guint64 n_low = 0;

  for (guint bin = 0; bin < PLAIT_SCORE_BINS; bin++)
    n_rows += counts->scores[bin];
  for (guint bin = 0; 2 * n_decoys < n_rows; bin++)
    {
      n_decoys += counts->decoys[bin];
      n_low += counts->scores[bin];
    }

  return MIN (2 * (double) (n_low + IMAGINED) / (double) (n_rows + IMAGINED), 1);
}

/* The lowest at which decoys come to a small share of the matches. */
static guint
find_tolerable (const PlaitScoreCounts *counts, double share)
{
  guint threshold = LOWEST;

  while (threshold < CAUTIOUS && share * (count_above (counts->decoys, threshold) + IMAGINED) >
                                     TOLERANCE * count_above (counts->scores, threshold))
    threshold++;
  return threshold;
}

/* Where the true pairs all score well, a higher one loses little but wrong ones. */
static guint
raise_past_decoys (const PlaitScoreCounts *counts, double share, guint lowest)
{
  guint best = lowest;
  double best_gain = 0;

  for (guint threshold = lowest + 1; threshold <= HIGHEST; threshold++)
    {
      double wrong =
          share * (count_above (counts->decoys, lowest) - count_above (counts->decoys, threshold));
      double lost = count_above (counts->scores, lowest) - count_above (counts->scores, threshold);
      double margin = threshold > CAUTIOUS ? DEVIATIONS * sqrt (lost + IMAGINED) : 0;
      double gain = COST_OF_WRONG * wrong - lost - margin;

      best = gain > best_gain ? threshold : best;
      best_gain = MAX (gain, best_gain);
    }

  return best;
}

guint
plait_score_counts_choose_threshold (const PlaitScoreCounts *counts)
{
  double share = estimate_share_without_partner (counts);

  return raise_past_decoys (counts, share, find_tolerable (counts, share));
}
