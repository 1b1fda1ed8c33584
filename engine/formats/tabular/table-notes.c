#include "engine/formats/tabular/table-notes.h"

#include "engine/base/message.h"
#include "engine/formats/encodings.h"
#include "engine/formats/tabular/cell-values.h"

static void
clear_row (gpointer row)
{
  g_ptr_array_unref (((PlaitNotedRow *) row)->cells);
}

PlaitTableNotes *
plait_table_notes_new (void)
{
  PlaitTableNotes *notes = g_new0 (PlaitTableNotes, 1);

  notes->rows = g_array_new (FALSE, FALSE, sizeof (PlaitNotedRow));
  notes->kinds = g_array_new (FALSE, FALSE, sizeof (PlaitColumnKind));
  g_array_set_clear_func (notes->rows, clear_row);
  return notes;
}

void
plait_table_notes_free (PlaitTableNotes *notes)
{
  g_array_unref (notes->rows);
  g_array_unref (notes->kinds);
  g_free (notes);
}

/* No question is asked about the encoding of a title, since it is not read. */
static GPtrArray *
list_cells (const PlaitSampledRow *row, gboolean is_title)
{
  GPtrArray *cells = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < MIN (plait_sampled_row_get_reach (row), PLAIT_MAX_NOTED_COLUMNS); i++)
    {
      const PlaitSampledCell *cell = plait_sampled_row_find (row, i);
      PlaitSpan text = cell != NULL ? cell->text : PLAIT_SPAN ("");
      g_autofree char *guess = is_title ? plait_guess_text (text) : NULL;

      g_ptr_array_add (cells,
                       plait_message_shorten (guess != NULL ? plait_span_of_text (guess) : text,
                                              PLAIT_MAX_NOTED_CHARACTERS));
    }

  return cells;
}

void
plait_table_notes_set_top (PlaitTableNotes *notes,
                           const PlaitRowSample *sample,
                           PlaitTableTop top,
                           const PlaitTableSettings *settings)
{
  if (notes == NULL)
    return;

  notes->top = top;
  notes->last_line = settings->last_row;
  notes->is_whole = settings->header_row <= 1 && settings->last_row == 0;
  for (guint i = 0; i < MIN (sample->n_rows, PLAIT_TOP_ROWS); i++)
    {
      PlaitNotedRow row = { sample->rows[i].line, list_cells (&sample->rows[i], i < top.header) };

      g_array_append_val (notes->rows, row);
    }
}

void
plait_table_notes_set_kinds (PlaitTableNotes *notes, const PlaitHeader *header)
{
  if (notes == NULL)
    return;

  /* Where rows are arrays, the header may know of no columns. */
  guint count = MIN (header->n_columns, PLAIT_MAX_NOTED_COLUMNS);

  for (guint i = 0; i < notes->rows->len && !plait_table_settings_have_names (header->settings);
       i++)
    count = MAX (count, g_array_index (notes->rows, PlaitNotedRow, i).cells->len);

  for (guint i = 0; i < count; i++)
    {
      PlaitColumnType type = plait_header_get_type (header, i);
      gboolean is_text = type.kind == PLAIT_COLUMN_UNTYPED ||
                         (type.kind == PLAIT_COLUMN_UNKNOWN && type.has_stray_text);
      PlaitColumnKind kind = is_text ? PLAIT_COLUMN_TEXT : type.kind;

      g_array_append_val (notes->kinds, kind);
    }
}
