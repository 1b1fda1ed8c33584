#include "engine/nodes/common/similar/text-index.h"

#include <math.h>

#include "engine/nodes/common/similar/words.h"

#define MIN_COUNT_BITS 16
#define MAX_COUNT_BITS 20
#define MAX_BUCKET_BITS 28

/* Among more texts than this, most grams of the usual width are too common to search by. */
#define MANY_TEXTS 20000

/* A small job can afford to read more for each text: this many postings in all. */
#define POSTINGS_TO_SHARE 40000000
#define MIN_POSTINGS 2000

#define RANKS_BETWEEN_CHECKS 1024

typedef struct
{
  PlaitTextIndex *index;
  PlaitPager *pager;
  PlaitWords *words;
  PlaitGramSet grams;
  GString *text;
  GString *vector;
  guint32 partition;
} Builder;

typedef void (*TextFunc) (Builder *builder, guint32 rank, PlaitSpan text);

gboolean
plait_text_index_add_text (PlaitValueIndex *texts,
                           PlaitSpan key,
                           PlaitSpan text,
                           guint32 variant,
                           guint32 item,
                           GString *scratch,
                           GError **error)
{
  variant = g_htonl (variant);
  plait_append (g_string_truncate (scratch, 0), text);
  plait_append (g_string_append_c (scratch, '\0'),
                (PlaitSpan){ (const char *) &variant, sizeof variant });
  return plait_value_index_add (texts, key, plait_span_of_string (scratch), text, item, error);
}

static void
for_each_text (Builder *builder, const PlaitValueIndex *texts, TextFunc func)
{
  for (builder->partition = 0; builder->partition < texts->keys.count; builder->partition++)
    {
      PlaitValuePartition partition = plait_value_index_get_partition (texts, builder->partition);

      for (guint32 rank = partition.first; rank < partition.end; rank++)
        {
          if (rank % RANKS_BETWEEN_CHECKS == 0 && plait_pager_has_stopped (builder->pager))
            return;
          func (builder, rank, plait_paged_lists_get (&texts->values, rank, builder->text));
        }
    }
}

float
plait_text_index_weigh_count (const PlaitTextIndex *index, guint64 count)
{
  float weight = logf (1 + (float) index->n_texts / (float) MAX (count, 1));

  return weight * weight;
}

static void
count_grams (Builder *builder, PlaitSpan text)
{
  PlaitTextIndex *index = builder->index;

  plait_gram_set_cut (&builder->grams, text);
  for (guint i = 0; i < builder->grams.count; i++)
    index->counts[builder->grams.grams[i].hash >> (32 - index->count_bits)]++;
  index->n_texts++;
}

/* A text may have several ranks in a row, and counts once. */
static void
count_other_text (Builder *builder, guint32 rank, PlaitSpan text)
{
  if (plait_span_equal (text, plait_span_of_string (builder->vector)))
    return;

  count_grams (builder, text);
  plait_append (g_string_truncate (builder->vector, 0), text);
}

/* Its scale is filled in once all the grams are counted. */
static void
add_vector (Builder *builder, guint32 rank, PlaitSpan text)
{
  count_grams (builder, text);
  plait_gram_set_add_numbers (&builder->grams, text);

  GString *vector = g_string_set_size (builder->vector,
                                       (1 + (gsize) builder->grams.count) * sizeof (guint32));
  guint32 *items = (gpointer) vector->str;

  items[0] = 0;
  for (guint i = 0; i < builder->grams.count; i++)
    items[1 + i] = builder->grams.grams[i].hash;
  plait_paged_lists_add (&builder->index->vectors, plait_span_of_string (vector));
}

static float
set_scale (Builder *builder, guint32 rank)
{
  PlaitPagedLists *vectors = &builder->index->vectors;
  PlaitSpan vector = plait_paged_lists_get (vectors, rank, builder->vector);
  const guint32 *items = (gconstpointer) vector.data;
  float squares = 0;

  for (gsize i = 1; i < vector.len / sizeof (guint32); i++)
    squares += plait_text_index_weigh (builder->index, items[i]);

  float scale = squares > 0 ? 1 / sqrtf (squares) : 0;

  plait_paged_array_write (vectors->bytes,
                           plait_paged_lists_find (vectors, rank, sizeof scale).start, &scale,
                           sizeof scale);
  return scale;
}

static inline void
file (Builder *builder, PlaitPagedLists *buckets, guint32 hash, gconstpointer item, gsize size)
{
  plait_paged_lists_file (
      buckets, plait_text_index_choose_bucket (buckets, builder->partition, hash), item, size);
}

static void
file_text (Builder *builder, guint32 rank, PlaitSpan text)
{
  PlaitTextIndex *index = builder->index;
  PlaitPosting posting = { rank, index->postings.bytes != NULL ? set_scale (builder, rank) : 0 };

  index->cut_for_postings (&builder->grams, text);
  for (guint i = 0; i < builder->grams.count; i++)
    file (builder, &index->postings, builder->grams.grams[i].hash, &posting, sizeof posting);

  for (guint form = 0; form < plait_words_count_forms (text); form++)
    file (builder, &index->forms,
          plait_gram_hash_text (plait_words_get_form (builder->words, text, form)), &rank,
          sizeof rank);
}

static PlaitPagedLists
plan_buckets (PlaitPager *pager, guint64 at_least)
{
  return plait_paged_lists_plan (pager,
                                 (guint64) 1 << MIN (g_bit_storage (at_least), MAX_BUCKET_BITS));
}

static void
file_texts (Builder *builder)
{
  PlaitTextIndex *index = builder->index;
  guint64 n_grams = index->texts->values.bytes->size;

  /* The more texts, the more of their grams are the same ones. */
  index->postings = plan_buckets (builder->pager, MAX (n_grams / 8, MIN (4 * n_grams, 1 << 18)));
  index->forms = plan_buckets (builder->pager, index->texts->values.count);
  for_each_text (builder, index->texts, file_text);

  plait_paged_lists_lay_out (&index->postings);
  plait_paged_lists_lay_out (&index->forms);
  for_each_text (builder, index->texts, file_text);
}

PlaitTextIndex *
plait_text_index_new (PlaitPager *pager,
                      const PlaitValueIndex *texts,
                      const PlaitValueIndex *others)
{
  PlaitTextIndex *index = g_new (PlaitTextIndex, 1);
  guint64 n_searches = (others != NULL ? others : texts)->values.count;
  g_autoptr (PlaitWords) words = plait_words_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) vector = g_string_new (NULL);
  Builder builder = { index, pager, words, .text = text, .vector = vector };

  *index = (PlaitTextIndex){
    .texts = texts,
    .count_bits = CLAMP (g_bit_storage (64 * texts->values.bytes->size), MIN_COUNT_BITS,
                         MAX_COUNT_BITS),
    .claim.budget = plait_pager_get_workspace (pager)->budget,
    .vectors = plait_paged_lists_make (pager, FALSE),
    .cut_for_postings = texts->values.count > MANY_TEXTS ? plait_gram_set_cut_rare
                                                         : plait_gram_set_cut,
    .max_postings = MAX (POSTINGS_TO_SHARE / MAX (n_searches, 1), MIN_POSTINGS),
  };
  if (others != NULL && others->values.bytes->size > texts->values.bytes->size)
    index->count_bits = MAX_COUNT_BITS;
  index->counts = g_new0 (guint32, (gsize) 1 << index->count_bits);
  plait_claim_set (&index->claim, sizeof (guint32) << index->count_bits);

  if (others != NULL)
    for_each_text (&builder, others, count_other_text);
  for_each_text (&builder, texts, add_vector);
  file_texts (&builder);

  plait_gram_set_clear (&builder.grams);
  return index;
}

void
plait_text_index_free (PlaitTextIndex *index)
{
  plait_claim_set (&index->claim, 0);
  g_free (index->counts);
  g_free (index);
}
