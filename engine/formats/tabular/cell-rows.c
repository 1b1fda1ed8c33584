#include "engine/formats/tabular/cell-rows.h"

PlaitCellRows *
plait_cell_rows_new (void)
{
  PlaitCellRows *rows = g_new0 (PlaitCellRows, 1);

  rows->rows = g_array_new (FALSE, FALSE, sizeof (PlaitCellRow));
  rows->cells = g_array_new (FALSE, FALSE, sizeof (PlaitFilledCell));
  rows->texts = g_string_chunk_new (4096);
  return rows;
}

void
plait_cell_rows_free (PlaitCellRows *rows)
{
  g_array_unref (rows->rows);
  g_array_unref (rows->cells);
  g_string_chunk_free (rows->texts);
  g_free (rows);
}

PlaitSpan
plait_cell_rows_keep_text (PlaitCellRows *rows, PlaitSpan text)
{
  return (PlaitSpan){ g_string_chunk_insert_len (rows->texts, text.data, (gssize) text.len),
                      text.len };
}

PlaitCellRow *
plait_cell_rows_end_row (PlaitCellRows *rows, guint64 line)
{
  PlaitCellRow row = {
    .line = line,
    .next_line = line + 1,
    .first_cell = rows->n_ended_cells,
    .n_cells = rows->cells->len - rows->n_ended_cells,
  };

  if (row.n_cells == 0)
    return NULL;

  rows->n_ended_cells = rows->cells->len;
  g_array_append_val (rows->rows, row);
  return plait_cell_rows_get (rows, rows->rows->len - 1);
}
