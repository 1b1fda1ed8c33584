#include "engine/formats/csv/csv-list.h"

#include "engine/base/limits.h"
#include "engine/formats/csv/formula.h"
#include "engine/record/key-rules.h"

/* Whether the row from @start, which @cursor has just ended, makes a record. */
static gboolean
is_filled (const char *start, const PlaitCsvCursor *cursor, guint n_cells, gboolean has_text)
{
  if (n_cells == 1 && cursor->dialect.skips_blank_lines)
    has_text = plait_text_trim (cursor->cell).len > 0;
  return has_text || plait_csv_is_empty_text (start, cursor);
}

static void
add_cell (PlaitCellRows *rows, const PlaitCsvCursor *cursor, guint column)
{
  PlaitSpan text = cursor->cell;

  if (text.data < cursor->first || text.data >= cursor->end)
    text = plait_cell_rows_keep_text (rows, text);
  if (cursor->dialect.unwraps_formulas)
    text = plait_formula_unprotect (text);
  plait_cell_rows_add_cell (rows, (PlaitFilledCell){ .column = column, .value = text });
}

PlaitCellRow *
plait_csv_list_row (PlaitCsvCursor *cursor, PlaitPlace *place, PlaitCellRows *rows)
{
  const char *start = cursor->at;
  guint64 line = place->line;
  guint n_before = rows->cells->len;
  guint width = 0;
  guint column = 0;
  gboolean is_broken = FALSE;
  gboolean has_stray_quote = FALSE;

  do
    {
      const char *cell_start = cursor->at;

      width += !is_broken;
      is_broken |= plait_csv_read_cell (cursor) >= PLAIT_CELL_UNCLOSED;
      has_stray_quote |= cursor->cell.data == cell_start &&
                         memchr (cell_start, '"', cursor->cell.len) != NULL;
      if (cursor->cell.len > 0 && column <= PLAIT_MAX_COLUMNS)
        add_cell (rows, cursor, column);
      column++;
    }
  while (cursor->row_end == NULL);

  plait_place_advance (place, plait_span_between (start, cursor->at));
  if (!is_filled (start, cursor, column, rows->cells->len > n_before))
    g_array_set_size (rows->cells, n_before);
  else if (rows->cells->len == n_before)
    add_cell (rows, cursor, 0);

  PlaitCellRow *row = plait_cell_rows_end_row (rows, line);
  if (row != NULL)
    {
      row->next_line = MAX (place->line, line + 1);
      row->width = width;
      row->is_broken = is_broken;
      row->has_stray_quote = has_stray_quote || is_broken;
    }
  return row;
}

guint
plait_csv_count_rows (PlaitCsvCursor *cursor, guint limit)
{
  guint count = 0;

  while (count < limit && cursor->at < cursor->end)
    {
      const char *start = cursor->at;
      gboolean has_text = FALSE;
      guint n_cells = 0;

      do
        {
          plait_csv_read_cell (cursor);
          has_text |= cursor->cell.len > 0;
          n_cells++;
        }
      while (cursor->row_end == NULL);
      count += is_filled (start, cursor, n_cells, has_text);
    }

  return count;
}
