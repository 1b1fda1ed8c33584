#include "engine/formats/text-writer.h"

#include "engine/formats/csv-cells.h"
#include "engine/formats/formula.h"
#include "engine/record/build.h"

/* A few records can spell out to much, when they are deep or the table is wide. */
#define ENOUGH_BYTES ((gsize) 4 << 20)

static gboolean
is_table (const PlaitTextWriter *writer)
{
  return writer->format == PLAIT_FORMAT_CSV || writer->format == PLAIT_FORMAT_TSV;
}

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

/* @is_telling says that a reader goes by this cell to find the separator. */
static void
add_text (const PlaitTextWriter *writer, PlaitSpan text, gboolean is_telling, PlaitWritten *out)
{
  gboolean protect = writer->protect_formulas && plait_formula_needs_protection (text);
  gboolean quote = needs_quotes (text, writer->separator) ||
                   (protect && writer->separator == '\'') ||
                   (is_telling && holds_usual_separator (text));

  if (quote)
    g_string_append_c (out->text, '"');
  if (protect)
    g_string_append_c (out->text, '\'');
  append_doubling_quotes (out->text, text);
  if (quote)
    g_string_append_c (out->text, '"');
  out->n_protected += protect;
}

/* Adds the JSON of a cell as it stands, if it has no escapes and is no formula. It is followed by
 * readable padding. */
static inline gboolean
add_plain_text (const PlaitTextWriter *writer, PlaitSpan text, GString *out)
{
  guint separators = 0;
  guint escapes = 0;

  for (gsize done = 0; done < text.len; done += PLAIT_BYTES_WIDTH)
    {
      PlaitBytes bytes = plait_bytes_load (text.data + done);
      guint within = (1U << MIN (text.len - done, PLAIT_BYTES_WIDTH)) - 1;

      separators |= plait_bytes_mask (bytes == (signed char) writer->separator) & within;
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

/* @limit is the end of the memory that holds @cell. */
static inline void
add_cell (const PlaitTextWriter *writer,
          PlaitSpan cell,
          const char *limit,
          GString *scratch,
          PlaitWritten *out)
{
  PlaitKind kind = plait_json_kind (cell);

  if (kind == PLAIT_KIND_ABSENT || kind == PLAIT_KIND_NULL)
    return;

  if (kind < PLAIT_KIND_ARRAY && limit - plait_span_end (cell) >= PLAIT_BYTES_WIDTH &&
      add_plain_text (writer, kind == PLAIT_KIND_TEXT ? plait_json_inside (cell) : cell, out->text))
    return;

  add_text (writer, plait_json_text (cell, scratch), FALSE, out);
}

/* With no separator in the header, a reader looks for one in the rows. */
static void
add_only_cell (const PlaitTextWriter *writer, PlaitSpan cell, GString *scratch, PlaitWritten *out)
{
  if (!plait_json_is_blank (cell))
    add_text (writer, plait_json_text (cell, scratch), writer->format == PLAIT_FORMAT_CSV, out);
}

static void
end_row (PlaitWritten *out, gsize row_start)
{
  /* An empty line would be no row at all to most programs. */
  if (out->text->len == row_start)
    g_string_append (out->text, "\"\"");
  g_string_append_c (out->text, '\n');
}

static gboolean
add_rows (const PlaitTextWriter *writer,
          const PlaitBatch *batch,
          guint *index,
          PlaitWritten *out,
          GError **error)
{
  guint n_columns = plait_table_get_n_columns (writer->table);
  const char *limit = plait_span_end (plait_batch_get_lines (batch));
  g_autofree PlaitSpan *cells = g_new (PlaitSpan, n_columns);
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (; *index < batch->n_records && out->text->len < ENOUGH_BYTES; ++*index)
    {
      gsize row_start = out->text->len;

      if (!plait_table_split (writer->table, plait_batch_get (batch, *index), cells, scratch))
        return plait_table_refuse_record (plait_batch_get (batch, *index), error);

      for (guint i = 0; i < n_columns; i++)
        {
          if (i > 0)
            g_string_append_c (out->text, writer->separator);
          if (n_columns == 1)
            add_only_cell (writer, cells[i], scratch, out);
          else
            add_cell (writer, cells[i], limit, scratch, out);
        }
      if (n_columns > 0)
        end_row (out, row_start);
    }

  return TRUE;
}

static void
add_header (const PlaitTextWriter *writer, PlaitWritten *out)
{
  guint n_columns = plait_table_get_n_columns (writer->table);
  gboolean is_telling = writer->format == PLAIT_FORMAT_CSV || n_columns == 1;
  gsize row_start = out->text->len;

  for (guint i = 0; i < n_columns; i++)
    {
      if (i > 0)
        g_string_append_c (out->text, writer->separator);
      add_text (writer, plait_table_get_name (writer->table, i), is_telling, out);
    }
  if (n_columns > 0)
    end_row (out, row_start);
}

static void
add_json (const PlaitTextWriter *writer, PlaitSpan record, gboolean is_first, GString *out)
{
  if (writer->array && !is_first)
    g_string_append_c (out, ',');
  if (writer->array && writer->pretty)
    plait_append (out, PLAIT_SPAN ("\n  "));

  if (writer->pretty)
    plait_build_pretty (out, record, writer->array ? 1 : 0);
  else
    plait_append (out, record);

  if (!writer->array)
    g_string_append_c (out, '\n');
}

gboolean
plait_text_writer_keeps_lines (const PlaitTextWriter *writer)
{
  return !is_table (writer) && !writer->array && !writer->pretty;
}

void
plait_text_writer_begin (const PlaitTextWriter *writer, PlaitWritten *out)
{
  if (writer->array)
    g_string_append_c (out->text, '[');
  if (writer->bom)
    g_string_append (out->text, "\xEF\xBB\xBF");
  if (writer->header && plait_table_has_header (writer->table))
    add_header (writer, out);
}

gboolean
plait_text_writer_add (const PlaitTextWriter *writer,
                       const PlaitBatch *batch,
                       guint64 n_before,
                       guint *index,
                       PlaitWritten *out,
                       GError **error)
{
  if (is_table (writer))
    return add_rows (writer, batch, index, out, error);

  for (; *index < batch->n_records && out->text->len < ENOUGH_BYTES; ++*index)
    add_json (writer, plait_batch_get (batch, *index), n_before + *index == 0, out->text);
  return TRUE;
}

void
plait_text_writer_end (const PlaitTextWriter *writer, guint64 n_records, PlaitWritten *out)
{
  if (writer->array)
    g_string_append (out->text, writer->pretty && n_records > 0 ? "\n]\n" : "]\n");
}
