/* Pairs off the words of two normal texts (words.h).
 *
 * Grams say how much two texts share, but not how they differ. A word that is misspelt, shortened
 * or run together with the next is still that word. But where each text has a word that the other
 * lacks, as Leeds and Bath or 200mg and 400mg, they are likely to name two things. */
#pragma once

#include "engine/base/span.h"

typedef struct
{
  float likeness;        /* 0, unless every word has its counterpart and little has changed. */
  float conflict;        /* The share of words without one, in the text where that is less. */
  guint n_unpaired;      /* Their number, in the text where that is more. */
  gboolean codes_differ; /* In both, one of them picks one of a series: 200mg, B, III, XL. */
} PlaitAlignment;

/* All zeros if either text is very long, or they differ in a script that has no spaces. */
PlaitAlignment plait_align_words (PlaitSpan text, PlaitSpan other);
