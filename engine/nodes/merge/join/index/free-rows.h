/* Finds the rows of a group that are not yet used, without passing the others again and again. */
#pragma once

#include "engine/nodes/merge/join/join-finder.h"
#include "engine/store/value-index.h"

typedef struct
{
  const PlaitPagedLists *groups;
  PlaitMarks *marks;
  PlaitPagedArray *n_used; /* For each group: how many of its first rows are known to be. */
} PlaitFreeRows;

/* The groups and the marks must outlive the result. */
PlaitFreeRows
plait_free_rows_make (PlaitPager *pager, const PlaitPagedLists *groups, PlaitMarks *marks);

/* Where the rows of @group stand from the first that is free. Later ones may be used. */
PlaitListExtent plait_free_rows_find (PlaitFreeRows *rows, guint64 group);

static inline gboolean
plait_free_rows_has (const PlaitFreeRows *rows, guint32 row)
{
  return plait_marks_get (rows->marks, row) != PLAIT_MARK_USED;
}
