#include "engine/explain/suggest/key-search.h"

#include <math.h>

#include "engine/explain/suggest/key-names.h"
#include "engine/explain/suggest/key-ranking.h"

#define MAX_COLUMNS 64 /* Of each side: a bit for each in a guint64. */
#define MAX_PAIRS 32   /* The likeliest pairs of columns, which are measured row by row. */
#define MAX_SPARES 8   /* Further pairs that are measured for their shared values alone. */
#define MAX_PARTS 8    /* Pairs that are not unique, and are tried as parts of a longer key. */

/* Each weakness multiplies a key's score by its factor. */
#define FOR_REPEATS 0.66
#define FOR_FURTHER_PART 0.9
#define FOR_PLAIN_NAME 0.85
#define FOR_DESCRIPTIONS 0.7
#define FOR_UNLIKE_NAMES 0.6
#define FOR_UNLIKE_COUNTERS 0.15

/* Samples of long inputs may share nothing by bad luck alone. */
#define UNSEEN_OVERLAP 0.001
#define SAMPLE_POWER 4

typedef struct
{
  const PlaitSampleColumns *const *sides;
  guint n_values;
  gboolean is_sampled;
  GPtrArray *columns[PLAIT_N_SIDES]; /* Those that are tried. */
  GPtrArray *ranking;
} Search;

typedef struct
{
  const PlaitSampleColumn *columns[PLAIT_N_SIDES];
  double likeness; /* Of their names. */
  double trust;    /* In their overlap, by their names and looks. */
  guint n_listed;  /* The values that they share, if either is unique. */
  double promise;  /* Its rank among pairs, and then among parts. */
} Pair;

typedef PlaitSampleKeys Keys;

typedef struct
{
  double overlap;    /* How much of the two sides matches. */
  double uniqueness; /* On the side where it is greater; 1 if no key repeats there. */
  guint n_shared;    /* Keys. */
} Measure;

static void
keys_clear (Keys *keys)
{
  g_free (keys->keys[PLAIT_A]);
  g_free (keys->keys[PLAIT_B]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Keys, keys_clear)

static double
rate_column (const PlaitSampleColumn *column, GHashTable *other_paths)
{
  double rating = column->n_distinct * (plait_key_name_has_key_word (column->words) ? 4.0 : 1.0);

  return g_hash_table_contains (other_paths, column->path) ? 4 * rating : rating;
}

static int
compare_columns (gconstpointer a, gconstpointer b, gpointer other_paths)
{
  double rating_a = rate_column (*(PlaitSampleColumn *const *) a, other_paths);
  double rating_b = rate_column (*(PlaitSampleColumn *const *) b, other_paths);

  return PLAIT_COMPARE (rating_b, rating_a);
}

static GPtrArray *
choose_columns (const GPtrArray *own, const GPtrArray *other)
{
  g_autoptr (GHashTable) other_paths = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *chosen = g_ptr_array_new ();

  g_ptr_array_extend (chosen, (GPtrArray *) own, NULL, NULL);
  if (chosen->len <= MAX_COLUMNS)
    return chosen;

  for (guint i = 0; i < other->len; i++)
    g_hash_table_add (other_paths, ((PlaitSampleColumn *) other->pdata[i])->path);
  g_ptr_array_sort_with_data (chosen, compare_columns, other_paths);
  g_ptr_array_set_size (chosen, MAX_COLUMNS);
  return chosen;
}

/* Returns, for each value, a bit for each of the @columns that has it. The caller frees them. */
static guint64 *
find_holders (const GPtrArray *columns, guint n_values)
{
  guint64 *holders = g_new0 (guint64, n_values);

  for (guint i = 0; i < columns->len; i++)
    {
      const GArray *cells = ((const PlaitSampleColumn *) columns->pdata[i])->cells;

      for (guint j = 0; j < cells->len; j++)
        holders[g_array_index (cells, PlaitSampleCell, j).value] |= (guint64) 1 << i;
    }

  return holders;
}

static void
count_shared_values (const Search *search, guint shared[MAX_COLUMNS][MAX_COLUMNS])
{
  g_autofree guint64 *in_a = find_holders (search->columns[PLAIT_A], search->n_values);
  g_autofree guint64 *in_b = find_holders (search->columns[PLAIT_B], search->n_values);

  for (guint value = 0; value < search->n_values; value++)
    for (guint64 a = in_a[value]; a != 0; a &= a - 1)
      for (guint64 b = in_b[value]; b != 0; b &= b - 1)
        shared[__builtin_ctzll (a)][__builtin_ctzll (b)]++;
}

static Pair
make_pair (const Search *search, const PlaitSampleColumn *a, const PlaitSampleColumn *b)
{
  double likeness = plait_key_name_compare (a->words, search->sides[PLAIT_A]->words, b->words,
                                            search->sides[PLAIT_B]->words);
  gboolean are_counters = 2 * a->looks.n_counters > a->cells->len ||
                          2 * b->looks.n_counters > b->cells->len;
  double least = are_counters ? FOR_UNLIKE_COUNTERS : FOR_UNLIKE_NAMES;
  double trust = least + (1 - least) * likeness;

  if (!plait_key_name_has_key_word (a->words) && !plait_key_name_has_key_word (b->words))
    trust *= FOR_PLAIN_NAME;
  if (4 * a->looks.n_descriptions > a->cells->len)
    trust *= FOR_DESCRIPTIONS;
  return (Pair){ { a, b }, likeness, trust, 0, 0 };
}

static int
compare_pairs (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (((const Pair *) b)->promise, ((const Pair *) a)->promise);
}

static void
keep_best (GArray *pairs, guint count)
{
  g_array_sort (pairs, compare_pairs);
  g_array_set_size (pairs, MIN (pairs->len, count));
}

/* In wide tables, names alone would crowd out a unique field that has another name on each side. */
static void
keep_likeliest (GArray *pairs)
{
  g_autoptr (GArray) spares = g_array_new (FALSE, FALSE, sizeof (Pair));

  g_array_sort (pairs, compare_pairs);
  for (guint i = MAX_PAIRS; i < pairs->len; i++)
    {
      Pair pair = g_array_index (pairs, Pair, i);

      pair.promise = pair.n_listed;
      if (pair.n_listed > 0)
        g_array_append_val (spares, pair);
    }

  keep_best (spares, MAX_SPARES);
  g_array_set_size (pairs, MIN (pairs->len, MAX_PAIRS));
  g_array_append_vals (pairs, spares->data, spares->len);
}

static GArray *
list_likely_pairs (const Search *search)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  guint shared[MAX_COLUMNS][MAX_COLUMNS] = { 0 };

  count_shared_values (search, shared);
  for (guint i = 0; i < search->columns[PLAIT_A]->len; i++)
    for (guint j = 0; j < search->columns[PLAIT_B]->len; j++)
      {
        const PlaitSampleColumn *a = search->columns[PLAIT_A]->pdata[i];
        const PlaitSampleColumn *b = search->columns[PLAIT_B]->pdata[j];
        Pair pair = make_pair (search, a, b);
        double overlap = shared[i][j] / sqrt ((double) a->n_distinct * b->n_distinct);

        if (shared[i][j] == 0 && !(search->is_sampled && pair.likeness > 0.5))
          continue;

        pair.promise = pair.trust * sqrt (overlap + UNSEEN_OVERLAP) * log (shared[i][j] + 2);
        if (a->n_distinct == a->cells->len || b->n_distinct == b->cells->len)
          pair.n_listed = shared[i][j];
        g_array_append_val (pairs, pair);
      }

  keep_likeliest (pairs);
  return pairs;
}

static Keys
read_keys (const Search *search, const Pair *pair)
{
  Keys keys = { .n_keys = search->n_values };

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      const GArray *cells = pair->columns[side]->cells;

      keys.keys[side] = g_new (guint, search->sides[side]->n_rows);
      for (guint row = 0; row < search->sides[side]->n_rows; row++)
        keys.keys[side][row] = PLAIT_NO_NAME;
      for (guint i = 0; i < cells->len; i++)
        keys.keys[side][g_array_index (cells, PlaitSampleCell, i).row] =
            g_array_index (cells, PlaitSampleCell, i).value;
    }

  return keys;
}

/* Returns the keys that @so_far and @pair make together. */
static Keys
extend_keys (const Search *search, const Keys *so_far, const Pair *pair)
{
  g_autoptr (PlaitNames) numbers = plait_names_new ();
  Keys keys = read_keys (search, pair);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    for (guint row = 0; row < search->sides[side]->n_rows; row++)
      {
        guint both[] = { so_far->keys[side][row], keys.keys[side][row] };

        keys.keys[side][row] = PLAIT_NO_NAME;
        if (both[0] != PLAIT_NO_NAME && both[1] != PLAIT_NO_NAME)
          keys.keys[side][row] = plait_names_add (numbers,
                                                  (PlaitSpan){ (char *) both, sizeof both });
      }

  keys.n_keys = plait_names_get_count (numbers);
  return keys;
}

/* Adds to @counts the rows of @side that have each key. Returns how nearly unique they are. */
static double
count_keys (const Search *search, const Keys *keys, guint side, guint *counts)
{
  guint n_filled = 0;
  guint n_distinct = 0;

  for (guint row = 0; row < search->sides[side]->n_rows; row++)
    {
      guint key = keys->keys[side][row];

      if (key == PLAIT_NO_NAME)
        continue;

      n_filled++;
      n_distinct += counts[key] == 0;
      counts[key]++;
    }

  return (double) n_distinct / MAX (n_filled, 1);
}

static Measure
measure (const Search *search, const Keys *keys)
{
  g_autofree guint *in_a = g_new0 (guint, keys->n_keys);
  g_autofree guint *in_b = g_new0 (guint, keys->n_keys);
  double uniqueness_a = count_keys (search, keys, PLAIT_A, in_a);
  double uniqueness_b = count_keys (search, keys, PLAIT_B, in_b);
  double matched_a = 0;
  double matched_b = 0;
  Measure found = { .uniqueness = MAX (uniqueness_a, uniqueness_b) };

  for (guint key = 0; key < keys->n_keys; key++)
    if (in_a[key] > 0 && in_b[key] > 0)
      {
        found.n_shared++;
        matched_a += (double) in_a[key] / search->sides[PLAIT_A]->n_rows;
        matched_b += (double) in_b[key] / search->sides[PLAIT_B]->n_rows;
      }

  /* It is usual for one side to be a list of which the other uses just a part. */
  found.overlap = (2 * MAX (matched_a, matched_b) + MIN (matched_a, matched_b)) / 3;

  /* A sample shows only some of the matches, and only some of the repeats. */
  if (search->is_sampled)
    {
      found.overlap = pow (MAX (found.overlap, UNSEEN_OVERLAP), 1.0 / SAMPLE_POWER);
      found.uniqueness = pow (found.uniqueness, SAMPLE_POWER);
    }

  return found;
}

static void
add_candidate (Search *search,
               const Pair *const *parts,
               guint n_parts,
               const Keys *keys,
               Measure found)
{
  PlaitKeyCandidate candidate = { .sides = { search->sides[PLAIT_A], search->sides[PLAIT_B] },
                                  .n_parts = n_parts };
  double evidence = (found.n_shared + 0.5) / (found.n_shared + 2);

  for (guint i = 0; i < n_parts; i++)
    {
      memcpy (candidate.parts[i], parts[i]->columns, sizeof candidate.parts[i]);
      candidate.likeness += parts[i]->likeness / n_parts;
      candidate.trust += parts[i]->trust / n_parts;
    }

  candidate.score = found.overlap * evidence * candidate.trust *
                    pow (FOR_FURTHER_PART, n_parts - 1) *
                    (found.uniqueness < 1 ? FOR_REPEATS * pow (found.uniqueness, 3) : 1);
  if (candidate.score > 0)
    plait_key_ranking_add (search->ranking, &candidate, keys);
}

static gboolean
shares_column (const Pair *const *parts, guint n_parts, const Pair *pair)
{
  for (guint i = 0; i < n_parts; i++)
    if (parts[i]->columns[PLAIT_A] == pair->columns[PLAIT_A] ||
        parts[i]->columns[PLAIT_B] == pair->columns[PLAIT_B])
      return TRUE;
  return FALSE;
}

/* Starts from the pair at @first, and keeps adding whichever later one most helps the key. */
static void
grow_key (Search *search, const GArray *pairs, guint first)
{
  const Pair *parts[PLAIT_MAX_KEY_PARTS] = { &g_array_index (pairs, Pair, first) };
  g_auto (Keys) keys = read_keys (search, parts[0]);
  Measure best = measure (search, &keys);

  for (guint n_parts = 1; n_parts < PLAIT_MAX_KEY_PARTS && best.uniqueness < 1; n_parts++)
    {
      double to_beat = best.uniqueness;
      double best_merit = 0;

      for (guint i = first + 1; i < pairs->len; i++)
        {
          const Pair *pair = &g_array_index (pairs, Pair, i);

          if (shares_column (parts, n_parts, pair))
            continue;

          g_auto (Keys) longer = extend_keys (search, &keys, pair);
          Measure found = measure (search, &longer);
          double merit = found.uniqueness * found.overlap * pair->trust;

          if (found.uniqueness > to_beat && merit > best_merit)
            {
              parts[n_parts] = pair;
              best = found;
              best_merit = merit;
            }
        }

      if (parts[n_parts] == NULL)
        return;

      g_auto (Keys) shorter = keys;

      keys = extend_keys (search, &shorter, parts[n_parts]);
      add_candidate (search, parts, n_parts + 1, &keys, best);
    }
}

static void
try_pairs (Search *search, const GArray *pairs)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (guint i = 0; i < pairs->len; i++)
    {
      Pair pair = g_array_index (pairs, Pair, i);
      g_auto (Keys) keys = read_keys (search, &pair);
      Measure found = measure (search, &keys);

      add_candidate (search, (const Pair *[]){ &pair }, 1, &keys, found);
      pair.promise = pair.trust * found.overlap;
      if (found.uniqueness < 1 && found.n_shared > 0)
        g_array_append_val (parts, pair);
    }

  keep_best (parts, MAX_PARTS);
  for (guint first = 0; first < parts->len; first++)
    grow_key (search, parts, first);
}

gboolean
plait_search_keys (const PlaitSampleColumns *const *sides, guint n_values, GArray *found)
{
  const GPtrArray *all_a = sides[PLAIT_A]->columns;
  const GPtrArray *all_b = sides[PLAIT_B]->columns;
  g_autoptr (GPtrArray) in_a = choose_columns (all_a, all_b);
  g_autoptr (GPtrArray) in_b = choose_columns (all_b, all_a);
  g_autoptr (GPtrArray) ranking = plait_key_ranking_new ();
  Search search = {
    sides, n_values, sides[PLAIT_A]->is_cut || sides[PLAIT_B]->is_cut, { in_a, in_b }, ranking
  };
  g_autoptr (GArray) pairs = list_likely_pairs (&search);

  try_pairs (&search, pairs);
  plait_key_ranking_finish (ranking, found);
  return in_a->len == all_a->len && in_b->len == all_b->len;
}
