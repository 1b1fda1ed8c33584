/* Turns the rows of a CSV file into records. */
#include "engine/formats/csv/csv.h"

#include "engine/base/limits.h"
#include "engine/formats/csv/formula.h"
#include "engine/record/key-rules.h"

typedef struct
{
  PlaitChunk *chunk;
  const PlaitHeader *header;
  PlaitParsedChunk *parsed;
  GString *out;
  PlaitCsvCursor cursor;
  gboolean has_names;
  gboolean has_nulls;
  gboolean unprotects;

  /* Of the present row. */
  const char *fault; /* Where the first thing that is wrong with it is, or NULL. */
  char *cause;
} Parser;

const char *
plait_csv_describe_quotes (PlaitCellKind kind)
{
  if (kind == PLAIT_CELL_UNCLOSED)
    return _ ("A quote opens here and never closes. Close it, or put the whole cell in quotes and "
              "double those inside it.");
  return _ ("A quoted cell that starts here has text after its closing quote. Look for a missing "
            "quote, and double those inside a cell.");
}

/* Takes over @cause. */
static void
note_fault (Parser *parser, const char *fault, char *cause)
{
  g_free (parser->cause);
  parser->fault = fault;
  parser->cause = cause;
}

static void
add_extra_cell (Parser *parser, const char *row_start, guint column)
{
  if (plait_text_trim (parser->cursor.cell).len == 0)
    return;

  note_fault (
      parser, row_start,
      g_strdup_printf (
          _ ("Cell %u is filled, but the header has only %u. Put quotes round a cell that holds "
             "the separator, or check ‘separator’ and ‘header_row’."),
          column + 1, parser->header->n_columns));
}

static void
add_other_cell (Parser *parser, const char *start, guint column, PlaitCellKind kind)
{
  PlaitSpan cell = parser->cursor.cell;

  /* Bytes that are not UTF-8 need no cause here: fail_row() finds them, and sets an error. */
  if (kind != PLAIT_CELL_PLAIN && plait_text_find_bad_byte (cell) != NULL)
    note_fault (parser, start, g_strdup (""));
  else if (!plait_header_append_cell (parser->header, column, cell, parser->out))
    note_fault (parser, start, plait_header_describe_bad_number (parser->header, column, cell));
}

static inline void
add_cell (Parser *parser, const char *start, guint column, PlaitCellKind kind)
{
  const PlaitHeaderColumn *known = column < parser->header->n_columns
                                       ? &parser->header->columns[column]
                                       : NULL;
  GString *out = parser->out;

  if (parser->unprotects)
    parser->cursor.cell = plait_formula_unprotect (parser->cursor.cell);

  if (known != NULL)
    plait_append_padded (out, known->opening);
  else
    g_string_append_c (out, ',');

  if (kind != PLAIT_CELL_PLAIN || parser->has_nulls || (known != NULL && known->is_number))
    {
      add_other_cell (parser, start, column, kind);
      return;
    }

  g_string_append_c (out, '"');
  plait_append_padded (out, parser->cursor.cell);
  g_string_append_c (out, '"');
}

/* Appends each cell after a comma, and returns how many there are, or 0 for an empty row. It stops
 * at one past the limit. */
static inline guint
add_cells (Parser *parser)
{
  PlaitCsvCursor *cursor = &parser->cursor;
  const char *row_start = cursor->at;
  guint width = parser->has_names ? parser->header->n_columns : PLAIT_MAX_COLUMNS;
  gsize filled = 0;
  guint column = 0;

  do
    {
      const char *start = cursor->at;
      PlaitCellKind kind = plait_csv_read_cell (cursor);

      if (G_LIKELY (kind < PLAIT_CELL_UNCLOSED && parser->fault == NULL && column < width))
        add_cell (parser, start, column, kind);
      else if (column == PLAIT_MAX_COLUMNS)
        return column + 1;
      else if (kind == PLAIT_CELL_UNCLOSED || (kind == PLAIT_CELL_TRAILED && parser->fault == NULL))
        note_fault (parser, start, g_strdup (plait_csv_describe_quotes (kind)));
      else if (parser->fault == NULL && parser->has_names)
        add_extra_cell (parser, row_start, column);

      filled |= cursor->cell.len;
      column++;
    }
  while (cursor->row_end == NULL);

  /* In a table of several columns, a line of nothing but spaces is empty too. */
  if (column == 1 && parser->header->n_columns > 1 && parser->has_names)
    filled = plait_text_trim (cursor->cell).len;
  return filled > 0 || plait_csv_is_empty_text (row_start, cursor) ? column : 0;
}

static void
note_short_row (Parser *parser, const char *start)
{
  if (parser->parsed->short_rows++ > 0)
    return;

  plait_chunk_skip_to (parser->chunk, start);
  parser->parsed->first_short_line = parser->chunk->place.line;
}

static void
fail_row (Parser *parser, const char *start)
{
  PlaitSpan row = plait_span_between (start, parser->cursor.row_end);

  /* An unclosed quote takes in the file's last line break too. */
  while (row.data[row.len - 1] == '\n' || row.data[row.len - 1] == '\r')
    row.len--;
  plait_chunk_fail_text (parser->chunk, parser->parsed, row, parser->fault, parser->cause);
  note_fault (parser, NULL, NULL);
}

static inline void
parse_row (Parser *parser)
{
  const char *start = parser->cursor.at;
  gsize record_start = parser->out->len;
  guint count = add_cells (parser);

  if (G_UNLIKELY (count > PLAIT_MAX_COLUMNS))
    {
      note_fault (parser, NULL, NULL);
      plait_chunk_skip_to (parser->chunk, start);
      plait_reader_refuse_wide_table (parser->chunk->reader, parser->chunk->place.line,
                                      &parser->parsed->error);
    }
  else if (G_UNLIKELY (parser->fault != NULL))
    {
      fail_row (parser, start);
    }
  else if (G_UNLIKELY (count == 0))
    {
      plait_batch_builder_cancel_record (parser->parsed->records);
      parser->parsed->dropped++;
    }
  else
    {
      if (G_UNLIKELY (count < parser->header->n_columns && parser->has_names))
        note_short_row (parser, start);
      parser->out->str[record_start] = parser->has_names ? '{' : '[';
      g_string_append_c (parser->out, parser->has_names ? '}' : ']');
      plait_chunk_end_record (parser->chunk, parser->parsed, start);
    }
}

const char *
plait_csv_parse_rows (PlaitChunk *chunk, PlaitParsedChunk *parsed)
{
  const PlaitCsvReader *csv = chunk->reader->state;
  g_autoptr (GString) scratch = g_string_new (NULL);
  Parser parser = {
    .chunk = chunk,
    .header = csv->header,
    .parsed = parsed,
    .out = parsed->records->text,
    .cursor = { chunk->text.data, plait_span_end (chunk->text), csv->separator,
                .scratch = scratch },
    .has_names = csv->settings.table.header,
    .has_nulls = csv->settings.table.null_values[0] != NULL,
    .unprotects = csv->settings.protect_formulas,
  };

  while (parser.cursor.at < parser.cursor.end && !plait_parsed_chunk_is_full (parsed))
    parse_row (&parser);
  return parser.cursor.at;
}
