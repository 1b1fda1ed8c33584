#include "engine/formats/workbook/sheet-records.h"

#include "engine/base/message.h"
#include "engine/formats/tabular/cell-values.h"
#include "engine/formats/workbook/area.h"

static void
refuse_merged_number (const PlaitReader *reader,
                      guint64 line,
                      const PlaitFilledCell *cell,
                      GError **error)
{
  g_autofree char *address = plait_cell_to_address (line, cell->column);
  g_autofree char *number = plait_message_excerpt (cell->value);

  plait_reader_set_error (
      reader, error, PLAIT_ERROR_DATA, line,
      _ ("Cell %s is merged with the number %s above it. Set ‘merged_numbers’ to ‘fill’ if that is "
         "a key for every row, or to ‘first’ if it is an amount that must count once."),
      address, number);
  plait_error_add_answer (error, _ ("Repeat in Every Row"), "{\"merged_numbers\":\"fill\"}");
  plait_error_add_answer (error, _ ("Count It Once"), "{\"merged_numbers\":\"first\"}");
}

/* Appends @cells after an opening bracket. Returns the first that is not what its column should
 * hold, or NULL. */
static const PlaitFilledCell *
append_cells (const PlaitSheetTable *table, const PlaitFilledCell *cells, guint count, GString *out)
{
  const PlaitHeader *header = table->header;
  gboolean has_names = plait_table_settings_have_names (header->settings);
  const PlaitFilledCell *bad = NULL;
  guint next = 0;

  for (guint i = 0; i < count && out->len <= PLAIT_MAX_RECORD_BYTES; i++)
    {
      guint column = cells[i].column - table->first_column;

      for (; !has_names && next < column; next++)
        plait_build_element (out, PLAIT_SPAN ("null"));
      next++;

      if (G_LIKELY (column < header->n_columns))
        plait_build_element (out, plait_header_get_lead (header, column));
      else
        plait_header_start_extra_cell (header, column, out);

      if (!plait_header_append_cell (header, column, cells[i].type, cells[i].value, out))
        {
          plait_build_text (out, cells[i].value);
          bad = bad != NULL ? bad : &cells[i];
        }
    }

  return bad;
}

static const PlaitFilledCell *
find_merged_number (const PlaitFilledCell *cells, guint count)
{
  for (guint i = 0; i < count; i++)
    if (G_UNLIKELY (cells[i].is_copy) && cells[i].type == PLAIT_CELL_TYPE_NUMBER)
      return &cells[i];

  return NULL;
}

static void
fail_record (const PlaitSheetTable *table,
             const PlaitReader *reader,
             guint64 line,
             const PlaitFilledCell *bad,
             PlaitParsedChunk *parsed)
{
  g_autofree char *cause =
      plait_header_describe_bad_cell (table->header, bad->column - table->first_column, bad->value);
  g_autofree char *message = plait_reader_say (reader, line, cause);
  g_autofree char *clue = plait_header_make_clue (table->header, bad->column - table->first_column,
                                                  bad->value);

  plait_parsed_chunk_fail (parsed, plait_batch_builder_get_unfinished (parsed->records), line,
                           message, clue);
}

void
plait_sheet_table_add_record (const PlaitSheetTable *table,
                              const PlaitReader *reader,
                              const PlaitCellRows *rows,
                              const PlaitCellRow *row,
                              PlaitParsedChunk *parsed)
{
  const PlaitFilledCell *cells = plait_cell_rows_get_cells (rows, row);
  const PlaitFilledCell *merged = table->refuses_merged_numbers
                                      ? find_merged_number (cells, row->n_cells)
                                      : NULL;
  gboolean has_names = plait_table_settings_have_names (table->header->settings);
  GString *out = parsed->records->text;

  if (merged != NULL)
    {
      refuse_merged_number (reader, row->line, merged, &parsed->error);
      return;
    }

  g_string_append_c (out, has_names ? '{' : '[');
  const PlaitFilledCell *bad = append_cells (table, cells, row->n_cells, out);
  g_string_append_c (out, has_names ? '}' : ']');

  if (out->len > PLAIT_MAX_RECORD_BYTES)
    plait_reader_refuse_long_record (reader, row->line, &parsed->error);
  else if (bad != NULL)
    fail_record (table, reader, row->line, bad, parsed);
  else
    {
      if (reader->request.notes_lines)
        plait_parsed_chunk_note_line (parsed, row->line);
      plait_reader_end_record (reader, parsed);
    }
}
