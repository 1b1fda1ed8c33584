/* Writes a table as sheets. Each text stands in its cell, with no shared strings, so that rows can
 * be written on any thread and in constant memory. */
#include "engine/formats/xlsx/xlsx.h"

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/formats/sheet-name.h"
#include "engine/formats/workbook/cell-numbers.h"
#include "engine/formats/xlsx/written-column.h"
#include "engine/formats/xlsx/written-parts.h"
#include "engine/formats/xlsx/xlsx-values.h"
#include "engine/record/json.h"

typedef struct
{
  gboolean has_header;
  guint n_columns;
  PlaitWrittenColumn *columns;
  PlaitWrittenSurvey *surveys;
} XlsxWriter;

static gboolean
check_row_count (guint64 count, GError **error)
{
  return count <= PLAIT_XLSX_MAX_ROWS ||
         plait_set_error (
             error, PLAIT_ERROR_LIMIT,
             _ ("There are more rows than a workbook's limit of 1,048,576. Write CSV or JSON."));
}

static gboolean
check_length (const PlaitWriter *writer, guint column, guint64 row, PlaitSpan text, GError **error)
{
  if (text.len <= PLAIT_XLSX_MAX_CHARACTERS ||
      plait_sheet_count_characters (text) <= PLAIT_XLSX_MAX_CHARACTERS)
    return TRUE;

  g_autofree char *name = plait_message_excerpt (plait_table_get_name (writer->table, column));
  return plait_set_error (
      error, PLAIT_ERROR_LIMIT,
      _ ("Row %u of the column “%s” is longer than a workbook's limit of 32,767 "
         "characters in a cell. Write CSV or JSON."),
      (guint) row, name);
}

static gboolean
xlsx_start (PlaitWriter *writer, const PlaitConfig *config, PlaitWriting *out, GError **error)
{
  XlsxWriter *self = writer->state;

  self->n_columns = plait_table_get_n_columns (writer->table);
  self->has_header = plait_config_get_flag (config, "header") &&
                     plait_table_has_header (writer->table) && self->n_columns > 0;
  self->columns = g_new (PlaitWrittenColumn, self->n_columns);
  self->surveys = g_new0 (PlaitWrittenSurvey, self->n_columns);

  for (guint i = 0; i < self->n_columns; i++)
    {
      self->columns[i] = plait_written_column_make (i, writer->types[i]);
      if (self->has_header &&
          !check_length (writer, i, 1, plait_table_get_name (writer->table, i), error))
        return FALSE;
    }

  return TRUE;
}

static void
xlsx_clear (gpointer state)
{
  XlsxWriter *self = state;

  g_free (self->columns);
  g_free (self->surveys);
}

static gboolean
survey_row (const PlaitWriter *writer,
            PlaitWriting *out,
            PlaitWrittenSurvey *surveys,
            GError **error)
{
  const XlsxWriter *self = writer->state;
  guint64 row = out->number + self->has_header;

  for (guint i = 0; i < self->n_columns; i++)
    {
      if (plait_json_is_blank (out->cells[i]))
        continue;

      PlaitWrittenCell cell = plait_written_cell_read (out->cells[i], &self->columns[i].reading,
                                                       out->scratch);

      if (!check_length (writer, i, row, cell.text, error))
        return FALSE;
      plait_written_survey_add_cell (&surveys[i], &cell, out->cells[i]);
    }

  return check_row_count (row, error);
}

static gpointer
survey (const PlaitWriter *writer, PlaitWriting *out, GError **error)
{
  const XlsxWriter *self = writer->state;
  g_autofree PlaitWrittenSurvey *surveys = g_new0 (PlaitWrittenSurvey, MAX (self->n_columns, 1));

  while (plait_writer_next (writer, out))
    if (!survey_row (writer, out, surveys, error))
      return NULL;
  return g_steal_pointer (&surveys);
}

static void
add_survey (PlaitWriter *writer, gconstpointer data)
{
  XlsxWriter *self = writer->state;
  const PlaitWrittenSurvey *surveys = data;

  for (guint i = 0; i < self->n_columns; i++)
    plait_written_survey_add (&self->surveys[i], &surveys[i]);
}

static void
settle_columns (PlaitWriter *writer, PlaitNames *formats)
{
  XlsxWriter *self = writer->state;

  for (guint i = 0; i < self->n_columns; i++)
    plait_written_column_settle (&self->columns[i],
                                 self->has_header ? plait_table_get_name (writer->table, i)
                                                  : PLAIT_ABSENT,
                                 &self->surveys[i], formats);
}

static const char *
get_last_column (const XlsxWriter *self)
{
  return self->n_columns > 0 ? self->columns[self->n_columns - 1].letters.text : "A";
}

static void
begin_book (const PlaitSheetPlan *sheets, guint n_sheets, PlaitAddPartFunc add, gpointer data)
{
  g_autofree PlaitWrittenSheet *written = g_new (PlaitWrittenSheet, n_sheets);
  g_autoptr (PlaitNames) formats = plait_names_new ();

  for (guint i = 0; i < n_sheets; i++)
    {
      const XlsxWriter *self = sheets[i].writer->state;

      if (i == 0 || sheets[i].writer != sheets[i - 1].writer)
        settle_columns (sheets[i].writer, formats);
      written[i] = (PlaitWrittenSheet){ sheets[i].name,
                                        self->has_header ? get_last_column (self) : NULL,
                                        sheets[i].n_records + 1 };
    }

  plait_written_parts_add (written, n_sheets, formats, add, data);
}

/* The area that the header and @n_records fill. */
static char *
dup_area (const XlsxWriter *self, guint64 n_records)
{
  return g_strdup_printf ("A1:%s%" G_GUINT64_FORMAT, get_last_column (self),
                          MAX (n_records + self->has_header, 1));
}

static void
append_view (const XlsxWriter *self, gboolean is_first, GString *out)
{
  g_string_append_printf (out, "<sheetViews><sheetView%s workbookViewId=\"0\">",
                          is_first ? " tabSelected=\"1\"" : "");
  if (self->has_header)
    g_string_append (out, "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" "
                          "state=\"frozen\"/><selection pane=\"bottomLeft\"/>");
  g_string_append (out, "</sheetView></sheetViews><sheetFormatPr defaultRowHeight=\"15\"/>");
}

static void
append_widths (const XlsxWriter *self, GString *out)
{
  g_string_append (out, "<cols>");
  for (guint i = 0; i < self->n_columns; i++)
    g_string_append_printf (out, "<col min=\"%u\" max=\"%u\" width=\"%u\" customWidth=\"1\"/>",
                            i + 1, i + 1, self->columns[i].width);
  g_string_append (out, "</cols>");
}

static void
append_header (const PlaitWriter *writer, GString *out)
{
  const XlsxWriter *self = writer->state;

  g_string_append (out, "<row r=\"1\">");
  for (guint i = 0; i < self->n_columns; i++)
    {
      PlaitWrittenCell cell = { .text = plait_table_get_name (writer->table, i) };

      plait_written_cell_append (&cell, plait_span_of_text (self->columns[i].letters.text),
                                 PLAIT_SPAN ("1"), PLAIT_STYLE_HEADER, out);
    }
  g_string_append (out, "</row>");
}

static char *
begin_sheet (const PlaitSheetPlan *sheet, guint index, GString *out)
{
  const XlsxWriter *self = sheet->writer->state;
  g_autofree char *area = dup_area (self, sheet->n_records);

  g_string_append_printf (out,
                          PLAIT_XML_DECLARATION "<worksheet xmlns=\"%s\"><dimension ref=\"%s\"/>",
                          PLAIT_XLSX_NAMESPACE, area);
  append_view (self, index == 0, out);
  if (self->n_columns > 0)
    append_widths (self, out);
  g_string_append (out, "<sheetData>");
  if (self->has_header)
    append_header (sheet->writer, out);
  return g_strdup_printf (PLAIT_XLSX_SHEET_PART, index + 1);
}

static void
append_row (const XlsxWriter *self, PlaitWriting *out, PlaitSpan row)
{
  plait_append (out->text, PLAIT_SPAN ("<row r=\""));
  plait_append (out->text, row);
  plait_append (out->text, PLAIT_SPAN ("\">"));

  for (guint i = 0; i < self->n_columns; i++)
    {
      const PlaitWrittenColumn *column = &self->columns[i];

      if (plait_json_is_blank (out->cells[i]))
        continue;

      PlaitWrittenCell cell = plait_written_cell_read (out->cells[i], &column->reading,
                                                       out->scratch);

      plait_written_cell_append (&cell, plait_span_of_text (column->letters.text), row,
                                 plait_written_column_get_style (column, &cell), out->text);
    }

  plait_append (out->text, PLAIT_SPAN ("</row>"));
}

static gboolean
xlsx_write (const PlaitWriter *writer, PlaitWriting *out, GError **error)
{
  const XlsxWriter *self = writer->state;
  g_autoptr (GString) row = g_string_new (NULL);

  while (plait_writer_next (writer, out))
    {
      plait_digits_append (out->number + self->has_header, 1, g_string_truncate (row, 0));
      append_row (self, out, plait_span_of_string (row));
    }

  return TRUE;
}

static char *
xlsx_finish (const PlaitWriter *writer, GString *out)
{
  const XlsxWriter *self = writer->state;
  g_autofree char *area = dup_area (self, writer->n_records);

  g_string_append (out, "</sheetData>");
  if (self->has_header)
    g_string_append_printf (out, "<autoFilter ref=\"%s\"/>", area);

  /* Codes such as 007 are text on purpose, so a spreadsheet should not flag them. */
  g_string_append_printf (out,
                          "<ignoredErrors><ignoredError sqref=\"%s\" numberStoredAsText=\"1\"/>"
                          "</ignoredErrors></worksheet>",
                          area);
  return NULL;
}

const PlaitWriterType plait_xlsx_writer_type = {
  .state_size = sizeof (XlsxWriter),
  .start = xlsx_start,
  .write = xlsx_write,
  .finish = xlsx_finish,
  .clear = xlsx_clear,
  .book =
      &(const PlaitBookWriterType){
          .survey = survey,
          .add_survey = add_survey,
          .check_row_count = check_row_count,
          .begin_book = begin_book,
          .begin_sheet = begin_sheet,
      },
};
