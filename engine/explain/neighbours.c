/* Two strings that are one edit apart become equal when at most one byte is left out of each. So a
 * string is filed, and looked for, under the hashes of all its shortenings. */
#include "engine/explain/neighbours.h"

#define FILTER_BITS 18
#define MAX_VARIANTS (PLAIT_NEIGHBOUR_MAX_BYTES + 1)

struct _PlaitNeighbours
{
  /* A string's hash is the sum of its bytes, each times the random weight of its place. */
  guint64 weights[PLAIT_NEIGHBOUR_MAX_BYTES];
  guint8 filter[1 << FILTER_BITS >> 3]; /* A bit for each hash, which spares most lookups. */
  GHashTable *items;                    /* A hash to an array of them. */
};

static void
drop_common_ends (PlaitSpan *a, PlaitSpan *b)
{
  while (a->len > 0 && b->len > 0 && a->data[0] == b->data[0])
    {
      *a = (PlaitSpan){ a->data + 1, a->len - 1 };
      *b = (PlaitSpan){ b->data + 1, b->len - 1 };
    }

  while (a->len > 0 && b->len > 0 && a->data[a->len - 1] == b->data[b->len - 1])
    {
      a->len--;
      b->len--;
    }
}

guint
plait_edit_distance (PlaitSpan a, PlaitSpan b, guint limit)
{
  if (MAX (a.len, b.len) - MIN (a.len, b.len) > limit)
    return limit + 1;

  guint16 costs[3][MAX_VARIANTS] = { 0 };

  drop_common_ends (&a, &b);
  for (guint j = 0; j <= b.len; j++)
    costs[0][j] = j;

  for (guint i = 1; i <= a.len; i++)
    {
      const guint16 *above = costs[(i - 1) % 3];
      guint16 *row = costs[i % 3];
      guint last = MIN (b.len, i + limit);
      guint first = i > limit ? i - limit : 1;
      guint least = row[first - 1] = i;

      /* Cells further than @limit from the diagonal cost more than that anyway. */
      for (guint j = first; j <= last; j++)
        {
          guint cost = MIN (row[j - 1] + 1, above[j - 1] + (a.data[i - 1] != b.data[j - 1]));

          if (j < i + limit)
            cost = MIN (cost, above[j] + 1U);
          if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
            cost = MIN (cost, costs[(i - 2) % 3][j - 2] + 1U);
          row[j] = cost;
          least = MIN (least, cost);
        }

      if (least > limit)
        return least;
    }

  return costs[a.len % 3][b.len];
}

PlaitNeighbours *
plait_neighbours_new (void)
{
  PlaitNeighbours *neighbours = g_new0 (PlaitNeighbours, 1);

  for (guint i = 0; i < PLAIT_NEIGHBOUR_MAX_BYTES; i++)
    neighbours->weights[i] = (guint64) g_random_int () << 32 | g_random_int ();
  neighbours->items = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free,
                                             (GDestroyNotify) g_ptr_array_unref);
  return neighbours;
}

void
plait_neighbours_free (PlaitNeighbours *neighbours)
{
  g_hash_table_unref (neighbours->items);
  g_free (neighbours);
}

/* Hashes @text whole, and without each byte in turn. Returns how many different hashes that is. */
static guint
hash_variants (const PlaitNeighbours *neighbours, PlaitSpan text, guint64 *hashes)
{
  const guchar *bytes = (const guchar *) text.data;
  guint64 hash = 0;
  guint count = 0;

  for (gsize i = 0; i < text.len; i++)
    hash += (bytes[i] + 1U) * neighbours->weights[i];
  hashes[count++] = hash;

  /* Leaving out an earlier byte puts the one that was left out before in its place. */
  for (gsize i = text.len; i-- > 0;)
    {
      guint64 successor = i + 1 < text.len ? bytes[i + 1] + 1U : 0;

      hash += (successor - bytes[i] - 1) * neighbours->weights[i];
      if (hash != hashes[count - 1])
        hashes[count++] = hash;
    }

  return count;
}

static inline guint
get_filter_bit (guint64 hash)
{
  return (guint) (hash >> (64 - FILTER_BITS));
}

void
plait_neighbours_add (PlaitNeighbours *neighbours, PlaitSpan text, gpointer item)
{
  guint64 hashes[MAX_VARIANTS];
  guint count = hash_variants (neighbours, text, hashes);

  for (guint i = 0; i < count; i++)
    {
      GPtrArray *items = g_hash_table_lookup (neighbours->items, &hashes[i]);
      guint bit = get_filter_bit (hashes[i]);

      if (items == NULL)
        {
          items = g_ptr_array_new ();
          g_hash_table_insert (neighbours->items, g_memdup2 (&hashes[i], sizeof hashes[i]), items);
        }

      g_ptr_array_add (items, item);
      neighbours->filter[bit / 8] |= 1U << bit % 8;
    }
}

void
plait_neighbours_find (const PlaitNeighbours *neighbours,
                       PlaitSpan text,
                       GFunc found,
                       gpointer data)
{
  guint64 hashes[MAX_VARIANTS];
  guint count = hash_variants (neighbours, text, hashes);

  for (guint i = 0; i < count; i++)
    {
      guint bit = get_filter_bit (hashes[i]);

      if ((neighbours->filter[bit / 8] & 1U << bit % 8) == 0)
        continue;

      GPtrArray *items = g_hash_table_lookup (neighbours->items, &hashes[i]);

      if (items != NULL)
        g_ptr_array_foreach (items, found, data);
    }
}
