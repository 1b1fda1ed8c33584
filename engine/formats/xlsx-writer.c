#include "engine/formats/xlsx-writer.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/formats/xlsx-book.h"
#include "engine/record/json.h"

/* 2000-01-01, so that the same records always give the same bytes. */
#define CREATION_TIME 946684800

/* A plain zip counts a file's bytes in 32 bits. This leaves room for the XML around the rows. */
#define MAX_PLAIN_ZIP_ROW_BYTES ((guint64) G_MAXUINT32 - (64 << 10))

struct _PlaitXlsxWriter
{
  const PlaitTable *table;
  int fd; /* A nameless file, for the packed workbook. */
  lxw_workbook *workbook;
  lxw_worksheet *sheet;
  lxw_row_t row;
  guint64 zip64_threshold;
  locale_t locale; /* The library prints numbers by the thread's. */

  PlaitSpan *cells;
  GString *scratch;
  GString *escaped;
};

static gboolean
fail_to_write (GError **error)
{
  g_autofree char *folder = plait_message_escape (plait_span_of_text (g_get_tmp_dir ()));

  g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_FILE,
               _ ("Cannot put the workbook together in “%s”. Free some space there, or set TMPDIR "
                  "to another folder."),
               folder);
  return FALSE;
}

static gboolean
write_text (PlaitXlsxWriter *writer,
            guint column,
            PlaitSpan text,
            lxw_format *format,
            GError **error)
{
  g_autofree char *name = NULL;
  gsize units = 0;

  /* A spreadsheet counts in UTF-16. */
  for (gsize i = 0; i < text.len; i++)
    units += ((text.data[i] & 0xC0) != 0x80) + ((guchar) text.data[i] >= 0xF0);

  if (units <= PLAIT_XLSX_MAX_CHARACTERS)
    {
      plait_xlsx_escape (text, g_string_truncate (writer->escaped, 0));
      if (worksheet_write_string (writer->sheet, writer->row, (lxw_col_t) column,
                                  writer->escaped->str, format) == LXW_NO_ERROR)
        return TRUE;
    }

  name = plait_message_excerpt (plait_table_get_name (writer->table, column));
  g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_LIMIT,
               _ ("Row %u of the column “%s” is longer than a workbook's limit of 32,767 "
                  "characters in a cell. Write CSV or JSON."),
               writer->row + 1, name);
  return FALSE;
}

static gboolean
write_cell (PlaitXlsxWriter *writer, guint column, PlaitSpan value, GError **error)
{
  PlaitKind kind = plait_json_kind (value);
  double number;

  if (kind == PLAIT_KIND_BOOLEAN)
    worksheet_write_boolean (writer->sheet, writer->row, (lxw_col_t) column, value.data[0] == 't',
                             NULL);
  else if (kind == PLAIT_KIND_NUMBER && plait_xlsx_holds_number (value, &number))
    worksheet_write_number (writer->sheet, writer->row, (lxw_col_t) column, number, NULL);
  else if (!plait_json_is_blank (value))
    return write_text (writer, column, plait_json_text (value, writer->scratch), NULL, error);
  return TRUE;
}

static gboolean
write_record (PlaitXlsxWriter *writer, PlaitSpan record, GError **error)
{
  if (writer->row == PLAIT_XLSX_MAX_ROWS)
    {
      g_set_error_literal (
          error, PLAIT_ERROR, PLAIT_ERROR_LIMIT,
          _ ("There are more rows than a workbook's limit of 1,048,576. Write CSV or JSON."));
      return FALSE;
    }
  if (!plait_table_split (writer->table, record, writer->cells, writer->scratch))
    return plait_table_refuse_record (record, error);

  for (guint i = 0; i < plait_table_get_n_columns (writer->table); i++)
    if (!write_cell (writer, i, writer->cells[i], error))
      return FALSE;

  writer->row++;
  return TRUE;
}

static gboolean
write_header (PlaitXlsxWriter *writer, GError **error)
{
  lxw_format *bold = workbook_add_format (writer->workbook);

  format_set_bold (bold);
  worksheet_freeze_panes (writer->sheet, 1, 0);
  for (guint i = 0; i < plait_table_get_n_columns (writer->table); i++)
    if (!write_text (writer, i, plait_table_get_name (writer->table, i), bold, error))
      return FALSE;

  writer->row++;
  return TRUE;
}

static gboolean
create_workbook (PlaitXlsxWriter *writer)
{
  lxw_workbook_options options = { .constant_memory = LXW_TRUE,
                                   .tmpdir = (char *) g_get_tmp_dir () };
  lxw_doc_properties properties = { .created = CREATION_TIME };
  g_autofree char *name = NULL;
  g_autofree char *path = NULL;

  writer->fd = g_file_open_tmp ("plait-XXXXXX", &name, NULL);
  if (writer->fd < 0)
    return FALSE;
  unlink (name);

  path = g_strdup_printf ("/proc/self/fd/%d", writer->fd);
  writer->workbook = workbook_new_opt (path, &options);
  if (writer->workbook == NULL)
    return FALSE;

  workbook_set_properties (writer->workbook, &properties);
  writer->sheet = workbook_add_worksheet (writer->workbook, NULL);
  return writer->sheet != NULL;
}

PlaitXlsxWriter *
plait_xlsx_writer_new (const PlaitTable *table, gboolean header, GError **error)
{
  g_autoptr (PlaitXlsxWriter) writer = g_new0 (PlaitXlsxWriter, 1);

  writer->table = table;
  writer->zip64_threshold = MAX_PLAIN_ZIP_ROW_BYTES;
  writer->locale = newlocale (LC_NUMERIC_MASK, "C", duplocale (LC_GLOBAL_LOCALE));
  writer->cells = g_new (PlaitSpan, plait_table_get_n_columns (table));
  writer->scratch = g_string_new (NULL);
  writer->escaped = g_string_new (NULL);

  if (!create_workbook (writer))
    fail_to_write (error);
  else if (!header || !plait_table_has_header (table) || write_header (writer, error))
    return g_steal_pointer (&writer);
  return NULL;
}

void
plait_xlsx_writer_free (PlaitXlsxWriter *writer)
{
  /* The library closes its file of rows only when it packs them. */
  if (writer->workbook != NULL && writer->sheet != NULL)
    (void) fclose (writer->sheet->optimize_tmpfile);
  g_clear_pointer (&writer->workbook, lxw_workbook_free);

  if (writer->fd >= 0)
    close (writer->fd);
  freelocale (writer->locale);
  g_free (writer->cells);
  g_string_free (writer->scratch, TRUE);
  g_string_free (writer->escaped, TRUE);
  g_free (writer);
}

void
plait_xlsx_writer_set_zip64_threshold (PlaitXlsxWriter *writer, guint64 row_bytes)
{
  writer->zip64_threshold = row_bytes;
}

gboolean
plait_xlsx_writer_add (PlaitXlsxWriter *writer, const PlaitBatch *batch, GError **error)
{
  locale_t own = uselocale (writer->locale);
  gboolean written = TRUE;

  for (guint i = 0; i < batch->n_records && written; i++)
    written = write_record (writer, plait_batch_get (batch, i), error);

  uselocale (own);
  return written && (ferror (writer->sheet->optimize_tmpfile) == 0 || fail_to_write (error));
}

static guint64
count_row_bytes (const PlaitXlsxWriter *writer)
{
  off_t size = ftello (writer->sheet->optimize_tmpfile);

  return size > 0 ? (guint64) size : 0;
}

/* The library copies its file of rows, and closes the first before it packs the copy. */
guint64
plait_xlsx_writer_get_temp_size (const PlaitXlsxWriter *writer)
{
  return 2 * count_row_bytes (writer);
}

/* The library does not notice when a full disk cuts its copy of the sheet short. */
static gboolean
is_whole (GBytes *packed)
{
  static const PlaitXmlHandler no_handler = { 0 };
  PlaitSpan bytes = { g_bytes_get_data (packed, NULL), g_bytes_get_size (packed) };
  g_autoptr (PlaitXlsxBook) book = bytes.len > 0 ? plait_xlsx_book_open (bytes, NULL) : NULL;
  const char *path = book != NULL ? plait_xlsx_book_find_sheet (book, NULL, NULL) : NULL;
  g_autoptr (PlaitXmlPart) sheet =
      path != NULL ? plait_xml_part_open (book->archive, path, &no_handler, NULL) : NULL;

  return sheet != NULL && plait_xml_part_finish (sheet);
}

GBytes *
plait_xlsx_writer_finish (PlaitXlsxWriter *writer, GError **error)
{
  locale_t own = uselocale (writer->locale);
  g_autoptr (GMappedFile) file = NULL;
  g_autoptr (GBytes) packed = NULL;

  lxw_worksheet_write_single_row (writer->sheet);

  /* Some programs read no zip64. The library looks at this option only when it packs. */
  writer->workbook->options.use_zip64 = count_row_bytes (writer) > writer->zip64_threshold;
  if (fflush (writer->sheet->optimize_tmpfile) == 0 &&
      ferror (writer->sheet->optimize_tmpfile) == 0 &&
      workbook_close (g_steal_pointer (&writer->workbook)) == LXW_NO_ERROR)
    file = g_mapped_file_new_from_fd (writer->fd, FALSE, NULL);
  uselocale (own);

  packed = file != NULL ? g_mapped_file_get_bytes (file) : NULL;
  if (packed != NULL && is_whole (packed))
    return g_steal_pointer (&packed);

  fail_to_write (error);
  return NULL;
}
