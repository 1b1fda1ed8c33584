/* A stable radix sort of order keys. Each entry carries eight bytes of its key, so that most of the
 * work runs through memory in order and never follows a pointer. */
#include "engine/record/order.h"

#include "engine/base/fetch.h"

#define CHUNK_BYTES 8

/* Up to this many entries, insertion beats counting. */
#define FEW_ENTRIES 48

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

static void
sort_by_chunk (Entry *entries, Entry *spare, gsize count, GCancellable *cancellable)
{
  if (count <= FEW_ENTRIES)
    {
      sort_by_insertion (entries, count);
      return;
    }

  gsize ends[256] = { 0 };
  guint64 differing = 0;

  for (gsize i = 1; i < count; i++)
    differing |= entries[i].chunk ^ entries[0].chunk;
  if (differing == 0 || g_cancellable_is_cancelled (cancellable))
    return;

  int shift = MAX (64 - 8 - __builtin_clzll (differing), 0);

  for (gsize i = 0; i < count; i++)
    ends[(guint8) (entries[i].chunk >> shift)]++;
  for (gsize byte = 0, start = 0; byte < G_N_ELEMENTS (ends); byte++)
    {
      gsize size = ends[byte];

      ends[byte] = start;
      start += size;
    }
  for (gsize i = 0; i < count; i++)
    spare[ends[(guint8) (entries[i].chunk >> shift)]++] = entries[i];
  memcpy (entries, spare, count * sizeof (Entry));

  for (gsize byte = 0, start = 0; byte < G_N_ELEMENTS (ends); start = ends[byte++])
    if (ends[byte] - start > 1)
      sort_by_chunk (entries + start, spare, ends[byte] - start, cancellable);
}

/* Once they have been sorted on one chunk, the keys of neighbouring entries lie far apart. */
static void
read_chunks (const PlaitSpan *keys, Entry *entries, gsize count, gsize depth)
{
  for (gsize first = 0; first < count; first += PLAIT_FETCH_BURST)
    {
      gsize end = MIN (first + PLAIT_FETCH_BURST, count);

      for (gsize i = first; i < end; i++)
        __builtin_prefetch (&keys[entries[i].index]);
      for (gsize i = first; i < end; i++)
        __builtin_prefetch (keys[entries[i].index].data + depth);
      for (gsize i = first; i < end; i++)
        entries[i].chunk = plait_order_read_chunk (keys[entries[i].index], depth);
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

gsize *
plait_order_sort_keys (const PlaitSpan *keys, gsize count, GCancellable *cancellable)
{
  if (count == 0)
    return NULL;

  g_autofree Entry *entries = g_new0 (Entry, count);
  g_autofree Entry *spare = g_new (Entry, count);
  g_autoptr (GArray) ties = g_array_new (FALSE, FALSE, sizeof (Tie));
  Tie tie = { 0, count, 0 };

  plait_fetch_prepare (entries);
  plait_fetch_prepare (spare);
  for (gsize i = 0; i < count; i++)
    entries[i].index = i;

  g_array_append_val (ties, tie);
  while (ties->len > 0 && !g_cancellable_is_cancelled (cancellable))
    {
      tie = g_array_index (ties, Tie, ties->len - 1);
      g_array_set_size (ties, ties->len - 1);

      read_chunks (keys, entries + tie.first, tie.count, tie.depth);
      sort_by_chunk (entries + tie.first, spare, tie.count, cancellable);
      list_deeper_ties (keys, entries, tie, ties);
    }

  /* Pages that have been used are quicker than fresh ones. */
  gsize *order = g_realloc_n (g_steal_pointer (&spare), count, sizeof (gsize));

  for (gsize i = 0; i < count; i++)
    order[i] = entries[i].index;
  return order;
}
