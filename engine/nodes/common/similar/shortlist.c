#include "engine/nodes/common/similar/shortlist.h"

/* A long text has more to be told apart by, so it may read this many postings for each gram. */
#define POSTINGS_PER_GRAM 100
#define MAX_POSTINGS 65536

/* The postings of one gram. */
typedef struct
{
  PlaitListExtent postings;
  guint word;
  guint64 cost;
} List;

typedef struct
{
  guint32 rank;
  float score;
} Tally;

struct _PlaitShortlist
{
  const PlaitTextIndex *index;
  PlaitGramSet grams;
  GArray *lists;
  GString *scratch;

  Tally *tallies; /* Once any have been taken, the rest are in order, the best last. */
  guint n_tallies;
  guint n_takes;
  guint32 *slots; /* A hash table: 0, or one more than the place of a tally. */
  guint mask;
  gsize room;
};

PlaitShortlist *
plait_shortlist_new (const PlaitTextIndex *index)
{
  PlaitShortlist *shortlist = g_new (PlaitShortlist, 1);

  *shortlist = (PlaitShortlist){ index, .lists = g_array_new (FALSE, FALSE, sizeof (List)),
                                 .scratch = g_string_new (NULL) };
  return shortlist;
}

void
plait_shortlist_free (PlaitShortlist *shortlist)
{
  plait_gram_set_clear (&shortlist->grams);
  g_array_unref (shortlist->lists);
  g_string_free (shortlist->scratch, TRUE);
  g_free (shortlist->tallies);
  g_free (shortlist->slots);
  g_free (shortlist);
}

static inline guint64
get_length (const List *list)
{
  return list->postings.end - list->postings.start;
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (((const List *) a)->cost, ((const List *) b)->cost);
}

/* The rarest first, but a word's second list tells less than its first, so the words take turns. */
static void
find_lists (PlaitShortlist *shortlist, guint32 partition)
{
  const PlaitPagedLists *postings = &shortlist->index->postings;
  const PlaitGram *grams = shortlist->grams.grams;
  guint count = shortlist->grams.count;
  List *lists = (gpointer) g_array_set_size (shortlist->lists, count)->data;

  for (guint i = 0; i < count; i++)
    plait_paged_lists_fetch (postings,
                             plait_text_index_choose_bucket (postings, partition, grams[i].hash));
  for (guint i = 0; i < count; i++)
    {
      guint64 bucket = plait_text_index_choose_bucket (postings, partition, grams[i].hash);

      lists[i].postings = plait_paged_lists_find (postings, bucket, sizeof (PlaitPosting));
      lists[i].word = grams[i].word;
      lists[i].cost = get_length (&lists[i]);
    }

  for (guint start = 0, end = 1; start < count; end++)
    if (end == count || lists[end].word != lists[start].word)
      {
        guint64 turn = 0;

        g_qsort_with_data (lists + start, (int) (end - start), sizeof (List),
                           (GCompareDataFunc) (GCallback) compare_costs, NULL);
        for (; start < end; start++)
          {
            turn += lists[start].cost > 0;
            lists[start].cost *= turn;
          }
      }

  g_array_sort (shortlist->lists, compare_costs);
}

/* Cuts the lists down to what may be read, and returns how many postings that is. */
static guint64
ration (PlaitShortlist *shortlist)
{
  guint64 max_postings = MAX (shortlist->index->max_postings,
                              (guint64) POSTINGS_PER_GRAM * shortlist->grams.count);
  guint64 taken = 0;

  max_postings = MIN (max_postings, MAX_POSTINGS);
  for (guint i = 0; i < shortlist->lists->len; i++)
    {
      List *list = &g_array_index (shortlist->lists, List, i);

      /* If even the rarest gram is too common, some of its texts are better than none. */
      if (taken + get_length (list) > max_postings)
        list->postings.end = list->postings.start + (taken == 0 ? max_postings : 0);
      taken += get_length (list);
      plait_paged_array_fetch (shortlist->index->postings.bytes,
                               list->postings.start * sizeof (PlaitPosting));
    }

  return taken;
}

static void
empty (PlaitShortlist *shortlist, guint64 n_postings)
{
  gsize n_slots = (gsize) 4 << g_bit_storage (MIN (n_postings, shortlist->index->vectors.count));

  if (n_slots > shortlist->room)
    {
      shortlist->room = n_slots;
      shortlist->slots = g_renew (guint32, shortlist->slots, n_slots);
      shortlist->tallies = g_renew (Tally, shortlist->tallies, n_slots / 2);
    }

  memset (shortlist->slots, 0, n_slots * sizeof (guint32));
  shortlist->mask = (guint) n_slots - 1;
  shortlist->n_tallies = shortlist->n_takes = 0;
}

static void
tally (PlaitShortlist *shortlist, const List *list, PlaitValuePartition partition)
{
  const PlaitTextIndex *index = shortlist->index;
  PlaitSpan bytes =
      plait_paged_array_view (index->postings.bytes, list->postings.start * sizeof (PlaitPosting),
                              list->postings.end * sizeof (PlaitPosting), shortlist->scratch);
  const PlaitPosting *postings = (gconstpointer) bytes.data;
  float weight = plait_text_index_weigh_count (index, get_length (list));
  guint32 *restrict slots = shortlist->slots;
  Tally *restrict tallies = shortlist->tallies;
  guint n_tallies = shortlist->n_tallies;
  guint mask = shortlist->mask;

  for (gsize i = 0; i < bytes.len / sizeof (PlaitPosting); i++)
    {
      PlaitPosting posting = postings[i];
      guint slot = (guint) ((posting.rank * (guint64) 0x9e3779b97f4a7c15U) >> 40) & mask;

      /* Another partition's gram may share the bucket. */
      if (posting.rank - partition.first >= partition.end - partition.first)
        continue;

      while (slots[slot] != 0 && tallies[slots[slot] - 1].rank != posting.rank)
        slot = (slot + 1) & mask;
      if (slots[slot] != 0)
        tallies[slots[slot] - 1].score += weight * posting.scale;
      else
        {
          tallies[n_tallies++] = (Tally){ posting.rank, weight * posting.scale };
          slots[slot] = n_tallies;
        }
    }

  shortlist->n_tallies = n_tallies;
}

void
plait_shortlist_draw_up (PlaitShortlist *shortlist, PlaitValuePartition partition, PlaitSpan text)
{
  shortlist->index->cut_for_postings (&shortlist->grams, text);
  find_lists (shortlist, partition.number);
  empty (shortlist, ration (shortlist));
  for (guint i = 0; i < shortlist->lists->len; i++)
    if (get_length (&g_array_index (shortlist->lists, List, i)) > 0)
      tally (shortlist, &g_array_index (shortlist->lists, List, i), partition);
}

static int
compare_tallies (const void *a, const void *b)
{
  const Tally *one = a;
  const Tally *other = b;
  int order = PLAIT_COMPARE (one->score, other->score);

  return order != 0 ? order : PLAIT_COMPARE (other->rank, one->rank);
}

/* Moves the @count best to the end, the very best last, without sorting the rest. */
static void
select_best (Tally *tallies, guint n_tallies, guint count)
{
  Tally *best = tallies + n_tallies - count;

  qsort (best, count, sizeof (Tally), compare_tallies);
  for (Tally *other = tallies; other < best; other++)
    {
      if (G_LIKELY (other->score <= best[0].score))
        continue;

      Tally better = *other;
      guint place = 0;

      *other = best[0];
      for (; place + 1 < count && best[place + 1].score < better.score; place++)
        best[place] = best[place + 1];
      best[place] = better;
    }
}

guint
plait_shortlist_take (PlaitShortlist *shortlist, guint32 *ranks, guint most)
{
  guint count = MIN (most, shortlist->n_tallies);

  /* One take is nearly always enough. */
  if (shortlist->n_takes == 0)
    select_best (shortlist->tallies, shortlist->n_tallies, count);
  else if (shortlist->n_takes == 1)
    qsort (shortlist->tallies, shortlist->n_tallies, sizeof (Tally), compare_tallies);

  shortlist->n_takes++;
  for (guint i = 0; i < count; i++)
    ranks[i] = shortlist->tallies[--shortlist->n_tallies].rank;
  return count;
}
