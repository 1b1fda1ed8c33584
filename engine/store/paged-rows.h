/* Records kept in paged lists, a list for each, so that any of them can be read by its number. */
#pragma once

#include "engine/record/batch.h"
#include "engine/store/paged-lists.h"

/* It fails past PLAIT_MAX_INDEXED_ROWS, so twice a row's number still fits a guint32. */
gboolean plait_paged_rows_add (PlaitPagedLists *rows, const PlaitBatch *batch, GError **error);

/* Valid until @rows or @scratch changes. After a fault it is an empty object. */
static inline PlaitSpan
plait_paged_rows_get (const PlaitPagedLists *rows, guint64 number, GString *scratch)
{
  PlaitSpan row = plait_paged_lists_get (rows, number, scratch);

  return row.len > 0 ? row : PLAIT_SPAN ("{}");
}

/* Returns a new batch of some of them, the first of which is number @first. That must exist. */
PlaitBatch *plait_paged_rows_read (const PlaitPagedLists *rows, guint64 first);
