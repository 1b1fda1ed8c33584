/* Makes the normal texts (words.h) of a value index searchable by their similarity.
 *
 * A text is a vector of its grams, each weighted by its rarity, and two are compared by their
 * cosine. Comparing every pair would take too long, so each gram has a list of the texts that have
 * it, and a search reads only the shortest lists. Any threads may read an index. */
#pragma once

#include "engine/nodes/common/similar/grams.h"
#include "engine/store/value-index.h"

typedef struct
{
  guint32 rank;
  float scale; /* One over the length of its vector. */
} PlaitPosting;

typedef struct
{
  const PlaitValueIndex *texts;

  /* The rest is for this folder alone. */
  guint64 n_texts; /* Its own and the others. */
  guint32 *counts; /* How many of those have a gram, by its first bits. */
  guint count_bits;
  PlaitClaim claim;

  PlaitPagedLists vectors;  /* For each rank: its scale, and the hashes of its grams and numbers. */
  PlaitPagedLists postings; /* Of PlaitPosting, for each bucket of grams. */
  PlaitPagedLists forms;    /* Of ranks, for each bucket of forms. */
  void (*cut_for_postings) (PlaitGramSet *set, PlaitSpan text);
  guint64 max_postings; /* How many postings a search may read, however short its text. */
} PlaitTextIndex;

/* Adds a normal @text to @texts. Texts that differ in their @variant get ranks of their own, in
 * a row. @scratch is overwritten. */
gboolean plait_text_index_add_text (PlaitValueIndex *texts,
                                    PlaitSpan key,
                                    PlaitSpan text,
                                    guint32 variant,
                                    guint32 item,
                                    GString *scratch,
                                    GError **error);

/* @others are the texts that will be searched for, which count towards rarity; NULL if these are
 * @texts themselves. Both must be finished, and @texts and @pager must outlive the result. It takes
 * a while, and is cut short if the pager stops. */
PlaitTextIndex *plait_text_index_new (PlaitPager *pager,
                                      const PlaitValueIndex *texts,
                                      const PlaitValueIndex *others);
void plait_text_index_free (PlaitTextIndex *index);

/* The square of the weight of a gram that @count texts have. */
float plait_text_index_weigh_count (const PlaitTextIndex *index, guint64 count);

static inline float
plait_text_index_weigh (const PlaitTextIndex *index, guint32 gram)
{
  return plait_gram_is_number (gram) ? 0
                                     : plait_text_index_weigh_count (
                                           index, index->counts[gram >> (32 - index->count_bits)]);
}

/* Which of @buckets a gram or a form falls in, among the texts of a @partition. */
static inline guint64
plait_text_index_choose_bucket (const PlaitPagedLists *buckets, guint32 partition, guint32 hash)
{
  return plait_gram_mix ((guint64) partition << 32 | hash) & (buckets->count - 1);
}
