/* Sorts values within partitions, and keeps each distinct one with the items that have it. The
 * distinct values are ranked from 0, and those of one partition have ranks in a row. It spills past
 * the budget, and the ranks are the same whether or not it does.
 *
 * Add the values and finish it, on one thread at a time. Then any threads may read it. */
#pragma once

#include "engine/store/paged-lists.h"
#include "engine/store/sorter.h"

typedef struct
{
  guint32 number;
  guint32 first; /* The ranks of its values. */
  guint32 end;
} PlaitValuePartition;

typedef struct
{
  PlaitPagedLists keys;   /* Of each partition. */
  PlaitPagedLists values; /* For each rank, as the first item gave it. */
  PlaitPagedLists items;  /* For each rank, guint32s in the order that they were added. */

  /*< private >*/
  PlaitPager *pager;
  PlaitSorter *sorter; /* NULL once it is finished. */
  GString *scratch;
  PlaitPagedArray *firsts; /* The first rank of each partition, and the count of ranks. */
  PlaitPagedArray *slots;  /* A hash table of the partitions. */
  guint64 n_slots;
} PlaitValueIndex;

/* @pager must outlive it, and owns its arrays. */
PlaitValueIndex *plait_value_index_new (PlaitPager *pager);
void plait_value_index_free (PlaitValueIndex *index);

/* Values go by the bytes of their @order, none of which may be the start of another. Those with the
 * same @key and @order are one. */
gboolean plait_value_index_add (PlaitValueIndex *index,
                                PlaitSpan key,
                                PlaitSpan order,
                                PlaitSpan value,
                                guint32 item,
                                GError **error);

/* It takes a while. */
gboolean plait_value_index_finish (PlaitValueIndex *index, GError **error);

/* The partition that has @key, or one without ranks. @scratch is overwritten. */
PlaitValuePartition
plait_value_index_find (const PlaitValueIndex *index, PlaitSpan key, GString *scratch);

/* The partition that has @number, and the one that holds @rank. */
PlaitValuePartition plait_value_index_get_partition (const PlaitValueIndex *index, guint32 number);
PlaitValuePartition plait_value_index_find_rank (const PlaitValueIndex *index, guint32 rank);

/* Returns a new array of its pager, which has a guint32 for each item below @n_items: one more than
 * its rank, or 0 if it was not added. */
PlaitPagedArray *plait_value_index_rank_items (const PlaitValueIndex *index, guint64 n_items);

static inline guint32
plait_value_index_get_first_item (const PlaitValueIndex *index, guint32 rank)
{
  return plait_paged_array_get (
      index->items.bytes, plait_paged_lists_find (&index->items, rank, sizeof (guint32)).start);
}
