#include "engine/formats/xlsx/xlsx-sheet.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"

/* Room for the most characters that a cell can have, each spelled as an escape. */
#define MAX_CELL_BYTES ((gsize) 256 << 10)

/* Each cell of a real sheet spells out its place, so it packs far less well than this. */
#define MAX_GROWTH 200
#define HARMLESS_BYTES ((guint64) 128 << 20)

#define N_LETTERS 26

/* What a cell's "t" attribute says. */
typedef enum
{
  TYPE_NUMBER,
  TYPE_SHARED,
  TYPE_BOOLEAN,
  TYPE_ISO_DATE,
  TYPE_TEXT,
} CellType;

struct _PlaitXlsxSheet
{
  const PlaitXlsxBook *book;
  const char *path;
  PlaitXmlPart *part;
  gboolean has_strings; /* They are read, so @part is the sheet. */
  gboolean ended;
  GError *error;

  GString *strings;
  GArray *string_starts; /* Of guint32, and one more for the end. */

  GQueue rows;
  PlaitXlsxRow *row; /* The one being read, once it has a filled cell. */
  gsize row_bytes;
  guint64 row_number;
  guint64 uncalculated;

  guint next_column;
  CellType type;
  PlaitXlsxStyle style;
  gboolean has_formula;
  gboolean in_value;
  gboolean in_phonetics;
  GString *value;
  GString *scratch;
};

void
plait_xlsx_row_free (PlaitXlsxRow *row)
{
  g_array_unref (row->cells);
  g_string_chunk_free (row->texts);
  g_free (row);
}

static void
fail_damaged (PlaitXlsxSheet *sheet)
{
  if (sheet->error == NULL)
    plait_xlsx_set_damaged (&sheet->error);
}

static void
fail_at_limit (PlaitXlsxSheet *sheet, const char *message)
{
  if (sheet->error == NULL)
    g_set_error_literal (&sheet->error, PLAIT_ERROR, PLAIT_ERROR_LIMIT, message);
}

static void
on_text (gpointer data, PlaitSpan text)
{
  PlaitXlsxSheet *sheet = data;

  if (!sheet->in_value || sheet->in_phonetics)
    return;

  if (sheet->value->len + text.len > MAX_CELL_BYTES)
    fail_at_limit (sheet, _ ("A cell is longer than the limit of 256 KiB, which is more than a "
                             "spreadsheet holds. Export the data as CSV."));
  else
    plait_append (sheet->value, text);
}

static void
end_shared_string (PlaitXlsxSheet *sheet)
{
  plait_xlsx_unescape (plait_span_of_string (sheet->value), sheet->strings);
  g_string_truncate (sheet->value, 0);
  guint32 end = (guint32) sheet->strings->len;
  g_array_append_val (sheet->string_starts, end);
}

/* "BC12" is column 55, counted from 1. */
static guint
parse_column (PlaitSpan reference)
{
  guint column = 0;

  for (gsize i = 0;
       i < reference.len && g_ascii_isalpha (reference.data[i]) && column <= PLAIT_MAX_COLUMNS; i++)
    column = column * N_LETTERS + (guint) (g_ascii_toupper (reference.data[i]) - 'A') + 1;
  return column;
}

static CellType
parse_type (PlaitSpan type)
{
  if (type.len == 0 || plait_span_equal (type, PLAIT_SPAN ("n")))
    return TYPE_NUMBER;
  if (plait_span_equal (type, PLAIT_SPAN ("s")))
    return TYPE_SHARED;
  if (plait_span_equal (type, PLAIT_SPAN ("b")))
    return TYPE_BOOLEAN;
  return plait_span_equal (type, PLAIT_SPAN ("d")) ? TYPE_ISO_DATE : TYPE_TEXT;
}

static void
start_cell (PlaitXlsxSheet *sheet, const PlaitXmlElement *element)
{
  guint column = parse_column (plait_xml_get (element, "r"));
  guint64 style = plait_xml_parse_count (plait_xml_get (element, "s"), 0);
  GArray *styles = sheet->book->styles;

  if (column > 0 && column <= sheet->next_column)
    fail_damaged (sheet);
  sheet->next_column = column > 0 ? column : sheet->next_column + 1;
  if (sheet->next_column > PLAIT_MAX_COLUMNS)
    fail_at_limit (sheet, _ ("The sheet has more than the limit of 16,384 columns, which is more "
                             "than a spreadsheet holds. Export the data as JSON."));

  sheet->type = parse_type (plait_xml_get (element, "t"));
  sheet->style = style < styles->len ? g_array_index (styles, PlaitXlsxStyle, style)
                                     : PLAIT_XLSX_NUMBER;
  sheet->has_formula = FALSE;
  g_string_truncate (sheet->value, 0);
}

static PlaitSpan
get_shared_string (PlaitXlsxSheet *sheet)
{
  guint64 index = plait_xml_parse_count (plait_span_of_string (sheet->value), G_MAXUINT32);
  const guint32 *starts = (const guint32 *) (gpointer) sheet->string_starts->data;

  if (index + 1 < sheet->string_starts->len)
    return (PlaitSpan){ sheet->strings->str + starts[index], starts[index + 1] - starts[index] };

  fail_damaged (sheet);
  return PLAIT_ABSENT;
}

/* Spells the cell's value in the scratch, and returns whether it is text. */
static gboolean
spell_value (PlaitXlsxSheet *sheet)
{
  const char *value = sheet->value->str;
  GString *out = g_string_truncate (sheet->scratch, 0);

  switch (sheet->type)
    {
    case TYPE_BOOLEAN:
      g_string_append (out, value[0] == '1' || value[0] == 't' ? "true" : "false");
      return FALSE;

    case TYPE_ISO_DATE:
      g_string_append_len (out, value, (gssize) strcspn (value, ".Z"));
      if (g_str_has_suffix (out->str, "T00:00:00"))
        g_string_truncate (out, out->len - strlen ("T00:00:00"));
      return TRUE;

    case TYPE_NUMBER:
      if (plait_xlsx_append_date (value, sheet->style, sheet->book->from_1904, out))
        return TRUE;
      if (plait_xlsx_append_number (value, out))
        return FALSE;
      G_GNUC_FALLTHROUGH;

    default:
      plait_xlsx_unescape (plait_span_of_string (sheet->value), out);
      return TRUE;
    }
}

static PlaitXlsxRow *
ensure_row (PlaitXlsxSheet *sheet)
{
  if (sheet->row == NULL)
    {
      sheet->row = g_new (PlaitXlsxRow, 1);
      sheet->row->number = sheet->row_number;
      sheet->row_bytes = 0;
      sheet->row->cells = g_array_sized_new (FALSE, FALSE, sizeof (PlaitXlsxCell), 16);
      sheet->row->texts = g_string_chunk_new (256);
    }

  return sheet->row;
}

static void
end_cell (PlaitXlsxSheet *sheet)
{
  PlaitXlsxCell cell = { .column = sheet->next_column - 1, .is_text = TRUE };

  if (sheet->value->len == 0 || sheet->next_column == 0)
    {
      sheet->uncalculated += sheet->has_formula && sheet->type == TYPE_NUMBER;
      return;
    }

  if (sheet->type == TYPE_SHARED)
    {
      cell.value = get_shared_string (sheet);
    }
  else
    {
      cell.is_text = spell_value (sheet);
      cell.value = plait_span_of_string (sheet->scratch);
    }

  g_string_truncate (sheet->value, 0);
  if (cell.value.len == 0)
    return;

  if (sheet->type != TYPE_SHARED)
    cell.value.data = g_string_chunk_insert_len (ensure_row (sheet)->texts, cell.value.data,
                                                 (gssize) cell.value.len);
  g_array_append_val (ensure_row (sheet)->cells, cell);

  sheet->row_bytes += cell.value.len;
  if (sheet->row_bytes > PLAIT_MAX_RECORD_BYTES)
    fail_at_limit (sheet, _ ("A row is longer than the limit of 1 GiB for a record. "
                             "Move some of its cells to another sheet."));
}

static void
end_row (PlaitXlsxSheet *sheet)
{
  if (sheet->row != NULL && sheet->error == NULL)
    g_queue_push_tail (&sheet->rows, g_steal_pointer (&sheet->row));
}

static void
on_start (gpointer data, const PlaitXmlElement *element)
{
  PlaitXlsxSheet *sheet = data;
  const char *name = element->name;

  if (g_str_equal (name, "v") || g_str_equal (name, "t"))
    {
      sheet->in_value = TRUE;
    }
  else if (g_str_equal (name, "c"))
    {
      start_cell (sheet, element);
    }
  else if (g_str_equal (name, "row"))
    {
      end_row (sheet);
      sheet->row_number = plait_xml_parse_count (plait_xml_get (element, "r"),
                                                 sheet->row_number + 1);
      sheet->next_column = 0;
    }
  else if (g_str_equal (name, "is"))
    {
      /* Some programs write the text in a value as well. */
      g_string_truncate (sheet->value, 0);
    }
  else
    {
      sheet->has_formula |= g_str_equal (name, "f");
      sheet->in_phonetics |= g_str_equal (name, "rPh");
    }
}

static void
on_end (gpointer data, const char *name)
{
  PlaitXlsxSheet *sheet = data;

  sheet->in_value = FALSE;
  if (sheet->has_strings && g_str_equal (name, "c"))
    end_cell (sheet);
  else if (sheet->has_strings && g_str_equal (name, "row"))
    end_row (sheet);
  else if (!sheet->has_strings && g_str_equal (name, "si"))
    end_shared_string (sheet);
  else if (g_str_equal (name, "rPh"))
    sheet->in_phonetics = FALSE;
}

static void
open_part (PlaitXlsxSheet *sheet, const char *path)
{
  static const PlaitXmlHandler handler = { on_start, on_end, on_text };

  g_clear_pointer (&sheet->part, plait_xml_part_free);
  sheet->part = plait_xml_part_open (sheet->book->archive, path, &handler, sheet);
  if (sheet->part != NULL &&
      plait_xml_part_get_size (sheet->part) >
          MAX (HARMLESS_BYTES, (guint64) sheet->book->archive_size * MAX_GROWTH))
    fail_at_limit (sheet, _ ("The workbook unpacks to more than the limit of 200 times its size, "
                             "which none that a spreadsheet saves does. Export the data as CSV."));
}

void
plait_xlsx_sheet_rewind (PlaitXlsxSheet *sheet)
{
  sheet->has_strings = TRUE;
  sheet->ended = FALSE;
  sheet->row_number = 0;
  sheet->uncalculated = 0;
  open_part (sheet, sheet->path);
  if (sheet->part == NULL)
    fail_damaged (sheet);
}

PlaitXlsxSheet *
plait_xlsx_sheet_new (const PlaitXlsxBook *book, const char *path)
{
  PlaitXlsxSheet *sheet = g_new0 (PlaitXlsxSheet, 1);

  sheet->book = book;
  sheet->path = path;
  sheet->strings = g_string_new (NULL);
  sheet->string_starts = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1);
  sheet->value = g_string_new (NULL);
  sheet->scratch = g_string_new (NULL);

  if (book->strings_path != NULL)
    open_part (sheet, book->strings_path);
  if (sheet->part == NULL)
    plait_xlsx_sheet_rewind (sheet);
  else if (plait_xml_part_get_size (sheet->part) > PLAIT_MAX_RECORD_BYTES)
    fail_at_limit (sheet, _ ("The workbook's shared text unpacks to more than the limit of 1 GiB. "
                             "Save the sheet as CSV."));
  return sheet;
}

void
plait_xlsx_sheet_free (PlaitXlsxSheet *sheet)
{
  g_clear_pointer (&sheet->part, plait_xml_part_free);
  g_clear_error (&sheet->error);
  g_string_free (sheet->strings, TRUE);
  g_array_unref (sheet->string_starts);
  g_queue_clear_full (&sheet->rows, (GDestroyNotify) plait_xlsx_row_free);
  g_clear_pointer (&sheet->row, plait_xlsx_row_free);
  g_string_free (sheet->value, TRUE);
  g_string_free (sheet->scratch, TRUE);
  g_free (sheet);
}

PlaitRead
plait_xlsx_sheet_read (PlaitXlsxSheet *sheet, PlaitXlsxRow **row, GError **error)
{
  *row = g_queue_pop_head (&sheet->rows);
  if (*row != NULL)
    return PLAIT_READ_SOME;

  if (sheet->error != NULL)
    {
      g_propagate_error (error, g_error_copy (sheet->error));
      return PLAIT_READ_FAILED;
    }
  if (sheet->ended)
    return PLAIT_READ_END;

  PlaitRead result = plait_xml_part_step (sheet->part);

  if (result == PLAIT_READ_FAILED)
    fail_damaged (sheet);
  else if (result == PLAIT_READ_END && sheet->has_strings)
    sheet->ended = TRUE;
  else if (result == PLAIT_READ_END)
    plait_xlsx_sheet_rewind (sheet);
  return PLAIT_READ_SOME;
}

guint64
plait_xlsx_sheet_count_uncalculated (const PlaitXlsxSheet *sheet)
{
  return sheet->uncalculated;
}
