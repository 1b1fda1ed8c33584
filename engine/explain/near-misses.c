#include "engine/explain/near-misses.h"

#include "engine/base/hash.h"
#include "engine/explain/neighbours.h"

/* How many of a side's matched keys, and of its unmatched ones, each miss is compared with. */
#define POOL_SIZE 1000

/* However long two keys are, they are not alike past this many edits. */
#define MAX_DISTANCE 8

/* A key of one side. In a pool, it owns its texts. */
typedef struct
{
  PlaitSpan text; /* Under every rule that a fix may add. */
  const char *spelling;
  guint64 first_row;
  guint64 rows;
  gboolean is_matched;
} Key;

/* The keys that come first in a side, from tables that come in any order. */
typedef struct
{
  GArray *keys;
  guint64 end_row; /* Unless it is 0, the keys from this row on are left out. */
} Pool;

typedef struct
{
  const Key *key;
  char *nearest; /* Its spelling, or NULL; the rest describe it. */
  guint distance;
  gboolean is_matched;
  guint64 first_row;
} Miss;

typedef struct
{
  Pool unmatched;
  Pool matched;
  Miss misses[PLAIT_MAX_NEAR_MISSES];
  guint n_misses;
  PlaitNeighbours *neighbours; /* Of @misses. */
} Side;

struct _PlaitMissFinder
{
  Side sides[PLAIT_N_SIDES];
};

static void
key_clear (gpointer data)
{
  Key *key = data;

  g_free ((char *) key->text.data);
  g_free ((char *) key->spelling);
}

static Pool
make_pool (void)
{
  Pool pool = { .keys = g_array_new (FALSE, FALSE, sizeof (Key)) };

  g_array_set_clear_func (pool.keys, key_clear);
  return pool;
}

PlaitMissFinder *
plait_miss_finder_new (void)
{
  PlaitMissFinder *finder = g_new0 (PlaitMissFinder, 1);

  for (Side *side = finder->sides; side < finder->sides + PLAIT_N_SIDES; side++)
    {
      side->unmatched = make_pool ();
      side->matched = make_pool ();
      side->neighbours = plait_neighbours_new ();
    }

  return finder;
}

void
plait_miss_finder_free (PlaitMissFinder *finder)
{
  for (Side *side = finder->sides; side < finder->sides + PLAIT_N_SIDES; side++)
    {
      for (guint i = 0; i < side->n_misses; i++)
        g_free (side->misses[i].nearest);
      g_array_unref (side->unmatched.keys);
      g_array_unref (side->matched.keys);
      plait_neighbours_free (side->neighbours);
    }

  g_free (finder);
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (((const Key *) a)->first_row, ((const Key *) b)->first_row);
}

static void
pool_trim (Pool *pool)
{
  g_array_sort (pool->keys, compare_rows);
  if (pool->keys->len <= POOL_SIZE)
    return;

  pool->end_row = g_array_index (pool->keys, Key, POOL_SIZE).first_row;
  g_array_set_size (pool->keys, POOL_SIZE);
}

static void
pool_add (Pool *pool, Key key)
{
  if (pool->end_row > 0 && key.first_row >= pool->end_row)
    return;

  key.text.data = g_memdup2 (key.text.data, key.text.len);
  key.spelling = g_strdup (key.spelling);
  g_array_append_val (pool->keys, key);
  if (pool->keys->len == 2 * POOL_SIZE)
    pool_trim (pool);
}

typedef void (*KeyFunc) (PlaitMissFinder *finder, guint side, const Key *key);

static inline void
for_each_key (PlaitMissFinder *finder, const PlaitKeyTable *table, KeyFunc func)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (guint family = 0; family < table->families->len; family++)
    {
      guint number = g_array_index (table->families, PlaitFamily, family).first;

      while (number != PLAIT_NO_NAME)
        {
          const PlaitKeyCount *count = plait_key_table_get (table, number);
          PlaitSpan text = plait_key_table_get_loosest (table, family, count, scratch);

          for (guint side = 0; side < PLAIT_N_SIDES; side++)
            if (count->rows[side] > 0)
              func (finder, side,
                    &(Key){ text, plait_key_table_spell (table, count, side),
                            count->first_row[side], count->rows[side], count->rows[!side] > 0 });
          number = count->next;
        }
    }
}

static void
add_key (PlaitMissFinder *finder, guint side, const Key *key)
{
  Side *own = &finder->sides[side];

  pool_add (key->is_matched ? &own->matched : &own->unmatched, *key);
}

void
plait_miss_finder_add_table (PlaitMissFinder *finder, const PlaitKeyTable *table)
{
  for_each_key (finder, table, add_key);
}

/* A long key is near only to its own family, so its hash, kept in @digest, can stand for it. */
static PlaitSpan
shorten (PlaitSpan text, guint64 *digest)
{
  if (text.len <= PLAIT_NEIGHBOUR_MAX_BYTES)
    return text;

  *digest = plait_key_hash (text);
  return (PlaitSpan){ (const char *) digest, sizeof *digest };
}

static gboolean
needs_search (const PlaitMissFinder *finder, guint side)
{
  const Side *other = &finder->sides[!side];

  return finder->sides[side].n_misses > 0 &&
         (other->matched.end_row > 0 || other->unmatched.end_row > 0);
}

gboolean
plait_miss_finder_choose (PlaitMissFinder *finder)
{
  guint64 digest;

  for (Side *side = finder->sides; side < finder->sides + PLAIT_N_SIDES; side++)
    {
      pool_trim (&side->unmatched);
      pool_trim (&side->matched);

      side->n_misses = MIN (side->unmatched.keys->len, PLAIT_MAX_NEAR_MISSES);
      for (guint i = 0; i < side->n_misses; i++)
        {
          side->misses[i].key = &g_array_index (side->unmatched.keys, Key, i);
          plait_neighbours_add (side->neighbours, shorten (side->misses[i].key->text, &digest),
                                &side->misses[i]);
        }
    }

  return needs_search (finder, PLAIT_A) || needs_search (finder, PLAIT_B);
}

/* Of keys that are as near, one that lacks a partner itself is the likelier to have been meant. */
static gboolean
wins_tie (const Miss *miss, const Key *key)
{
  if (key->is_matched != miss->is_matched)
    return miss->is_matched;
  return key->first_row < miss->first_row;
}

static void
consider (gpointer missed, gpointer offered)
{
  Miss *miss = missed;
  const Key *key = offered;
  PlaitSpan wanted = miss->key->text;
  gsize longer = MAX (wanted.len, key->text.len);
  guint limit = MIN ((longer - 1) / 2, MAX_DISTANCE); /* An encoded key ends in a mark. */
  guint distance;

  if (miss->nearest != NULL)
    {
      guint handicap = wins_tie (miss, key) ? 0 : 1;

      if (miss->distance < handicap)
        return;
      limit = MIN (limit, miss->distance - handicap);
    }

  if (longer <= PLAIT_NEIGHBOUR_MAX_BYTES)
    distance = plait_edit_distance (wanted, key->text, limit);
  else
    distance = plait_span_equal (wanted, key->text) ? 0 : limit + 1;
  if (distance > limit)
    return;

  g_free (miss->nearest);
  *miss = (Miss){ miss->key, g_strdup (key->spelling), distance, key->is_matched, key->first_row };
}

static void
offer_key (PlaitMissFinder *finder, guint side, const Key *key)
{
  Side *other = &finder->sides[!side];
  guint64 digest;

  if (other->n_misses > 0)
    plait_neighbours_find (other->neighbours, shorten (key->text, &digest), consider,
                           (gpointer) key);
}

void
plait_miss_finder_search_table (PlaitMissFinder *finder, const PlaitKeyTable *table)
{
  for_each_key (finder, table, offer_key);
}

static void
consider_pool (Miss *miss, const Pool *pool)
{
  for (guint i = 0; i < pool->keys->len; i++)
    consider (miss, &g_array_index (pool->keys, Key, i));
}

void
plait_miss_finder_finish (PlaitMissFinder *finder, PlaitExplanation *explanation)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      Side *own = &finder->sides[side];

      explanation->near_misses_are_sampled |= own->unmatched.keys->len > own->n_misses ||
                                              needs_search (finder, side);
      for (Miss *miss = own->misses; miss < own->misses + own->n_misses; miss++)
        {
          consider_pool (miss, &finder->sides[!side].unmatched);
          consider_pool (miss, &finder->sides[!side].matched);

          PlaitNearMiss found = { side,
                                  g_strdup (miss->key->spelling),
                                  miss->key->rows,
                                  miss->key->first_row,
                                  miss->nearest,
                                  miss->nearest != NULL && miss->distance == 0 };

          miss->nearest = NULL;

          g_array_append_val (explanation->near_misses, found);
        }
    }
}

static gboolean
is_number_or_date (PlaitSpan value, GString *scratch)
{
  PlaitSpan text = plait_text_trim (plait_json_text (value, scratch));
  gboolean has_digit = FALSE;

  for (const char *at = text.data; at < plait_span_end (text); at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (g_unichar_isalpha (c))
        return plait_json_kind (value) == PLAIT_KIND_NUMBER || plait_text_is_date (text);
      has_digit |= g_unichar_isdigit (c);
    }

  return has_digit;
}

gboolean
plait_near_misses_are_numeric (const GArray *near_misses)
{
  g_autoptr (GArray) counts = g_array_new (FALSE, TRUE, sizeof (guint));
  g_autoptr (GString) scratch = g_string_new (NULL);
  guint n_keys = 0;
  guint most = 0;

  for (; n_keys < near_misses->len; n_keys++)
    {
      const PlaitNearMiss *miss = &g_array_index (near_misses, PlaitNearMiss, n_keys);
      PlaitJsonIter parts = plait_json_iter (plait_span_of_text (miss->key));

      if (miss->side != PLAIT_A)
        break;

      for (guint part = 0; plait_json_iter_next (&parts); part++)
        {
          g_array_set_size (counts, MAX (counts->len, part + 1));
          g_array_index (counts, guint, part) += (guint) is_number_or_date (parts.value, scratch);
          most = MAX (most, g_array_index (counts, guint, part));
        }
    }

  return n_keys > 0 && 2 * most >= n_keys;
}
