#include "engine/nodes/merge/join/index/free-rows.h"

PlaitFreeRows
plait_free_rows_make (PlaitPager *pager, const PlaitPagedLists *groups, PlaitMarks *marks)
{
  return (PlaitFreeRows){ groups, marks,
                          plait_paged_array_new (pager, groups->count * sizeof (guint32), FALSE) };
}

PlaitListExtent
plait_free_rows_find (PlaitFreeRows *rows, guint64 group)
{
  PlaitListExtent extent = plait_paged_lists_find (rows->groups, group, sizeof (guint32));
  guint64 known = extent.start + plait_paged_array_get (rows->n_used, group);
  guint64 place = known;

  while (place < extent.end &&
         !plait_free_rows_has (rows, plait_paged_array_get (rows->groups->bytes, place)))
    place++;
  if (place > known)
    plait_paged_array_set (rows->n_used, group, (guint32) (place - extent.start));
  return (PlaitListExtent){ place, MAX (place, extent.end) };
}
