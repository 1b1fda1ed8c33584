/* Reads what stands above the records of a CSV file: a line that names the separator, any titles,
 * and the header. */
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/formats/csv/csv.h"
#include "engine/formats/tabular/table-notes.h"

const char *
plait_csv_pass_lines (PlaitSpan text, gboolean has_more, guint64 *count)
{
  const char *end = plait_span_end (text);
  const char *start = text.data;

  for (const char *at = start; *count != 0 && at < end; at++)
    if (*at == '\n' || (*at == '\r' && at + 1 < end && at[1] != '\n') ||
        (at + 1 == end && !has_more))
      {
        start = at + 1;
        --*count;
      }

  return start;
}

/* Where @line starts in @buffer, or else its last whole line ends. */
static const char *
find_line (const PlaitReadBuffer *buffer, guint64 line)
{
  guint64 count = line - MIN (line, buffer->place.line);

  return plait_csv_pass_lines (buffer->text, !buffer->ended, &count);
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
  const char *next = find_line (buffer, 2);

  if (next == buffer->text.data && !buffer->ended)
    return plait_reader_retry_with_more (reader);

  buffer->place.returns_end_lines = TRUE;
  self->past_first_line = TRUE;
  char named = parse_separator_line (buffer->text.data);
  if (named != '\0')
    plait_read_buffer_skip_to (buffer, next);
  if (self->settings.dialect.separator == '\0')
    self->settings.dialect.separator = named;
  return PLAIT_CUT_AGAIN;
}

/* Skips the lines above "header_row", and then empty ones. Returns whether there were any. */
static gboolean
skip_lines (PlaitReader *reader, guint64 header_row)
{
  PlaitReadBuffer *buffer = &reader->buffer;
  const char *start = buffer->text.data;
  const char *at = find_line (buffer, header_row);
  guint64 first_line = buffer->place.line;
  guint64 count = G_MAXUINT64;

  /* The last of the empty ones may be half a line break. */
  if (at == start)
    at = plait_csv_pass_lines ((PlaitSpan){ start, strspn (start, "\r\n") }, TRUE, &count);

  plait_read_buffer_skip_to (buffer, at);
  reader->dropped += buffer->place.line - first_line;
  return at > start;
}

/* Checks the quotes, the width and the encoding of the header, which starts the read buffer. */
static gboolean
check_header (PlaitReader *reader, GError **error)
{
  PlaitCsvReader *self = reader->state;
  PlaitReadBuffer *buffer = &reader->buffer;
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitCsvCursor cursor = plait_csv_cursor_make (buffer->text, self->dialect, !buffer->ended,
                                                 scratch);
  PlaitTableTop top = self->table->top;

  if (top.n_header_rows == 0)
    return TRUE;

  const char *end =
      find_line (buffer, self->table->sample->rows[top.header + top.n_header_rows - 1].next_line);
  while (cursor.at < end)
    {
      PlaitCellKind kind = plait_csv_read_cell (&cursor);

      if (kind >= PLAIT_CELL_UNCLOSED)
        {
          plait_csv_refuse_quotes (reader, kind, buffer->place.line, error);
          return FALSE;
        }
    }

  return plait_reader_check_text (reader, plait_span_between (buffer->text.data, cursor.at),
                                  buffer->place, error);
}

static void
set_columns (PlaitReader *reader)
{
  PlaitCsvReader *self = reader->state;
  PlaitHeader *header = self->header;
  guint n_filled = MIN (self->table->survey->len, header->n_columns);

  self->n_fields = header->n_columns;
  while (self->n_fields > 1 && !header->columns[self->n_fields - 1].is_named)
    self->n_fields--;

  guint n_known = MAX (self->n_fields, n_filled);
  plait_header_set_columns (header, reader, 0, n_known, n_known == header->n_columns);
}

/* Takes over the sample of @layout. */
static PlaitCut
read_header (PlaitReader *reader, PlaitCsvLayout *layout, GError **error)
{
  PlaitCsvReader *self = reader->state;
  const PlaitTableSettings *settings = &self->settings.table;
  PlaitReadBuffer *buffer = &reader->buffer;
  gboolean lacks_first_name = plait_table_lacks_first_name (layout->sample, layout->top, settings);

  self->table = plait_table_layout_new (g_steal_pointer (&layout->sample), layout->top, settings,
                                        NULL);
  reader->dropped += plait_table_layout_count_skipped (self->table, buffer->place.line);
  if (self->unconfirmed != NULL)
    plait_append (
        self->unconfirmed,
        plait_span_between (buffer->text.data, find_line (buffer, self->table->body_line)));

  plait_read_buffer_skip_to (buffer, find_line (buffer, self->table->header_line));
  self->dialect = self->settings.dialect;
  self->dialect.separator = layout->separator;
  plait_csv_dialect_learn (&self->dialect, buffer->text, !buffer->ended);
  self->dialect.width += lacks_first_name;
  self->dialect.is_spaced &= settings->header;
  if (!check_header (reader, error))
    return PLAIT_CUT_FAILED;

  plait_read_buffer_skip_to (buffer, find_line (buffer, self->table->body_line));
  self->header = plait_table_layout_make_header (self->table, reader, 0, error);
  if (self->header == NULL)
    return PLAIT_CUT_FAILED;

  self->dialect.skips_blank_lines = plait_table_settings_have_names (settings) &&
                                    self->header->n_columns > 1;
  self->header->found = (PlaitColumnType){ PLAIT_COLUMN_UNTYPED, .separator = layout->separator };
  set_columns (reader);
  return PLAIT_CUT_AGAIN;
}

static void
offer_separator (char separator, GError **error)
{
  g_autofree char *shown = plait_message_shorten ((PlaitSpan){ &separator, 1 }, 2);
  g_autofree char *label = g_strdup_printf (_ ("Split at “%s”"), shown);
  g_autofree char *settings = separator == '\t'
                                  ? g_strdup ("{\"separator\":\"tab\"}")
                                  : g_strdup_printf ("{\"separator\":\"%c\"}", separator);

  plait_error_add_answer (error, label, settings);
}

static PlaitCut
ask_about_separator (PlaitReader *reader, const PlaitCsvLayout *layout, GError **error)
{
  g_autofree char *one = plait_message_escape ((PlaitSpan){ &layout->separator, 1 });
  g_autofree char *other = plait_message_escape ((PlaitSpan){ &layout->rival, 1 });

  plait_reader_set_error (
      reader, error, PLAIT_ERROR_DATA, layout->sample->rows[layout->top.header].line,
      _ ("The cells could be split at “%s” or at “%s”. Set ‘separator’ to choose."), one, other);
  offer_separator (layout->separator, error);
  offer_separator (layout->rival, error);
  return PLAIT_CUT_FAILED;
}

static gboolean
is_clear (const PlaitCsvLayout *layout)
{
  return layout->rival == '\0' && layout->top.doubt == PLAIT_DOUBT_NONE;
}

/* A record that has come down a pipe is not kept waiting for more. But a first one that is too long
 * waits for a second, which may show that the header lacks a name. */
static gboolean
may_go_ahead (const PlaitReader *reader, const PlaitCsvLayout *layout)
{
  const PlaitCsvReader *self = reader->state;
  const PlaitRowSample *sample = layout->sample;
  guint first = layout->top.header + layout->top.n_header_rows + self->settings.table.skip_rows;

  for (guint i = layout->top.header; i < MIN (first, sample->n_rows); i++)
    if (sample->rows[i].is_broken)
      return FALSE;

  return reader->has_paused && is_clear (layout) && first < sample->n_rows &&
         (first + 1 < sample->n_rows || plait_sampled_row_get_reach (&sample->rows[first]) <=
                                            sample->rows[layout->top.header].width);
}

static PlaitCut
use_layout (PlaitReader *reader, PlaitCsvLayout *layout, GError **error)
{
  PlaitCsvReader *self = reader->state;
  guint64 header_row = self->settings.table.header_row;

  if (!layout->is_final && !may_go_ahead (reader, layout))
    return plait_reader_retry_with_more (reader);
  if (layout->sample->n_rows == 0)
    return header_row > 1 ? plait_reader_refuse_header_row (reader, header_row, error)
                          : PLAIT_CUT_END;

  plait_table_notes_set_top (reader->request.table_notes, layout->sample, layout->top,
                             &self->settings.table);
  if (layout->rival != '\0')
    return ask_about_separator (reader, layout, error);
  if (layout->top.doubt != PLAIT_DOUBT_NONE)
    return plait_table_ask_about_top (reader, layout->sample, layout->top, error);

  self->unconfirmed = layout->is_final ? NULL : g_string_new (NULL);
  self->unconfirmed_place = reader->buffer.place;
  return read_header (reader, layout, error);
}

PlaitCut
plait_csv_read_top (PlaitReader *reader, GError **error)
{
  PlaitCsvReader *self = reader->state;
  guint64 header_row = self->settings.table.header_row;

  if (!self->past_first_line)
    return read_first_line (reader);
  if (skip_lines (reader, header_row))
    return PLAIT_CUT_AGAIN;
  if (reader->buffer.place.line < header_row && !reader->buffer.ended)
    return plait_reader_retry_with_more (reader);

  PlaitCsvLayout layout = plait_csv_layout_find (&reader->buffer, &self->settings);
  PlaitCut result = use_layout (reader, &layout, error);

  g_clear_pointer (&layout.sample, plait_row_sample_free);
  return result;
}

static gboolean
is_as_judged (const PlaitCsvReader *self, const PlaitCsvLayout *layout)
{
  const PlaitTableLayout *table = self->table;

  return layout->separator == self->dialect.separator && layout->top.header == table->top.header &&
         layout->top.n_header_rows == table->top.n_header_rows &&
         plait_table_lacks_first_name (layout->sample, layout->top, table->settings) ==
             plait_table_lacks_first_name (table->sample, table->top, table->settings);
}

gboolean
plait_csv_confirm_top (PlaitReader *reader, PlaitSpan rows, GError **error)
{
  static const char padding[PLAIT_READ_BUFFER_PADDING];
  PlaitCsvReader *self = reader->state;
  PlaitReadBuffer seen = { .place = self->unconfirmed_place, .ended = reader->buffer.ended };

  plait_append (self->unconfirmed, rows);
  g_string_append_len (self->unconfirmed, padding, sizeof padding);
  seen.text = plait_span_of_string (
      g_string_truncate (self->unconfirmed, self->unconfirmed->len - sizeof padding));

  PlaitCsvLayout layout = plait_csv_layout_find (&seen, &self->settings);
  g_autoptr (PlaitRowSample) sample = layout.sample;
  if (layout.is_final)
    g_string_free (g_steal_pointer (&self->unconfirmed), TRUE);

  /* Further rows may clear up a doubt. */
  if (is_clear (&layout) ? is_as_judged (self, &layout) : !layout.is_final)
    return TRUE;

  plait_reader_set_error (
      reader, error, PLAIT_ERROR_DATA, 0,
      _ ("The pipe paused after its first rows, so the header was chosen by those alone, but the rows that follow put it in doubt. Set ‘header_row’ to the line that the table starts on, and ‘separator’."));
  return FALSE;
}
