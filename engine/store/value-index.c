#include "engine/store/value-index.h"

#include "engine/base/hash.h"

#define RANKS_BETWEEN_CHECKS 4096

PlaitValueIndex *
plait_value_index_new (PlaitPager *pager)
{
  PlaitValueIndex *index = g_new (PlaitValueIndex, 1);

  *index = (PlaitValueIndex){
    .keys = plait_paged_lists_make (pager, FALSE),
    .values = plait_paged_lists_make (pager, FALSE),
    .items = plait_paged_lists_make (pager, FALSE),
    .pager = pager,
    .sorter = plait_sorter_new (plait_pager_get_workspace (pager), TRUE),
    .scratch = g_string_new (NULL),
    .firsts = plait_paged_array_new (pager, 0, FALSE),
  };
  return index;
}

void
plait_value_index_free (PlaitValueIndex *index)
{
  g_clear_pointer (&index->sorter, plait_sorter_free);
  g_string_free (index->scratch, TRUE);
  g_free (index);
}

/* It is sorted by the key's length, the key and the order, and carries the item and the value. */
gboolean
plait_value_index_add (PlaitValueIndex *index,
                       PlaitSpan key,
                       PlaitSpan order,
                       PlaitSpan value,
                       guint32 item,
                       GError **error)
{
  GString *bytes = g_string_set_size (index->scratch, plait_count_get_size (key.len));

  plait_count_write (bytes->str, key.len);
  plait_append (bytes, key);
  plait_append (bytes, order);

  gsize sorted_by = bytes->len;

  plait_append (bytes, (PlaitSpan){ (const char *) &item, sizeof item });
  plait_append (bytes, value);
  return plait_sorter_add (index->sorter, (PlaitSpan){ bytes->str, sorted_by },
                           (PlaitSpan){ bytes->str + sorted_by, bytes->len - sorted_by }, error);
}

static PlaitSpan
read_key (PlaitSpan sorted_by)
{
  guint64 length;
  const char *start = plait_count_read (sorted_by.data, &length);

  return (PlaitSpan){ start, (gsize) length };
}

static void
end_partition (PlaitValueIndex *index)
{
  plait_paged_array_append (index->firsts, &(guint32){ (guint32) index->values.count },
                            sizeof (guint32));
}

static void
begin_rank (PlaitValueIndex *index, const PlaitEntry *entry, GString *last)
{
  PlaitSpan key = read_key (entry->key);

  if (last->len == 0 || !plait_span_equal (key, read_key (plait_span_of_string (last))))
    {
      end_partition (index);
      plait_paged_lists_add (&index->keys, key);
    }

  plait_paged_lists_add (&index->values, plait_span_between (entry->value.data + sizeof (guint32),
                                                             plait_span_end (entry->value)));
  plait_paged_lists_begin (&index->items);
  plait_append (g_string_truncate (last, 0), entry->key);
}

/* A slot is 0, or else one more than the number of a partition. */
static void
hash_partitions (PlaitValueIndex *index)
{
  index->n_slots = (guint64) 2 << g_bit_storage (index->keys.count);
  index->slots = plait_paged_array_new (index->pager, index->n_slots * sizeof (guint32), FALSE);

  for (guint32 number = 0; number < index->keys.count; number++)
    {
      guint64 slot = plait_key_hash (plait_paged_lists_get (&index->keys, number, index->scratch));

      if (number % RANKS_BETWEEN_CHECKS == 0 && plait_pager_has_stopped (index->pager))
        return;

      while (plait_paged_array_get (index->slots, slot & (index->n_slots - 1)) != 0)
        slot++;
      plait_paged_array_set (index->slots, slot & (index->n_slots - 1), number + 1);
    }
}

gboolean
plait_value_index_finish (PlaitValueIndex *index, GError **error)
{
  GString *last = g_string_truncate (index->scratch, 0);
  PlaitEntry entry;

  if (!plait_sorter_finish (index->sorter, error))
    return FALSE;

  for (guint64 place = 0; plait_sorter_get (index->sorter, place, &entry); place++)
    {
      if (!plait_span_equal (entry.key, plait_span_of_string (last)))
        begin_rank (index, &entry, last);
      plait_paged_lists_append (&index->items, entry.value.data, sizeof (guint32));
    }

  if (!plait_sorter_check (index->sorter, error))
    return FALSE;

  g_clear_pointer (&index->sorter, plait_sorter_free);
  end_partition (index);
  hash_partitions (index);
  return plait_pager_check (index->pager, error);
}

PlaitValuePartition
plait_value_index_get_partition (const PlaitValueIndex *index, guint32 number)
{
  guint32 first = plait_paged_array_get (index->firsts, number);
  guint32 end = plait_paged_array_get (index->firsts, (guint64) number + 1);

  return (PlaitValuePartition){ number, first, MAX (first, end) };
}

PlaitValuePartition
plait_value_index_find (const PlaitValueIndex *index, PlaitSpan key, GString *scratch)
{
  for (guint64 slot = plait_key_hash (key);; slot++)
    {
      guint32 held = plait_paged_array_get (index->slots, slot & (index->n_slots - 1));

      if (held == 0)
        return (PlaitValuePartition){ 0 };
      if (plait_span_equal (key, plait_paged_lists_get (&index->keys, held - 1, scratch)))
        return plait_value_index_get_partition (index, held - 1);
    }
}

PlaitValuePartition
plait_value_index_find_rank (const PlaitValueIndex *index, guint32 rank)
{
  guint32 low = 0;

  for (guint32 count = (guint32) index->keys.count; count > 1; count -= count / 2)
    if (plait_paged_array_get (index->firsts, low + count / 2) <= rank)
      low += count / 2;
  return plait_value_index_get_partition (index, low);
}

PlaitPagedArray *
plait_value_index_rank_items (const PlaitValueIndex *index, guint64 n_items)
{
  PlaitPagedArray *ranks = plait_paged_array_new (index->pager, n_items * sizeof (guint32), FALSE);

  for (guint32 rank = 0; rank < index->items.count; rank++)
    {
      PlaitListExtent items = plait_paged_lists_find (&index->items, rank, sizeof (guint32));

      if (rank % RANKS_BETWEEN_CHECKS == 0 && plait_pager_has_stopped (index->pager))
        break;
      for (guint64 place = items.start; place < items.end; place++)
        plait_paged_array_set (ranks, plait_paged_array_get (index->items.bytes, place), rank + 1);
    }

  return ranks;
}
