/* Finds the texts of an index that are most like a given one. Each thread needs its own. */
#pragma once

#include "engine/nodes/common/similar/alignment.h"
#include "engine/nodes/common/similar/text-index.h"

/* How many texts are compared in full at a time. */
#define PLAIT_TEXTS_PER_TAKE 16

/* What a cosine loses where the texts' numbers differ, as those of two branches or models do. */
#define PLAIT_NUMBERS_PENALTY 0.15f

typedef struct
{
  guint32 rank;
  float cosine;
  float value; /* That, or more or less by how their words pair off. */
  PlaitAlignment words;
  gboolean numbers_differ; /* Each has a number that the other lacks. */
} PlaitLikeness;

typedef struct _PlaitTextSearch PlaitTextSearch;

/* @index must outlive it. */
PlaitTextSearch *plait_text_search_new (const PlaitTextIndex *index);
void plait_text_search_free (PlaitTextSearch *search);

/* The next three are about this normal @text, which is copied, and the texts of @partition. */
void
plait_text_search_start (PlaitTextSearch *search, PlaitValuePartition partition, PlaitSpan text);

/* Fills @found with the likeliest texts that it has not given yet, the most similar first, and
 * returns how many. A later call seldom gives a more similar one. */
guint plait_text_search_take (PlaitTextSearch *search, PlaitLikeness *found);

PlaitLikeness plait_text_search_compare (PlaitTextSearch *search, guint32 rank);

/* Sets @ranks to the guint32 ranks, in order, of the texts of @partition that equal @text. */
void plait_text_search_list_equal (PlaitTextSearch *search,
                                   PlaitValuePartition partition,
                                   PlaitSpan text,
                                   GArray *ranks);

/* Compares two texts of the index. Calls in a row with the same @rank are quicker. */
PlaitLikeness
plait_text_search_compare_ranks (PlaitTextSearch *search, guint32 rank, guint32 other);

/* Orders PlaitLikenesses, the most similar first and then by rank. */
int plait_likeness_compare (gconstpointer a, gconstpointer b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTextSearch, plait_text_search_free)
