/* Turns the rows of a CSV file into records. */
#include "engine/formats/csv/csv.h"

#include "engine/base/limits.h"
#include "engine/formats/csv/csv-watch.h"
#include "engine/formats/csv/formula.h"
#include "engine/formats/tabular/cell-values.h"
#include "engine/record/key-rules.h"

typedef struct
{
  PlaitChunk *chunk;
  const PlaitHeader *header;
  PlaitParsedChunk *parsed;
  GString *out;
  PlaitCsvCursor cursor;
  guint n_fields; /* Cells past these are fields only if they are filled. */
  gboolean has_names;
  gboolean has_nulls;
  gboolean unprotects;
  gboolean keeps_empty_rows;

  /* Of the present row. */
  const char *fault; /* Where the first thing that is wrong with it is, or NULL. */
  char *cause;
  char *clue; /* To that, or NULL. */
  gboolean is_backslashed;
} Parser;

static const char *
describe_quotes (PlaitCellKind kind)
{
  if (kind == PLAIT_CELL_UNCLOSED)
    return _ ("A quote opens here and never closes. Close it, or put the whole cell in quotes and "
              "double those inside it.");
  return _ ("A quoted cell that starts here has text after its closing quote. Look for a missing "
            "quote, and double those inside a cell.");
}

PlaitCut
plait_csv_refuse_quotes (const PlaitReader *reader,
                         PlaitCellKind kind,
                         guint64 line,
                         GError **error)
{
  if (kind != PLAIT_CELL_BACKSLASHED)
    return plait_reader_set_error (reader, error, PLAIT_ERROR_DATA, line, "%s",
                                   describe_quotes (kind));

  plait_reader_set_error (
      reader, error, PLAIT_ERROR_DATA, line,
      _ ("A backslash stands before a quote in a quoted cell. Set ‘escape’ to ‘backslash’ if that is how this file writes a quote, or to ‘quote’ if the backslash is text."));
  plait_error_add_answer (error, _ ("Read as a Quote"), "{\"escape\":\"backslash\"}");
  plait_error_add_answer (error, _ ("Keep the Backslash"), "{\"escape\":\"quote\"}");
  return PLAIT_CUT_FAILED;
}

/* Takes over @cause. */
static void
note_fault (Parser *parser, const char *fault, char *cause)
{
  g_free (parser->cause);
  g_clear_pointer (&parser->clue, g_free);
  parser->fault = fault;
  parser->cause = cause;
}

static void
add_other_cell (Parser *parser, const char *start, guint column, PlaitCellKind kind)
{
  PlaitSpan cell = parser->cursor.cell;

  /* Bytes that are not UTF-8 need no cause here: fail_row() finds them, and sets an error. */
  if (kind != PLAIT_CELL_PLAIN && plait_text_find_bad_byte (cell) != NULL)
    note_fault (parser, start, g_strdup (""));
  else if (!plait_header_append_cell (parser->header, column, PLAIT_CELL_TYPE_TEXT, cell,
                                      parser->out))
    {
      note_fault (parser, start, plait_header_describe_bad_cell (parser->header, column, cell));
      parser->clue = plait_header_make_clue (parser->header, column, cell);
    }
}

G_ALWAYS_INLINE static inline void
add_cell (Parser *parser, const char *start, guint column, PlaitCellKind kind)
{
  const PlaitHeaderColumn *known = column < parser->header->n_columns
                                       ? &parser->header->columns[column]
                                       : NULL;
  GString *out = parser->out;

  if (G_UNLIKELY (parser->cursor.dialect.is_spaced) && column > 0)
    parser->cursor.cell = plait_csv_skip_space (start, parser->cursor.cell);
  if (parser->unprotects)
    parser->cursor.cell = plait_formula_unprotect (parser->cursor.cell);

  if (known != NULL)
    plait_append_padded (out, known->opening);
  else
    g_string_append_c (out, ',');

  if (kind != PLAIT_CELL_PLAIN || parser->has_nulls || (known != NULL && known->rule != NULL))
    {
      add_other_cell (parser, start, column, kind);
      return;
    }

  g_string_append_c (out, '"');
  plait_append_padded (out, parser->cursor.cell);
  g_string_append_c (out, '"');
}

static void
add_extra_cell (Parser *parser, const char *row_start, const char *start, guint column)
{
  if (plait_text_trim (parser->cursor.cell).len == 0)
    return;

  if (column < parser->header->n_columns)
    add_cell (parser, start, column, PLAIT_CELL_OTHER);
  else
    note_fault (
        parser, row_start,
        g_strdup_printf (
            _ ("Cell %u is filled, but the header has only %u. Put quotes round a cell that holds "
               "the separator, or check ‘separator’ and ‘header_row’."),
            column + 1, parser->header->n_columns));
}

/* Gives an empty row of @count cells the rest, and returns how many it then has. */
static guint
fill_empty_row (Parser *parser, guint count)
{
  parser->cursor.cell.len = 0;
  for (; parser->has_names && count < parser->n_fields; count++)
    add_cell (parser, parser->cursor.row_end, count, PLAIT_CELL_OTHER);
  return count;
}

/* Appends each cell after a comma, and returns how many there are, or 0 for a row to skip. It stops
 * at one past the limit. */
static inline guint
add_cells (Parser *parser)
{
  PlaitCsvCursor *cursor = &parser->cursor;
  const char *row_start = cursor->at;
  guint width = parser->n_fields;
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
      else if (kind == PLAIT_CELL_BACKSLASHED)
        parser->is_backslashed = TRUE;
      else if (kind == PLAIT_CELL_UNCLOSED || (kind == PLAIT_CELL_TRAILED && parser->fault == NULL))
        note_fault (parser, start, g_strdup (describe_quotes (kind)));
      else if (parser->fault == NULL && parser->has_names)
        add_extra_cell (parser, row_start, start, column);

      filled |= cursor->cell.len;
      column++;
    }
  while (cursor->row_end == NULL);

  if (column == 1 && cursor->dialect.skips_blank_lines)
    filled = plait_text_trim (cursor->cell).len;
  if (G_LIKELY (filled > 0) || plait_csv_is_empty_text (row_start, cursor))
    return column;

  plait_chunk_skip_to (parser->chunk, row_start);
  plait_table_watch_note_gap (&parser->parsed->watch, parser->chunk->place.line);
  return parser->keeps_empty_rows ? fill_empty_row (parser, column) : 0;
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
  plait_chunk_fail_text (parser->chunk, parser->parsed, row, parser->fault, parser->cause,
                         parser->clue);
  note_fault (parser, NULL, NULL);
}

static void
stop_at_row (Parser *parser, const char *start)
{
  PlaitChunk *chunk = parser->chunk;
  GError **error = &parser->parsed->error;

  note_fault (parser, NULL, NULL);
  plait_chunk_skip_to (chunk, start);
  if (parser->is_backslashed)
    plait_csv_refuse_quotes (chunk->reader, PLAIT_CELL_BACKSLASHED, chunk->place.line, error);
  else
    plait_reader_refuse_wide_table (chunk->reader, chunk->place.line, error);
}

static inline void
parse_row (Parser *parser)
{
  const char *start = parser->cursor.at;
  gsize record_start = parser->out->len;
  guint count = add_cells (parser);

  if (G_UNLIKELY (count > PLAIT_MAX_COLUMNS || parser->is_backslashed))
    {
      stop_at_row (parser, start);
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
      if (G_UNLIKELY (count < parser->n_fields && parser->has_names))
        note_short_row (parser, start);
      parser->out->str[record_start] = parser->has_names ? '{' : '[';
      g_string_append_c (parser->out, parser->has_names ? '}' : ']');
      plait_chunk_end_record (parser->chunk, parser->parsed, start);
    }
}

/* Where the records of @chunk end. */
static const char *
find_end (const PlaitChunk *chunk)
{
  guint64 count = chunk->end_line - MIN (chunk->end_line, chunk->place.line);

  return chunk->end_line > 0 ? plait_csv_pass_lines (chunk->text, FALSE, &count)
                             : plait_span_end (chunk->text);
}

static guint64
count_lines (PlaitSpan text)
{
  guint64 left = G_MAXUINT64;

  plait_csv_pass_lines (text, FALSE, &left);
  return G_MAXUINT64 - left;
}

const char *
plait_csv_parse_rows (PlaitChunk *chunk, PlaitParsedChunk *parsed)
{
  const PlaitCsvReader *csv = chunk->reader->state;
  const PlaitTableSettings *settings = &csv->settings.table;
  g_autoptr (GString) scratch = g_string_new (NULL);
  const char *end = find_end (chunk);
  PlaitCsvWatch watch;
  Parser parser = {
    .chunk = chunk,
    .header = csv->header,
    .parsed = parsed,
    .out = parsed->records->text,
    .cursor = plait_csv_cursor_make (chunk->text, csv->dialect, FALSE, scratch),
    .n_fields = plait_table_settings_have_names (settings) ? csv->n_fields : PLAIT_MAX_COLUMNS,
    .has_names = plait_table_settings_have_names (settings),
    .has_nulls = settings->cells.null_values[0] != NULL,
    .unprotects = csv->settings.protect_formulas,
    .keeps_empty_rows = settings->keeps_empty_rows,
  };

  plait_csv_watch_init (&watch, csv->table, csv->dialect);
  while (parser.cursor.at < end && !plait_parsed_chunk_is_full (parsed))
    if (!plait_csv_watch_skips (&watch, chunk, &parser.cursor, parsed))
      parse_row (&parser);
  if (parser.cursor.at < end || parsed->error != NULL)
    return parser.cursor.at;

  parsed->dropped += count_lines (plait_span_between (parser.cursor.at, parser.cursor.end));
  return parser.cursor.end;
}
