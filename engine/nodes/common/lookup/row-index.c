#include "engine/nodes/common/lookup/row-index.h"

#include "engine/base/fetch.h"

PlaitRowIndex *
plait_row_index_new (void)
{
  PlaitRowIndex *index = g_new (PlaitRowIndex, 1);

  *index = (PlaitRowIndex){
    .keys = plait_names_new (),
    .rows = g_array_new (FALSE, FALSE, sizeof (PlaitIndexedRow)),
    .groups = g_array_new (FALSE, FALSE, sizeof (PlaitRowGroup)),
    .first_repeat = PLAIT_NO_ROW,
  };
  return index;
}

void
plait_row_index_free (PlaitRowIndex *index)
{
  plait_names_free (index->keys);
  g_array_unref (index->rows);
  g_array_unref (index->groups);
  plait_batch_arena_clear (&index->arena);
  g_free (index);
}

gboolean
plait_row_index_has_room (const PlaitRowIndex *index, const PlaitBatch *rows)
{
  return (guint64) index->rows->len + rows->n_records <= PLAIT_MAX_NAMES &&
         plait_batch_get_lines (rows).len <= G_MAXUINT;
}

static inline void
chain (PlaitRowIndex *index, guint row, guint number, gboolean is_new)
{
  PlaitRowGroup *group = &g_array_index (index->groups, PlaitRowGroup, number);

  if (is_new)
    {
      *group = (PlaitRowGroup){ row, row };
      index->n_plain += number == row;
      return;
    }

  g_array_index (index->rows, PlaitIndexedRow, group->last).next = row;
  group->last = row;
  index->first_repeat = MIN (index->first_repeat, row);
}

void
plait_row_index_add (PlaitRowIndex *index, PlaitBatch *rows, const PlaitSpan *keys)
{
  g_autofree guint *groups = g_new (guint, rows->n_records);
  PlaitBatch *kept = plait_batch_arena_put (&index->arena, rows);
  guint first_row = index->rows->len;
  guint next_group = index->groups->len;

  plait_names_add_many (index->keys, keys, rows->n_records, groups);
  g_array_set_size (index->rows, first_row + rows->n_records);
  g_array_set_size (index->groups, plait_names_get_count (index->keys));
  plait_fetch_prepare (index->rows->data);
  plait_fetch_prepare (index->groups->data);

  for (guint i = 0; i < rows->n_records; i++)
    {
      PlaitSpan text = plait_batch_get (kept, i);

      g_array_index (index->rows, PlaitIndexedRow, first_row + i) =
          (PlaitIndexedRow){ text.data, (guint) text.len, PLAIT_NO_ROW };
      if (groups[i] != PLAIT_NO_NAME)
        chain (index, first_row + i, groups[i], groups[i] == next_group);
      next_group += groups[i] == next_group;
    }
}

guint64
plait_row_index_get_size (const PlaitRowIndex *index)
{
  return index->arena.size + plait_names_get_size (index->keys) +
         (guint64) index->rows->len * sizeof (PlaitIndexedRow) +
         (guint64) index->groups->len * sizeof (PlaitRowGroup);
}
