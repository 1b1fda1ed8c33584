#include "engine/formats/tabular/table-watch.h"

#include "engine/formats/tabular/table-layout.h"

void
plait_table_watch_note_gap (PlaitTableWatch *watch, guint64 line)
{
  if (watch->gap_line == 0)
    watch->gap_line = line;
}

static void
note_second_table (PlaitTableWatch *watch, guint64 line, guint64 gap_line)
{
  if (watch->second_line != 0 || line == 0 || gap_line == 0)
    return;

  watch->second_line = line;
  watch->second_gap_line = gap_line;
}

gboolean
plait_table_watch_show (PlaitTableWatch *watch,
                        const PlaitTableLayout *layout,
                        const PlaitCellRows *rows,
                        guint index)
{
  g_autoptr (PlaitRowSample) sample = plait_row_sample_new ();

  plait_row_sample_add (sample, rows, index);
  if (sample->n_rows == 0)
    return FALSE;

  const PlaitSampledRow *row = sample->rows;
  gboolean is_repeat = plait_table_layout_is_repeat (layout, row);
  if (is_repeat && watch->n_repeats++ == 0)
    watch->first_repeat_line = row->line;

  /* A lone cell may be the second table's title, unless it is like the records. */
  if (row->n_cells == 1 && row->n_values == 0 && layout->n_names > 1 && !is_repeat &&
      ++watch->n_lone_rows <= PLAIT_MAX_TITLE_ROWS)
    return FALSE;

  if (!is_repeat && plait_table_layout_is_new_header (layout, row))
    {
      note_second_table (watch, row->line, watch->gap_line);
      if (!watch->has_record)
        watch->suspect_line = row->line;
    }

  watch->has_record = TRUE;
  watch->gap_line = 0;
  watch->n_lone_rows = 0;
  return is_repeat;
}

void
plait_table_watch_join (PlaitTableWatch *watch, const PlaitTableWatch *next)
{
  if (watch->n_repeats == 0)
    watch->first_repeat_line = next->first_repeat_line;
  watch->n_repeats += next->n_repeats;

  if (next->first_line != 0)
    {
      plait_table_watch_note_line (watch, next->first_line);
      watch->next_line = next->next_line;
    }

  note_second_table (watch, next->suspect_line, watch->gap_line);
  note_second_table (watch, next->second_line, next->second_gap_line);
  if (next->has_record || watch->gap_line == 0)
    watch->gap_line = next->gap_line;
}
