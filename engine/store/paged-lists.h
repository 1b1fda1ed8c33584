/* Many lists of bytes, numbered from 0, in two paged arrays. The pager's rules hold for them.
 *
 * Either begin each list and append to it, in order. Or plan them all, file each item so that it is
 * counted, lay them out, and file the same items again. Each list has its own in the order filed.
 */
#pragma once

#include "engine/store/pager.h"

/* The pager owns its arrays. */
typedef struct
{
  guint64 count;
  PlaitPagedArray *bytes; /* NULL until planned lists are laid out. */

  /*< private >*/
  PlaitPagedArray *bounds; /* List N runs from bound N to the next. */
} PlaitPagedLists;

/* Where a list stands in the bytes, or counted in items. */
typedef struct
{
  guint64 start;
  guint64 end;
} PlaitListExtent;

PlaitPagedLists plait_paged_lists_make (PlaitPager *pager, gboolean is_cold);
void plait_paged_lists_begin (PlaitPagedLists *lists);
void plait_paged_lists_append (PlaitPagedLists *lists, gconstpointer bytes, gsize size);

/* Both at once. */
void plait_paged_lists_add (PlaitPagedLists *lists, PlaitSpan list);

PlaitPagedLists plait_paged_lists_plan (PlaitPager *pager, guint64 count);
void plait_paged_lists_lay_out (PlaitPagedLists *lists);

/* All items have one @size. */
static inline void
plait_paged_lists_file (PlaitPagedLists *lists, guint64 list, gconstpointer item, gsize size)
{
  guint64 bound;

  plait_paged_array_read (lists->bounds, list + 1, &bound, sizeof bound);
  plait_paged_array_write (lists->bounds, list + 1, &(guint64){ bound + size }, sizeof bound);
  if (lists->bytes != NULL)
    plait_paged_array_write (lists->bytes, bound / size, item, size);
}

/* In items of @size bytes. */
static inline PlaitListExtent
plait_paged_lists_find (const PlaitPagedLists *lists, guint64 list, gsize size)
{
  guint64 start;
  guint64 end;

  plait_paged_array_read (lists->bounds, list, &start, sizeof start);
  plait_paged_array_read (lists->bounds, list + 1, &end, sizeof end);
  return (PlaitListExtent){ start / size, MAX (start, end) / size };
}

/* As plait_paged_array_view(). */
static inline PlaitSpan
plait_paged_lists_get (const PlaitPagedLists *lists, guint64 list, GString *scratch)
{
  PlaitListExtent extent = plait_paged_lists_find (lists, list, 1);

  return plait_paged_array_view (lists->bytes, extent.start, extent.end, scratch);
}

static inline gboolean
plait_paged_lists_are_in_memory (const PlaitPagedLists *lists)
{
  return lists->bounds->in_memory > 0 && lists->bytes->in_memory > 0;
}

/* These prefetch where a list stands, and then its start. */
G_ALWAYS_INLINE static inline void
plait_paged_lists_fetch (const PlaitPagedLists *lists, guint64 list)
{
  plait_paged_array_fetch (lists->bounds, list * sizeof (guint64));
}

G_ALWAYS_INLINE static inline void
plait_paged_lists_fetch_list (const PlaitPagedLists *lists, guint64 list)
{
  const guint64 cache_line = 64;
  guint64 start = plait_paged_lists_are_in_memory (lists)
                      ? plait_paged_lists_find (lists, list, 1).start
                      : 0;

  plait_paged_array_fetch (lists->bytes, start);
  plait_paged_array_fetch (lists->bytes, start + cache_line);
}
