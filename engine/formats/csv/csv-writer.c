/* Writes CSV and TSV, quoting a cell only where a reader needs that. */
#include "engine/formats/csv/csv-quotes.h"
#include "engine/formats/csv/csv.h"
#include "engine/formats/csv/formula.h"
#include "engine/formats/writer.h"

typedef struct
{
  guint n_columns;
  char separator;
  gboolean is_tsv;
  gboolean protect_formulas;
  gboolean has_decimal_comma;
  gboolean has_returns; /* Rows end in CRLF. */
} CsvWriter;

static gboolean
needs_quotes (PlaitSpan text, char separator)
{
  for (gsize i = 0; i < text.len; i++)
    if (text.data[i] == separator || text.data[i] == '"' || text.data[i] == '\n' ||
        text.data[i] == '\r')
      return TRUE;

  return FALSE;
}

static gboolean
holds_usual_separator (PlaitSpan text)
{
  for (const char *separator = PLAIT_CSV_SEPARATORS; *separator != '\0'; separator++)
    if (memchr (text.data, *separator, text.len) != NULL)
      return TRUE;

  return FALSE;
}

static void
append_doubling_quotes (GString *out, PlaitSpan text)
{
  const char *quote;

  while ((quote = memchr (text.data, '"', text.len)) != NULL)
    {
      plait_append (out, plait_span_between (text.data, quote + 1));
      g_string_append_c (out, '"');
      text = plait_span_between (quote + 1, plait_span_end (text));
    }
  plait_append (out, text);
}

/* @shows_separator says that a reader looks in this cell for the separator. */
static void
add_text (const CsvWriter *self, PlaitSpan text, gboolean shows_separator, PlaitWriting *out)
{
  gboolean protect = self->protect_formulas && plait_formula_needs_protection (text);
  gboolean quote = needs_quotes (text, self->separator) || (protect && self->separator == '\'') ||
                   (shows_separator && holds_usual_separator (text));

  if (quote)
    g_string_append_c (out->text, '"');
  if (protect)
    g_string_append_c (out->text, '\'');
  append_doubling_quotes (out->text, text);
  if (quote)
    g_string_append_c (out->text, '"');
  out->n_altered += protect;
}

/* Adds the JSON of a cell as it stands, if it has no escapes and is no formula. It is followed by
 * readable padding. */
static inline gboolean
add_plain_text (const CsvWriter *self, PlaitSpan text, GString *out)
{
  guint separators = 0;
  guint escapes = 0;

  for (gsize done = 0; done < text.len; done += PLAIT_BYTES_WIDTH)
    {
      PlaitBytes bytes = plait_bytes_load (text.data + done);
      guint within = (1U << MIN (text.len - done, PLAIT_BYTES_WIDTH)) - 1;

      separators |= plait_bytes_mask (bytes == (signed char) self->separator) & within;
      escapes |= plait_bytes_mask (bytes == '\\') & within;
    }

  if (escapes != 0 || plait_formula_needs_protection (text))
    return FALSE;

  if (separators != 0)
    g_string_append_c (out, '"');
  plait_append_padded (out, text);
  if (separators != 0)
    g_string_append_c (out, '"');
  return TRUE;
}

/* The text of a filled @cell. It may be in @scratch. */
static PlaitSpan
spell_cell (const CsvWriter *self, PlaitSpan cell, GString *scratch)
{
  const char *point = self->has_decimal_comma && plait_json_kind (cell) == PLAIT_KIND_NUMBER
                          ? memchr (cell.data, '.', cell.len)
                          : NULL;

  if (point == NULL)
    return plait_json_text (cell, scratch);

  plait_append (g_string_truncate (scratch, 0), cell);
  scratch->str[point - cell.data] = ',';
  return plait_span_of_string (scratch);
}

/* @limit is the end of the memory that holds @cell. */
static inline void
add_cell (const CsvWriter *self, PlaitSpan cell, const char *limit, PlaitWriting *out)
{
  PlaitKind kind = plait_json_kind (cell);

  if (kind == PLAIT_KIND_ABSENT || kind == PLAIT_KIND_NULL)
    return;

  if (kind < PLAIT_KIND_ARRAY && !(self->has_decimal_comma && kind == PLAIT_KIND_NUMBER) &&
      limit - plait_span_end (cell) >= PLAIT_BYTES_WIDTH &&
      add_plain_text (self, kind == PLAIT_KIND_TEXT ? plait_json_inside (cell) : cell, out->text))
    return;

  add_text (self, spell_cell (self, cell, out->scratch), FALSE, out);
}

static void
end_row (const CsvWriter *self, PlaitWriting *out, gsize row_start)
{
  /* Most programs skip an empty line. */
  if (out->text->len == row_start)
    g_string_append (out->text, "\"\"");
  if (self->separator == '\t')
    plait_tsv_settle_quotes (out->text, row_start, self->n_columns);
  if (self->has_returns)
    g_string_append_c (out->text, '\r');
  g_string_append_c (out->text, '\n');
}

static gboolean
csv_write (const PlaitWriter *writer, PlaitWriting *out, GError **error)
{
  const CsvWriter *self = writer->state;
  const char *limit = plait_span_end (plait_batch_get_lines (out->batch));
  const PlaitSpan *cells = out->cells;
  guint n_columns = self->n_columns;

  while (plait_writer_next (writer, out))
    {
      gsize row_start = out->text->len;

      for (guint i = 0; i < n_columns; i++)
        {
          if (i > 0)
            g_string_append_c (out->text, self->separator);

          /* With no separator in the header, a reader looks for one in the rows. */
          if (n_columns > 1)
            add_cell (self, cells[i], limit, out);
          else if (!plait_json_is_blank (cells[i]))
            add_text (self, spell_cell (self, cells[i], out->scratch), !self->is_tsv, out);
        }
      if (n_columns > 0)
        end_row (self, out, row_start);
    }

  return TRUE;
}

static void
add_header (const CsvWriter *self, const PlaitTable *table, PlaitWriting *out)
{
  gsize row_start = out->text->len;

  for (guint i = 0; i < self->n_columns; i++)
    {
      if (i > 0)
        g_string_append_c (out->text, self->separator);
      add_text (self, plait_table_get_name (table, i), !self->is_tsv || self->n_columns == 1, out);
    }
  if (self->n_columns > 0)
    end_row (self, out, row_start);
}

static gboolean
csv_start (PlaitWriter *writer, const PlaitConfig *config, PlaitWriting *out, GError **error)
{
  CsvWriter *self = writer->state;

  self->n_columns = plait_table_get_n_columns (writer->table);
  self->is_tsv = writer->format == &plait_tsv_format;
  self->protect_formulas = plait_config_get_flag (config, "protect_formulas");
  self->has_decimal_comma = plait_config_get_choice (config, "decimal_mark") ==
                            PLAIT_CSV_DECIMAL_COMMA;
  self->has_returns = plait_config_get_choice (config, "line_ending") == PLAIT_CSV_CRLF;
  self->separator = plait_csv_get_separator (config);
  if (self->separator == '\0')
    self->separator = self->is_tsv ? '\t' : ',';

  if (plait_config_get_flag (config, "bom"))
    g_string_append (out->text, "\xEF\xBB\xBF");
  if (plait_config_get_flag (config, "header") && plait_table_has_header (writer->table))
    add_header (self, writer->table, out);
  return TRUE;
}

static char *
csv_finish (const PlaitWriter *writer, GString *out)
{
  if (writer->n_altered == 0)
    return NULL;

  return g_strdup_printf (
      ngettext ("%ju cell would run as a formula in a spreadsheet, so it was given a leading "
                "apostrophe. Turn ‘protect_formulas’ off to write it as it is.",
                "%ju cells would run as formulas in a spreadsheet, so they were given a leading "
                "apostrophe. Turn ‘protect_formulas’ off to write them as they are.",
                writer->n_altered),
      (uintmax_t) writer->n_altered);
}

const PlaitWriterType plait_csv_writer_type = {
  .state_size = sizeof (CsvWriter),
  .start = csv_start,
  .write = csv_write,
  .finish = csv_finish,
};
