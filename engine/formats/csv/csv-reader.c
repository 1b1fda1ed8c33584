/* Reads CSV and TSV: first what stands above the rows, then the rows in chunks. */
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/formats/csv/csv.h"
#include "engine/formats/csv/formula.h"

static void
csv_start (PlaitReader *reader, const PlaitConfig *config)
{
  PlaitCsvReader *self = reader->state;

  plait_table_settings_init (&self->settings.table, config);
  self->settings.separator = plait_csv_get_separator (config);
  self->settings.is_tsv = reader->format == &plait_tsv_format;
  self->settings.protect_formulas = plait_config_get_flag (config, "protect_formulas");
}

/* Returns where the line at @start ends, or NULL if that is not known yet. */
static const char *
find_next_line (const PlaitReadBuffer *buffer, const char *start)
{
  const char *end = plait_span_end (buffer->text);

  for (const char *at = start; at < end; at++)
    if (*at == '\n' || (*at == '\r' && at + 1 < end && at[1] != '\n'))
      return at + 1;

  return buffer->ended ? end : NULL;
}

/* Spreadsheets take a first line "sep=;" as naming the separator, and pad or quote it on saving. */
static char
parse_separator_line (const char *line)
{
  gboolean quoted = line[0] == '"';

  line += quoted;
  if (g_ascii_strncasecmp (line, "sep=", strlen ("sep=")) != 0)
    return '\0';

  line += strlen ("sep=");
  char separator = *line++;
  if (g_ascii_isalnum (separator) || (guchar) separator > 0x7F ||
      strchr ("\"\r\n", separator) != NULL)
    return '\0';

  line += quoted && *line == '"';
  while (*line == separator)
    line++;
  if (*line != '\0' && *line != '\r' && *line != '\n')
    return '\0';
  return separator;
}

static PlaitCut
read_first_line (PlaitReader *reader)
{
  PlaitCsvReader *self = reader->state;
  PlaitReadBuffer *buffer = &reader->buffer;
  const char *next = find_next_line (buffer, buffer->text.data);

  if (next == NULL)
    return plait_reader_retry_with_more (reader);

  buffer->place.returns_end_lines = TRUE;
  self->past_first_line = TRUE;
  char named = parse_separator_line (buffer->text.data);
  if (named != '\0')
    plait_read_buffer_skip_to (buffer, next);
  if (self->settings.separator == '\0')
    self->settings.separator = named;
  return PLAIT_CUT_AGAIN;
}

/* Skips the lines above "header_row", and then empty ones. Returns whether there were any. */
static gboolean
skip_lines (PlaitReader *reader, guint64 header_row)
{
  PlaitReadBuffer *buffer = &reader->buffer;
  const char *at = buffer->text.data;
  guint64 count = 0;

  while (at < plait_span_end (buffer->text) &&
         (buffer->place.line + count < header_row || *at == '\n' || *at == '\r'))
    {
      const char *next = find_next_line (buffer, at);

      if (next == NULL)
        break;
      at = next;
      count++;
    }

  reader->dropped += count;
  plait_read_buffer_skip_to (buffer, at);
  return count > 0;
}

/* Copies the header's cells into @texts, and moves past them. */
static PlaitCut
read_names (PlaitReader *reader, GArray *cells, GStringChunk *texts, GError **error)
{
  PlaitCsvReader *self = reader->state;
  PlaitReadBuffer *buffer = &reader->buffer;
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitCsvCursor cursor = { buffer->text.data, plait_span_end (buffer->text), self->separator,
                            .scratch = scratch };

  do
    {
      PlaitCellKind kind = plait_csv_read_cell (&cursor);
      PlaitSpan cell = self->settings.protect_formulas ? plait_formula_unprotect (cursor.cell)
                                                       : cursor.cell;

      if (kind >= PLAIT_CELL_UNCLOSED)
        return plait_reader_set_error (reader, error, PLAIT_ERROR_DATA, buffer->place.line, "%s",
                                       plait_csv_describe_quotes (kind));
      if (cells->len == PLAIT_MAX_COLUMNS)
        return plait_reader_refuse_wide_table (reader, buffer->place.line, error);

      cell.data = g_string_chunk_insert_len (texts, cell.data, (gssize) cell.len);
      g_array_append_val (cells, cell);
    }
  while (cursor.row_end == NULL);

  if (!plait_reader_check_text (reader, plait_span_between (buffer->text.data, cursor.at),
                                buffer->place, error))
    return PLAIT_CUT_FAILED;

  plait_read_buffer_skip_to (buffer, cursor.at);
  return PLAIT_CUT_AGAIN;
}

/* As in "id, name, city": names are trimmed, so nothing else would show that cells are not. */
static void
warn_of_spaces (PlaitReader *reader, GArray *names)
{
  PlaitCsvReader *self = reader->state;

  for (guint i = 0; i < names->len; i++)
    if (g_str_has_prefix (g_array_index (names, PlaitSpan, i).data, " ") != (i > 0))
      return;

  if (names->len > 1)
    plait_reader_warn (
        reader, self->header_line,
        _ ("A space follows each separator, and is kept as part of the next cell. To drop it, use "
           "trim() or the key rule “Ignore surrounding spaces” (trim)."));
}

static PlaitCut
read_header (PlaitReader *reader, GError **error)
{
  PlaitCsvReader *self = reader->state;
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1024);

  if (self->settings.table.header && read_names (reader, cells, texts, error) == PLAIT_CUT_FAILED)
    return PLAIT_CUT_FAILED;

  warn_of_spaces (reader, cells);
  self->header = plait_header_new (reader, &self->settings.table, cells, self->header_line, error);
  if (self->header == NULL)
    return PLAIT_CUT_FAILED;

  if (self->settings.table.header)
    plait_header_set_columns (self->header, reader, 0, TRUE);
  return PLAIT_CUT_AGAIN;
}

static void
warn_of_rival (PlaitReader *reader, const PlaitCsvLayout *layout)
{
  g_autofree char *taken = plait_message_escape ((PlaitSpan){ &layout->separator, 1 });
  g_autofree char *rival = plait_message_escape ((PlaitSpan){ &layout->rival, 1 });

  plait_reader_warn (
      reader, reader->buffer.place.line,
      _ ("The cells are split at “%s”, but “%s” would fit as well. Set ‘separator’ to choose."),
      taken, rival);
}

static PlaitCut
find_table (PlaitReader *reader, GError **error)
{
  PlaitCsvReader *self = reader->state;
  PlaitReadBuffer *buffer = &reader->buffer;
  guint64 header_row = self->settings.table.header_row;
  PlaitCsvLayout layout;

  if (skip_lines (reader, header_row))
    return PLAIT_CUT_AGAIN;
  if (buffer->place.line < header_row && !buffer->ended)
    return plait_reader_retry_with_more (reader);

  PlaitCsvCertainty certainty = plait_csv_layout_find (buffer, &self->settings, &layout);
  if (certainty == PLAIT_CSV_ONE_COLUMN_SO_FAR && reader->has_paused)
    self->unconfirmed = g_string_new (NULL);
  else if (certainty != PLAIT_CSV_SURE)
    return plait_reader_retry_with_more (reader);

  reader->dropped += layout.n_empty;
  if (layout.start == NULL)
    return header_row > 1 ? plait_reader_refuse_header_row (reader, header_row, error)
                          : PLAIT_CUT_END;

  self->separator = layout.separator;
  plait_read_buffer_skip_to (buffer, layout.start);
  self->header_line = buffer->place.line;
  if (self->unconfirmed == NULL)
    plait_table_start_report (layout.table, reader, self->header_line);
  if (layout.rival != '\0')
    warn_of_rival (reader, &layout);
  if (read_header (reader, error) == PLAIT_CUT_FAILED)
    return PLAIT_CUT_FAILED;

  if (self->unconfirmed != NULL)
    plait_append (self->unconfirmed, plait_span_between (layout.start, buffer->text.data));
  return PLAIT_CUT_AGAIN;
}

/* Checks that @rows, which come next, leave the unconfirmed ones a table of one column. */
static gboolean
confirm_one_column (PlaitReader *reader, PlaitSpan rows, GError **error)
{
  static const char padding[PLAIT_READ_BUFFER_PADDING];
  PlaitCsvReader *self = reader->state;
  PlaitReadBuffer seen = { .ended = reader->buffer.ended };
  PlaitCsvLayout layout;

  plait_append (self->unconfirmed, rows);
  g_string_append_len (self->unconfirmed, padding, sizeof padding);
  seen.text = plait_span_of_string (
      g_string_truncate (self->unconfirmed, self->unconfirmed->len - sizeof padding));
  if (plait_csv_layout_find (&seen, &self->settings, &layout) != PLAIT_CSV_SURE)
    return TRUE;

  g_string_free (g_steal_pointer (&self->unconfirmed), TRUE);
  if (layout.separator == self->separator && layout.table.n_titles == 0)
    {
      plait_table_start_report (layout.table, reader, self->header_line);
      return TRUE;
    }

  plait_reader_set_error (
      reader, error, PLAIT_ERROR_DATA, 0,
      _ ("The pipe paused after its first rows, so they were read as a table of one column, but "
         "rows of several cells follow. Set ‘header_row’ to the line that the table starts on."));
  return FALSE;
}

static PlaitCut
csv_cut (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  PlaitCsvReader *self = reader->state;
  PlaitSpan text = reader->buffer.text;
  gsize whole = text.len;

  if (!self->past_first_line)
    return read_first_line (reader);
  if (self->header == NULL)
    return find_table (reader, error);

  if (!reader->buffer.ended)
    whole = plait_csv_bounds_find (&self->bounds, text, self->separator);
  if (self->unconfirmed != NULL && (whole > 0 || reader->buffer.ended) &&
      !confirm_one_column (reader, (PlaitSpan){ text.data, whole }, error))
    return PLAIT_CUT_FAILED;
  if (whole == 0)
    return reader->buffer.ended ? PLAIT_CUT_END : PLAIT_CUT_NEEDS_MORE;

  *chunk = plait_reader_cut_to (reader, text.data + whole);
  self->bounds = (PlaitCsvBounds){ 0 };
  return PLAIT_CUT_AGAIN;
}

static void
csv_clear (gpointer state)
{
  PlaitCsvReader *self = state;

  plait_table_settings_clear (&self->settings.table);
  g_clear_pointer (&self->header, plait_header_free);
  if (self->unconfirmed != NULL)
    g_string_free (self->unconfirmed, TRUE);
}

const PlaitReaderType plait_csv_reader_type = {
  .state_size = sizeof (PlaitCsvReader),
  .start = csv_start,
  .cut = csv_cut,
  .parse = plait_csv_parse_rows,
  .clear = csv_clear,
};
