#include "engine/nodes/common/row-index.h"

void
plait_row_index_init (PlaitRowIndex *index)
{
  index->rows = g_array_new (FALSE, FALSE, sizeof (PlaitIndexedRow));
  index->groups = g_array_new (FALSE, FALSE, sizeof (PlaitRowGroup));
  index->batches = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_batch_unref);
}

void
plait_row_index_clear (PlaitRowIndex *index)
{
  g_array_unref (index->rows);
  g_array_unref (index->groups);
  g_ptr_array_unref (index->batches);
}

void
plait_row_index_widen (PlaitRowIndex *index, guint n_groups)
{
  guint n_old = index->groups->len;

  g_array_set_size (index->groups, n_groups);
  for (guint i = n_old; i < n_groups; i++)
    g_array_index (index->groups, PlaitRowGroup, i) = (PlaitRowGroup){ PLAIT_NO_ROW, PLAIT_NO_ROW };
}

void
plait_row_index_add (PlaitRowIndex *index, PlaitBatch *rows, const guint *groups, guint n_groups)
{
  guint n_old = index->rows->len;

  g_ptr_array_add (index->batches, plait_batch_ref (rows));
  g_array_set_size (index->rows, n_old + rows->n_records);
  plait_row_index_widen (index, n_groups);

  for (guint i = 0; i < rows->n_records; i++)
    {
      guint row = n_old + i;

      *plait_row_index_get_row (index, row) = (PlaitIndexedRow){ plait_batch_get (rows, i),
                                                                 groups[i], PLAIT_NO_ROW, 0 };
      if (groups[i] == PLAIT_NO_NAME)
        continue;

      PlaitRowGroup *group = &g_array_index (index->groups, PlaitRowGroup, groups[i]);

      if (group->first == PLAIT_NO_ROW)
        group->first = row;
      else
        plait_row_index_get_row (index, group->last)->next = row;
      group->last = row;
    }
}

PlaitIndexedRow *
plait_row_index_pop (PlaitRowIndex *index, guint group)
{
  PlaitRowGroup *rows = &g_array_index (index->groups, PlaitRowGroup, group);

  if (rows->first == PLAIT_NO_ROW)
    return NULL;

  PlaitIndexedRow *row = plait_row_index_get_row (index, rows->first);

  rows->first = row->next;
  if (rows->first == PLAIT_NO_ROW)
    rows->last = PLAIT_NO_ROW;
  return row;
}
