/* A stable radix sort of order keys. Each entry carries eight bytes of its key, so that most of the
 * work runs through memory in order and never follows a pointer. */
#include "engine/record/order.h"

#include "engine/base/fetch.h"

#define CHUNK_BYTES 8

/* Up to this many entries, insertion beats counting. */
#define FEW_ENTRIES 48

/* Fewer than this are not worth another thread. */
#define PART_ENTRIES 16384

#define N_BUCKETS 256

typedef struct
{
  guint64 chunk; /* The bytes of the key that are being sorted on, the first highest. */
  gsize index;
} Entry;

G_STATIC_ASSERT (2 * sizeof (Entry) <= PLAIT_ORDER_SORT_BYTES);

/* Entries whose keys agree in their first @depth bytes. */
typedef struct
{
  gsize first;
  gsize count;
  gsize depth;
} Tie;

struct _PlaitKeySort
{
  const PlaitSpan *keys;
  gsize count;
  GCancellable *cancellable;
  Entry *entries;
  Entry *spare; /* A stretch of entries uses the same stretch of these. */

  GArray *parts; /* Ties whose chunks have been read. */
  gint n_taken;  /* Atomic. */
};

static void
sort_by_insertion (Entry *entries, gsize count)
{
  for (gsize i = 1; i < count; i++)
    {
      Entry entry = entries[i];
      gsize place = i;

      for (; place > 0 && entries[place - 1].chunk > entry.chunk; place--)
        entries[place] = entries[place - 1];
      entries[place] = entry;
    }
}

/* Orders them by the first eight bits in which their chunks differ, and sets @ends to where each of
 * those buckets does. Returns FALSE if there are no such bits. */
static gboolean
distribute (Entry *entries, Entry *spare, gsize count, gsize *ends)
{
  guint64 differing = 0;

  for (gsize i = 1; i < count; i++)
    differing |= entries[i].chunk ^ entries[0].chunk;
  if (differing == 0)
    return FALSE;

  int shift = MAX (64 - 8 - __builtin_clzll (differing), 0);

  memset (ends, 0, N_BUCKETS * sizeof *ends);
  for (gsize i = 0; i < count; i++)
    ends[(guint8) (entries[i].chunk >> shift)]++;
  for (gsize byte = 0, start = 0; byte < N_BUCKETS; byte++)
    {
      gsize size = ends[byte];

      ends[byte] = start;
      start += size;
    }
  for (gsize i = 0; i < count; i++)
    spare[ends[(guint8) (entries[i].chunk >> shift)]++] = entries[i];
  memcpy (entries, spare, count * sizeof (Entry));
  return TRUE;
}

static void
sort_by_chunk (Entry *entries, Entry *spare, gsize count, GCancellable *cancellable)
{
  gsize ends[N_BUCKETS];

  if (count <= FEW_ENTRIES)
    sort_by_insertion (entries, count);
  else if (!g_cancellable_is_cancelled (cancellable) && distribute (entries, spare, count, ends))
    for (gsize byte = 0, start = 0; byte < N_BUCKETS; start = ends[byte++])
      if (ends[byte] - start > 1)
        sort_by_chunk (entries + start, spare, ends[byte] - start, cancellable);
}

static void
read_burst (const PlaitSpan *keys, Entry *const *burst, guint count, gsize depth)
{
  for (guint i = 0; i < count; i++)
    __builtin_prefetch (&keys[burst[i]->index]);
  for (guint i = 0; i < count; i++)
    __builtin_prefetch (keys[burst[i]->index].data + depth);
  for (guint i = 0; i < count; i++)
    burst[i]->chunk = plait_order_read_chunk (keys[burst[i]->index], depth);
}

/* Once they have been sorted on one chunk, the keys of neighbouring entries lie far apart. So they
 * are read in bursts, across the @ties, which have one depth and are mostly small. */
static void
read_chunks (const PlaitKeySort *sort, const Tie *ties, guint n_ties)
{
  Entry *burst[PLAIT_FETCH_BURST];
  guint count = 0;

  for (const Tie *tie = ties; tie < ties + n_ties; tie++)
    for (gsize i = 0; i < tie->count; i++)
      {
        burst[count++] = &sort->entries[tie->first + i];
        if (count == PLAIT_FETCH_BURST || (i + 1 == tie->count && tie + 1 == ties + n_ties))
          {
            read_burst (sort->keys, burst, count, tie->depth);
            count = 0;
          }
      }
}

/* No key is the start of another, so keys that agree up to the end of one of them are equal. */
static void
list_deeper_ties (const PlaitSpan *keys, const Entry *entries, Tie tie, GArray *ties)
{
  gsize end = tie.first + tie.count;

  for (gsize first = tie.first; first < end;)
    {
      Tie deeper = { first, 1, tie.depth + CHUNK_BYTES };

      while (first + deeper.count < end &&
             entries[first + deeper.count].chunk == entries[first].chunk)
        deeper.count++;
      if (deeper.count > 1 && keys[entries[first].index].len > deeper.depth)
        g_array_append_val (ties, deeper);
      first += deeper.count;
    }
}

static void
sort_part (const PlaitKeySort *sort, Tie part)
{
  g_autoptr (GArray) ties = g_array_new (FALSE, FALSE, sizeof (Tie));

  g_array_append_val (ties, part);
  while (ties->len > 0 && !g_cancellable_is_cancelled (sort->cancellable))
    {
      g_autoptr (GArray) level = ties;

      ties = g_array_new (FALSE, FALSE, sizeof (Tie));
      for (guint i = 0; i < level->len; i++)
        {
          const Tie *tie = &g_array_index (level, Tie, i);

          if (i % PLAIT_FETCH_BURST == 0 && tie->depth > part.depth)
            read_chunks (sort, tie, MIN (PLAIT_FETCH_BURST, level->len - i));
          sort_by_chunk (sort->entries + tie->first, sort->spare + part.first, tie->count,
                         sort->cancellable);
          list_deeper_ties (sort->keys, sort->entries, *tie, ties);
        }
    }
}

/* Moves @all past the start that every key shares, and distributes them as above. */
static gboolean
distribute_all (const PlaitKeySort *sort, Tie *all, gsize *ends)
{
  while (!distribute (sort->entries, sort->spare, sort->count, ends))
    {
      if (sort->keys[0].len <= all->depth + CHUNK_BYTES ||
          g_cancellable_is_cancelled (sort->cancellable))
        return FALSE;

      all->depth += CHUNK_BYTES;
      read_chunks (sort, all, 1);
    }

  return TRUE;
}

static void
divide (PlaitKeySort *sort)
{
  Tie rest = { 0, sort->count, 0 };
  gsize ends[N_BUCKETS];

  read_chunks (sort, &rest, 1);
  if (sort->count > PART_ENTRIES && distribute_all (sort, &rest, ends))
    for (guint byte = 0; byte < N_BUCKETS && ends[byte] < sort->count; byte++)
      if (ends[byte] - rest.first >= PART_ENTRIES)
        {
          g_array_append_val (sort->parts,
                              ((Tie){ rest.first, ends[byte] - rest.first, rest.depth }));
          rest = (Tie){ ends[byte], sort->count - ends[byte], rest.depth };
        }

  g_array_append_val (sort->parts, rest);
}

PlaitKeySort *
plait_key_sort_new (const PlaitSpan *keys, gsize count, GCancellable *cancellable)
{
  PlaitKeySort *sort = g_new (PlaitKeySort, 1);

  *sort = (PlaitKeySort){ keys,
                          count,
                          cancellable,
                          g_new (Entry, count),
                          g_new (Entry, count),
                          g_array_new (FALSE, FALSE, sizeof (Tie)),
                          0 };
  if (count == 0)
    return sort;

  plait_fetch_prepare (sort->entries);
  plait_fetch_prepare (sort->spare);
  for (gsize i = 0; i < count; i++)
    sort->entries[i] = (Entry){ .index = i };
  divide (sort);
  return sort;
}

void
plait_key_sort_work (PlaitKeySort *sort)
{
  for (guint next; (next = (guint) g_atomic_int_add (&sort->n_taken, 1)) < sort->parts->len;)
    sort_part (sort, g_array_index (sort->parts, Tie, next));
}

gsize *
plait_key_sort_finish (PlaitKeySort *sort)
{
  plait_key_sort_work (sort);

  /* Pages that have been used are quicker than fresh ones. */
  gsize *order = g_realloc_n (sort->spare, sort->count, sizeof (gsize));

  for (gsize i = 0; i < sort->count; i++)
    order[i] = sort->entries[i].index;
  g_free (sort->entries);
  g_array_unref (sort->parts);
  g_free (sort);
  return order;
}

gsize *
plait_order_sort_keys (const PlaitSpan *keys, gsize count, GCancellable *cancellable)
{
  return plait_key_sort_finish (plait_key_sort_new (keys, count, cancellable));
}
