#include "engine/nodes/common/similar/text-search.h"

#include <math.h>

#include "engine/nodes/common/similar/shortlist.h"
#include "engine/nodes/common/similar/words.h"

#define NO_RANK G_MAXUINT32

/* What share of their likeness two texts lose for their conflict (alignment.h). Texts that are the
 * same but for one word or code are siblings, and lose far more than those that differ all over. */
#define COST_OF_CONFLICT 0.15f
#define COST_OF_ONE_WORD 0.5f
#define COST_OF_ONE_CODE 3.0f
#define MAX_COST 0.9f

/* A text that others are compared with. */
typedef struct
{
  GString *text;
  PlaitGramSet grams;
  float scale;
  guint n_numbers;
} Subject;

struct _PlaitTextSearch
{
  const PlaitTextIndex *index;
  PlaitWords *words;
  GString *scratch;

  PlaitValuePartition partition;
  Subject sought;
  PlaitShortlist *shortlist;
  gboolean is_listed;

  guint32 held_rank;
  Subject held;
};

PlaitTextSearch *
plait_text_search_new (const PlaitTextIndex *index)
{
  PlaitTextSearch *search = g_new (PlaitTextSearch, 1);

  *search = (PlaitTextSearch){
    .index = index,
    .words = plait_words_new (NULL),
    .scratch = g_string_new (NULL),
    .sought.text = g_string_new (NULL),
    .held.text = g_string_new (NULL),
    .shortlist = plait_shortlist_new (index),
    .held_rank = NO_RANK,
  };
  return search;
}

void
plait_text_search_free (PlaitTextSearch *search)
{
  plait_words_free (search->words);
  g_string_free (search->scratch, TRUE);
  g_string_free (search->sought.text, TRUE);
  g_string_free (search->held.text, TRUE);
  plait_shortlist_free (search->shortlist);
  plait_gram_set_clear (&search->sought.grams);
  plait_gram_set_clear (&search->held.grams);
  g_free (search);
}

static void
weigh (const PlaitTextIndex *index, Subject *subject)
{
  float squares = 0;

  subject->n_numbers = 0;
  for (guint i = 0; i < subject->grams.count; i++)
    {
      guint32 hash = subject->grams.grams[i].hash;
      float weight = plait_text_index_weigh (index, hash);

      plait_gram_set_find (&subject->grams, hash)->weight = weight;
      squares += weight;
      subject->n_numbers += (guint) plait_gram_is_number (hash);
    }

  subject->scale = squares > 0 ? 1 / sqrtf (squares) : 0;
}

void
plait_text_search_start (PlaitTextSearch *search, PlaitValuePartition partition, PlaitSpan text)
{
  search->partition = partition;
  search->is_listed = FALSE;
  plait_append (g_string_truncate (search->sought.text, 0), text);
  plait_gram_set_cut (&search->sought.grams, text);
  plait_gram_set_add_numbers (&search->sought.grams, text);
  weigh (search->index, &search->sought);
}

static PlaitSpan
get_text (PlaitTextSearch *search, guint32 rank)
{
  return plait_paged_lists_get (&search->index->texts->values, rank, search->scratch);
}

static float
find_cost (PlaitAlignment words)
{
  float count = (float) MAX (words.n_unpaired, 1);
  float as_siblings = (words.codes_differ ? COST_OF_ONE_CODE : COST_OF_ONE_WORD) / (count * count);

  return MIN (words.conflict * (COST_OF_CONFLICT + as_siblings), MAX_COST);
}

static PlaitLikeness
compare (PlaitTextSearch *search, const Subject *subject, guint32 rank)
{
  PlaitSpan vector = plait_paged_lists_get (&search->index->vectors, rank, search->scratch);
  const guint32 *items = (gconstpointer) vector.data;
  guint n_items = (guint) (vector.len / sizeof (guint32));
  guint n_numbers = 0;
  guint n_shared_numbers = 0;
  float product = 0;
  float scale = 0;

  if (vector.len > 0)
    memcpy (&scale, items, sizeof scale);
  for (guint i = 1; i < n_items; i++)
    {
      const PlaitGramSlot *slot = plait_gram_set_find (&subject->grams, items[i]);

      product += slot->weight;
      n_numbers += (guint) plait_gram_is_number (items[i]);
      n_shared_numbers += (guint) plait_gram_is_number (slot->hash);
    }

  float cosine = MIN (product * scale * subject->scale, 1);
  PlaitAlignment words = plait_align_words (plait_span_of_string (subject->text),
                                            get_text (search, rank));

  return (PlaitLikeness){ rank, cosine, MAX (cosine, words.likeness) * (1 - find_cost (words)),
                          words, n_shared_numbers < MIN (n_numbers, subject->n_numbers) };
}

PlaitLikeness
plait_text_search_compare (PlaitTextSearch *search, guint32 rank)
{
  return compare (search, &search->sought, rank);
}

PlaitLikeness
plait_text_search_compare_ranks (PlaitTextSearch *search, guint32 rank, guint32 other)
{
  if (rank != search->held_rank)
    {
      PlaitSpan vector = plait_paged_lists_get (&search->index->vectors, rank, search->scratch);
      const guint32 *items = (gconstpointer) vector.data;
      gsize n_items = vector.len / sizeof (guint32);

      plait_gram_set_reset (&search->held.grams, 2 * n_items);
      for (gsize i = 1; i < n_items; i++)
        plait_gram_set_add (&search->held.grams, items[i], 0);
      weigh (search->index, &search->held);
      plait_append (g_string_truncate (search->held.text, 0), get_text (search, rank));
      search->held_rank = rank;
    }

  return compare (search, &search->held, other);
}

int
plait_likeness_compare (gconstpointer a, gconstpointer b)
{
  const PlaitLikeness *one = a;
  const PlaitLikeness *other = b;
  int order = PLAIT_COMPARE (other->value, one->value);

  return order != 0 ? order : PLAIT_COMPARE (one->rank, other->rank);
}

guint
plait_text_search_take (PlaitTextSearch *search, PlaitLikeness *found)
{
  const PlaitPagedLists *vectors = &search->index->vectors;
  const PlaitPagedLists *texts = &search->index->texts->values;
  guint32 ranks[PLAIT_TEXTS_PER_TAKE];

  if (!search->is_listed)
    plait_shortlist_draw_up (search->shortlist, search->partition,
                             plait_span_of_string (search->sought.text));
  search->is_listed = TRUE;

  guint count = plait_shortlist_take (search->shortlist, ranks, PLAIT_TEXTS_PER_TAKE);

  for (guint i = 0; i < count; i++)
    {
      plait_paged_lists_fetch (vectors, ranks[i]);
      plait_paged_lists_fetch (texts, ranks[i]);
    }
  for (guint i = 0; i < count; i++)
    {
      plait_paged_lists_fetch_list (vectors, ranks[i]);
      plait_paged_lists_fetch_list (texts, ranks[i]);
    }
  for (guint i = 0; i < count; i++)
    found[i] = compare (search, &search->sought, ranks[i]);

  qsort (found, count, sizeof *found, plait_likeness_compare);
  return count;
}

static void
insert_in_order (GArray *ranks, guint32 rank)
{
  guint place = ranks->len;

  while (place > 0 && g_array_index (ranks, guint32, place - 1) > rank)
    place--;
  if (place == 0 || g_array_index (ranks, guint32, place - 1) != rank)
    g_array_insert_val (ranks, place, rank);
}

void
plait_text_search_list_equal (PlaitTextSearch *search,
                              PlaitValuePartition partition,
                              PlaitSpan text,
                              GArray *ranks)
{
  const PlaitPagedLists *forms = &search->index->forms;

  g_array_set_size (ranks, 0);
  for (guint i = 0; i < plait_words_count_forms (text); i++)
    {
      PlaitSpan form = plait_words_get_form (search->words, text, i);
      guint64 bucket = plait_text_index_choose_bucket (forms, partition.number,
                                                       plait_gram_hash_text (form));
      PlaitListExtent list = plait_paged_lists_find (forms, bucket, sizeof (guint32));

      for (guint64 place = list.start; place < list.end; place++)
        {
          guint32 rank = plait_paged_array_get (forms->bytes, place);

          if (rank >= partition.first && rank < partition.end &&
              plait_words_are_equal (search->words, text, get_text (search, rank)))
            insert_in_order (ranks, rank);
        }
    }
}
