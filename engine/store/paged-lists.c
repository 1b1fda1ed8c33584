#include "engine/store/paged-lists.h"

PlaitPagedLists
plait_paged_lists_make (PlaitPager *pager, gboolean is_cold)
{
  return (PlaitPagedLists){ .bytes = plait_paged_array_new (pager, 0, is_cold),
                            .bounds = plait_paged_array_new (pager, 0, is_cold) };
}

void
plait_paged_lists_begin (PlaitPagedLists *lists)
{
  guint64 end = lists->bytes->size;

  if (lists->count++ == 0)
    plait_paged_array_append (lists->bounds, &end, sizeof end);
  plait_paged_array_append (lists->bounds, &end, sizeof end);
}

void
plait_paged_lists_append (PlaitPagedLists *lists, gconstpointer bytes, gsize size)
{
  plait_paged_array_append (lists->bytes, bytes, size);
  plait_paged_array_write (lists->bounds, lists->count, &lists->bytes->size, sizeof (guint64));
}

void
plait_paged_lists_add (PlaitPagedLists *lists, PlaitSpan list)
{
  plait_paged_lists_begin (lists);
  plait_paged_lists_append (lists, list.data, list.len);
}

PlaitPagedLists
plait_paged_lists_plan (PlaitPager *pager, guint64 count)
{
  return (PlaitPagedLists){ count, .bounds = plait_paged_array_new (
                                       pager, (count + 1) * sizeof (guint64), FALSE) };
}

/* The bound after each list goes to its start, from where filing the items moves it to its end. */
void
plait_paged_lists_lay_out (PlaitPagedLists *lists)
{
  guint64 start = 0;

  for (guint64 bound = 1; bound <= lists->count; bound++)
    {
      guint64 size;

      plait_paged_array_read (lists->bounds, bound, &size, sizeof size);
      plait_paged_array_write (lists->bounds, bound, &start, sizeof start);
      start += size;
    }

  lists->bytes = plait_paged_array_new (lists->bounds->pager, start, FALSE);
}
