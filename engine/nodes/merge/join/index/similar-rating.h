/* Rates the texts of B that are most like one of A. Each thread needs a rater of its own.
 *
 * A text's score is its likeness, less a part of that of its best rival, and less a little if their
 * numbers differ. A near-duplicate of the text is no rival, or else B's own repeats would hide a
 * match. */
#pragma once

#include "engine/nodes/common/similar/text-search.h"
#include "engine/nodes/merge/join/index/pair-tester.h"

#define PLAIT_MAX_RATED 3

/* The score of an equal text, which is above any other. */
#define PLAIT_EQUAL_SCORE 2.0f

typedef struct
{
  guint32 rank;
  float likeness;
  float score;
} PlaitRatedText;

typedef struct
{
  PlaitRatedText texts[PLAIT_MAX_RATED]; /* By their likeness, the greatest first. */
  guint32 failed_b; /* 0, or one more than a row with which the condition cannot be evaluated. */
  guint8 count;
  guint8 is_accepted; /* A person has chosen its partners. */
} PlaitRating;

/* What a text of A says of how rows score. */
typedef struct
{
  gboolean counts;
  float score;
  float decoy;
} PlaitEvidence;

typedef struct
{
  const PlaitIndexFinder *finder;
  PlaitTextSearch *search;
  GArray *equal; /* Of ranks. */

  /* Of the text of A that it has turned to. */
  PlaitSpan text;
  PlaitSpan row; /* The first that has it. */
  guint32 number;
  PlaitValuePartition partition; /* Of B. */
  GPtrArray *decisions;          /* NULL if there are none. */

  /*< private >*/
  GString *scratch[4];
  PlaitValuePartition own_partition;
} PlaitRater;

/* Both must outlive it. */
PlaitRater *plait_rater_new (const PlaitIndexFinder *finder, const PlaitTextIndex *index);
void plait_rater_free (PlaitRater *rater);

/* Turns to the text of A that has @rank. */
void plait_rater_turn_to (PlaitRater *rater, guint32 rank);

/* Whether the text of B that has @rank is rejected for it. */
gboolean plait_rater_is_rejected (PlaitRater *rater, guint32 rank);

/* Returns FALSE if the condition puts the text off. */
gboolean plait_rater_rate (PlaitRater *rater,
                           PlaitPairTester *tester,
                           gboolean is_in_turn,
                           PlaitRating *rating,
                           PlaitEvidence *evidence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitRater, plait_rater_free)
