/* Writes a table as a workbook of one sheet, in constant memory, through temporary files. */
#include "engine/formats/xlsx/xlsx.h"

#include <locale.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/formats/xlsx/xlsx-book.h"
#include "engine/record/json.h"

/* 2000-01-01, so that the same records always give the same bytes. */
#define CREATION_TIME 946684800

/* A plain zip counts a file's bytes in 32 bits. This leaves room for the XML around the rows. */
#define MAX_PLAIN_ZIP_ROW_BYTES ((guint64) G_MAXUINT32 - (64 << 10))

typedef struct
{
  const PlaitTable *table;
  int fd; /* A nameless file, for the packed workbook. */
  lxw_workbook *workbook;
  lxw_worksheet *sheet;
  lxw_row_t row;
  guint64 zip64_threshold;
  locale_t locale; /* The library prints numbers by the thread's. */
  GString *escaped;
} XlsxWriter;

static gboolean
fail_to_write (GError **error)
{
  g_autofree char *folder = plait_message_escape (plait_span_of_text (g_get_tmp_dir ()));

  return plait_set_error (
      error, PLAIT_ERROR_FILE,
      _ ("Cannot put the workbook together in “%s”. Free some space there, or set TMPDIR "
         "to another folder."),
      folder);
}

static gboolean
write_text (XlsxWriter *self, guint column, PlaitSpan text, lxw_format *format, GError **error)
{
  gsize units = 0;

  /* A spreadsheet counts in UTF-16. */
  for (gsize i = 0; i < text.len; i++)
    units += ((text.data[i] & 0xC0) != 0x80) + ((guchar) text.data[i] >= 0xF0);

  if (units <= PLAIT_XLSX_MAX_CHARACTERS)
    {
      plait_xlsx_escape (text, g_string_truncate (self->escaped, 0));
      if (worksheet_write_string (self->sheet, self->row, (lxw_col_t) column, self->escaped->str,
                                  format) == LXW_NO_ERROR)
        return TRUE;
    }

  g_autofree char *name = plait_message_excerpt (plait_table_get_name (self->table, column));
  return plait_set_error (
      error, PLAIT_ERROR_LIMIT,
      _ ("Row %u of the column “%s” is longer than a workbook's limit of 32,767 "
         "characters in a cell. Write CSV or JSON."),
      self->row + 1, name);
}

static gboolean
write_cell (XlsxWriter *self, PlaitWriting *out, guint column, GError **error)
{
  PlaitSpan value = out->cells[column];
  PlaitKind kind = plait_json_kind (value);
  double number;

  if (kind == PLAIT_KIND_BOOLEAN)
    worksheet_write_boolean (self->sheet, self->row, (lxw_col_t) column, value.data[0] == 't',
                             NULL);
  else if (kind == PLAIT_KIND_NUMBER && plait_xlsx_holds_number (value, &number))
    worksheet_write_number (self->sheet, self->row, (lxw_col_t) column, number, NULL);
  else if (!plait_json_is_blank (value))
    return write_text (self, column, plait_json_text (value, out->scratch), NULL, error);
  return TRUE;
}

static gboolean
write_row (XlsxWriter *self, PlaitWriting *out, GError **error)
{
  if (self->row == PLAIT_XLSX_MAX_ROWS)
    return plait_set_error (
        error, PLAIT_ERROR_LIMIT,
        _ ("There are more rows than a workbook's limit of 1,048,576. Write CSV or JSON."));

  for (guint i = 0; i < plait_table_get_n_columns (self->table); i++)
    if (!write_cell (self, out, i, error))
      return FALSE;

  self->row++;
  return TRUE;
}

static gboolean
xlsx_write (const PlaitWriter *writer, PlaitWriting *out, GError **error)
{
  XlsxWriter *self = writer->state;
  locale_t own = uselocale (self->locale);
  gboolean written = TRUE;

  while (written && plait_writer_next (writer, out))
    written = write_row (self, out, error);

  uselocale (own);
  return written && (ferror (self->sheet->optimize_tmpfile) == 0 || fail_to_write (error));
}

static gboolean
write_header (XlsxWriter *self, GError **error)
{
  lxw_format *bold = workbook_add_format (self->workbook);

  format_set_bold (bold);
  worksheet_freeze_panes (self->sheet, 1, 0);
  for (guint i = 0; i < plait_table_get_n_columns (self->table); i++)
    if (!write_text (self, i, plait_table_get_name (self->table, i), bold, error))
      return FALSE;

  self->row++;
  return TRUE;
}

static gboolean
create_workbook (XlsxWriter *self)
{
  lxw_workbook_options options = { .constant_memory = LXW_TRUE,
                                   .tmpdir = (char *) g_get_tmp_dir () };
  lxw_doc_properties properties = { .created = CREATION_TIME };
  g_autofree char *name = NULL;

  self->fd = g_file_open_tmp ("plait-XXXXXX", &name, NULL);
  if (self->fd < 0)
    return FALSE;
  unlink (name);

  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", self->fd);
  self->workbook = workbook_new_opt (path, &options);
  if (self->workbook == NULL)
    return FALSE;

  workbook_set_properties (self->workbook, &properties);
  self->sheet = workbook_add_worksheet (self->workbook, NULL);
  return self->sheet != NULL;
}

static gboolean
xlsx_start (PlaitWriter *writer, const PlaitConfig *config, PlaitWriting *out, GError **error)
{
  XlsxWriter *self = writer->state;

  self->table = writer->table;
  self->zip64_threshold = MAX_PLAIN_ZIP_ROW_BYTES;
  self->locale = newlocale (LC_NUMERIC_MASK, "C", duplocale (LC_GLOBAL_LOCALE));
  self->escaped = g_string_new (NULL);

  if (!create_workbook (self))
    return fail_to_write (error);
  return !plait_config_get_flag (config, "header") || !plait_table_has_header (self->table) ||
         write_header (self, error);
}

static void
xlsx_clear (gpointer state)
{
  XlsxWriter *self = state;

  /* The library closes its file of rows only when it packs them. */
  if (self->workbook != NULL && self->sheet != NULL)
    (void) fclose (self->sheet->optimize_tmpfile);
  g_clear_pointer (&self->workbook, lxw_workbook_free);

  if (self->fd >= 0)
    close (self->fd);
  freelocale (self->locale);
  g_string_free (self->escaped, TRUE);
}

void
plait_xlsx_writer_set_zip64_threshold (PlaitWriter *writer, guint64 row_bytes)
{
  ((XlsxWriter *) writer->state)->zip64_threshold = row_bytes;
}

static guint64
count_row_bytes (const XlsxWriter *self)
{
  off_t size = ftello (self->sheet->optimize_tmpfile);

  return size > 0 ? (guint64) size : 0;
}

/* The library copies its file of rows, and closes the first before it packs the copy. */
static guint64
xlsx_get_temp_size (gconstpointer state)
{
  return 2 * count_row_bytes (state);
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

static GBytes *
xlsx_pack (gpointer state, GError **error)
{
  XlsxWriter *self = state;
  locale_t own = uselocale (self->locale);
  g_autoptr (GMappedFile) file = NULL;

  lxw_worksheet_write_single_row (self->sheet);

  /* Some programs read no zip64. The library looks at this option only when it packs. */
  self->workbook->options.use_zip64 = count_row_bytes (self) > self->zip64_threshold;
  if (fflush (self->sheet->optimize_tmpfile) == 0 && ferror (self->sheet->optimize_tmpfile) == 0 &&
      workbook_close (g_steal_pointer (&self->workbook)) == LXW_NO_ERROR)
    file = g_mapped_file_new_from_fd (self->fd, FALSE, NULL);
  uselocale (own);

  g_autoptr (GBytes) packed = file != NULL ? g_mapped_file_get_bytes (file) : NULL;
  if (packed != NULL && is_whole (packed))
    return g_steal_pointer (&packed);

  fail_to_write (error);
  return NULL;
}

const PlaitWriterType plait_xlsx_writer_type = {
  .state_size = sizeof (XlsxWriter),
  .start = xlsx_start,
  .write = xlsx_write,
  .clear = xlsx_clear,
  .pack = xlsx_pack,
  .get_temp_size = xlsx_get_temp_size,
};
