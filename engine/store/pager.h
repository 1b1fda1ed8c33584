/* Room for arrays that are read and written in any order. They stay in memory while the budget
 * lasts. Past it, whole arrays move to a temporary file, and are reached through a cache of pages.
 *
 * Any threads may read and write different bytes at once. An array may be made, grown or freed only
 * while no other thread uses the pager. After a fault the file reads as zeros, so check the pager
 * before a result is used. */
#pragma once

#include "engine/base/span.h"
#include "engine/store/workspace.h"

typedef struct _PlaitPager PlaitPager;

typedef struct
{
  guint64 size;

  /*< private >*/
  char *memory;
  guint64 in_memory; /* All of @size, or 0 once it is in the file. */
  guint64 room;
  GArray *extents; /* Where its pieces start in the file; NULL while it is in memory. */
  gboolean is_cold;
  PlaitPager *pager;
} PlaitPagedArray;

/* @workspace must outlive it. Freeing it frees the arrays that are left. */
PlaitPager *plait_pager_new (const PlaitWorkspace *workspace);
void plait_pager_free (PlaitPager *pager);

const PlaitWorkspace *plait_pager_get_workspace (const PlaitPager *pager);

/* Whether there has been a fault or a cancel, which the check then gives. Long work stops at it. */
gboolean plait_pager_has_stopped (PlaitPager *pager);
gboolean plait_pager_check (PlaitPager *pager, GError **error);

/* It has @size zeros. One that @is_cold is seldom read, so it is the first to leave memory. */
PlaitPagedArray *plait_paged_array_new (PlaitPager *pager, guint64 size, gboolean is_cold);
void plait_paged_array_free (PlaitPagedArray *array);

void plait_paged_array_append (PlaitPagedArray *array, gconstpointer bytes, gsize size);

/* For the functions below alone. */
void
plait_paged_array_read_filed (const PlaitPagedArray *array, guint64 offset, char *into, gsize size);
void plait_paged_array_write_filed (PlaitPagedArray *array, guint64 offset, PlaitSpan bytes);
PlaitSpan plait_paged_array_view_filed (const PlaitPagedArray *array,
                                        guint64 start,
                                        guint64 end,
                                        GString *scratch);

/* Both take the array as one of items of @size bytes. */

static inline void
plait_paged_array_read (const PlaitPagedArray *array, guint64 index, gpointer item, gsize size)
{
  if (G_LIKELY ((index + 1) * size <= array->in_memory))
    memcpy (item, array->memory + index * size, size);
  else
    plait_paged_array_read_filed (array, index * size, item, size);
}

static inline void
plait_paged_array_write (PlaitPagedArray *array, guint64 index, gconstpointer item, gsize size)
{
  if (G_LIKELY ((index + 1) * size <= array->in_memory))
    memcpy (array->memory + index * size, item, size);
  else
    plait_paged_array_write_filed (array, index * size, (PlaitSpan){ item, size });
}

/* The same for an array of guint32. */

static inline guint32
plait_paged_array_get (const PlaitPagedArray *array, guint64 index)
{
  guint32 item;

  plait_paged_array_read (array, index, &item, sizeof item);
  return item;
}

static inline void
plait_paged_array_set (PlaitPagedArray *array, guint64 index, guint32 item)
{
  plait_paged_array_write (array, index, &item, sizeof item);
}

/* The bytes from @start to @end, valid until the array or @scratch changes. After a fault they may
 * be none. */
static inline PlaitSpan
plait_paged_array_view (const PlaitPagedArray *array, guint64 start, guint64 end, GString *scratch)
{
  if (G_LIKELY (start < end && end <= array->in_memory))
    return (PlaitSpan){ array->memory + start, (gsize) (end - start) };
  return plait_paged_array_view_filed (array, start, end, scratch);
}

/* See fetch.h. */
G_ALWAYS_INLINE static inline void
plait_paged_array_fetch (const PlaitPagedArray *array, guint64 offset)
{
  if (offset < array->in_memory)
    __builtin_prefetch (array->memory + offset);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitPagedArray, plait_paged_array_free)
