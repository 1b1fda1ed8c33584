#include "engine/formats/xlsx/xlsx-book.h"

#include "engine/formats/xlsx/xlsx-sheet.h"
#include "engine/formats/xlsx/xlsx-xml.h"
#include "engine/formats/xlsx/xlsx.h"

/* How far to look for a value in one sheet, and in all. */
#define MAX_SHEET_PEEKS 64
#define MAX_PEEKS 4096

typedef struct
{
  PlaitWorkbook *book;
  guint sheet;
} TableReader;

static void
on_table (gpointer data, const PlaitXmlElement *element)
{
  TableReader *reader = data;
  PlaitNamedArea table = { .sheet = reader->sheet, .is_table = TRUE };

  if (!g_str_equal (element->name, "table") || !plait_xlsx_get_area (element, &table.area))
    return;

  guint64 height = MIN (table.area.last_row - table.area.first_row + 1, G_MAXUINT);
  guint64 n_header_rows = plait_xml_parse_count (plait_xml_get (element, "headerRowCount"), 1);
  guint64 n_totals_rows = plait_xml_parse_count (plait_xml_get (element, "totalsRowCount"), 0);

  table.n_header_rows = (guint) MIN (n_header_rows, height);
  table.n_totals_rows = (guint) MIN (n_totals_rows, height - table.n_header_rows);
  table.name = plait_xlsx_dup_text (element, "displayName");
  if (table.name == NULL)
    table.name = plait_xlsx_dup_text (element, "name");
  if (table.name != NULL)
    g_array_append_val (reader->book->named_areas, table);
}

static gboolean
read_tables (PlaitXlsxBook *book, PlaitXlsxPackage *package, guint sheet, GError **error)
{
  static const PlaitXmlHandler handler = { .start = on_table,
                                           .skipped = plait_xlsx_skipped_elements };
  g_autoptr (GArray) links =
      plait_xlsx_package_read_links (package, g_ptr_array_index (book->sheet_paths, sheet), error);
  TableReader reader = { &book->base, sheet };

  for (guint i = 0; links != NULL && i < links->len; i++)
    {
      const PlaitXlsxLink *link = &g_array_index (links, PlaitXlsxLink, i);

      if (g_str_equal (link->kind, "table") && plait_archive_has_part (book->archive, link->path) &&
          !plait_xlsx_package_read (package, link->path, &handler, &reader, error))
        return FALSE;
    }

  return links != NULL;
}

static gboolean
read_workbook (PlaitXlsxBook *book, PlaitXlsxPackage *package, const char *path, GError **error)
{
  g_autoptr (GArray) links = plait_xlsx_package_read_links (package, path, error);

  if (links == NULL || !plait_xlsx_read_contents (book, package, path, links, error))
    return FALSE;

  const char *styles_path = plait_xlsx_find_link (links, "styles");
  if (styles_path != NULL && !plait_xlsx_read_styles (book, package, styles_path, error))
    return FALSE;

  for (guint i = 0; i < book->sheet_paths->len; i++)
    if (!read_tables (book, package, i, error))
      return FALSE;

  book->strings = plait_xlsx_strings_new (
      book->archive, plait_xlsx_find_link (links, "sharedStrings"), book->takes_shortcuts);
  return TRUE;
}

static gboolean
read_package (PlaitXlsxBook *book, GError **error)
{
  PlaitXlsxPackage package = { .archive = book->archive };
  g_autoptr (GArray) links = plait_xlsx_package_read_links (&package, "/", error);

  if (links == NULL)
    return FALSE;

  const char *path = plait_xlsx_find_link (links, "officeDocument");
  return path != NULL ? read_workbook (book, &package, path, error)
                      : plait_xlsx_set_no_workbook (error);
}

static void
xlsx_free (PlaitWorkbook *workbook)
{
  PlaitXlsxBook *book = (PlaitXlsxBook *) workbook;

  g_clear_pointer (&book->strings, plait_xlsx_strings_free);
  g_clear_pointer (&book->archive, plait_archive_free);
  g_ptr_array_unref (book->sheet_paths);
  g_array_unref (book->styles);
  g_string_chunk_free (book->codes);
  plait_workbook_clear (workbook);
  g_free (book);
}

static PlaitWorkbook *
xlsx_open (PlaitSpan bytes, GError **error)
{
  PlaitXlsxBook *book = g_new0 (PlaitXlsxBook, 1);

  plait_workbook_init (&book->base, &plait_xlsx_workbook_type);
  book->sheet_paths = g_ptr_array_new_with_free_func (g_free);
  book->styles = g_array_new (FALSE, FALSE, sizeof (PlaitXlsxStyle));
  book->codes = g_string_chunk_new (256);
  book->takes_shortcuts = g_getenv ("PLAIT_DEBUG_PORTABLE") == NULL;
  book->archive = plait_archive_open (bytes, error);
  if (book->archive != NULL && read_package (book, error))
    return &book->base;

  xlsx_free (&book->base);
  return NULL;
}

static void
note_value (gpointer data, const PlaitXmlElement *element)
{
  gboolean *found = data;

  *found |= g_str_equal (element->name, "v") || g_str_equal (element->name, "is");
}

static gboolean
xlsx_may_have_values (PlaitWorkbook *workbook, guint index)
{
  static const PlaitXmlHandler handler = { .start = note_value,
                                           .skipped = plait_xlsx_skipped_elements };
  PlaitXlsxBook *book = (PlaitXlsxBook *) workbook;
  gboolean found = FALSE;
  g_autoptr (PlaitXmlPart) part = plait_xml_part_open (
      book->archive, g_ptr_array_index (book->sheet_paths, index), &handler, &found);
  PlaitRead result = part != NULL ? PLAIT_READ_SOME : PLAIT_READ_FAILED;

  for (guint i = 0;
       i < MAX_SHEET_PEEKS && book->n_peeks < MAX_PEEKS && result == PLAIT_READ_SOME && !found; i++)
    {
      result = plait_xml_part_step (part);
      book->n_peeks++;
    }

  /* A damaged sheet must not pass for an empty one. */
  return found || result != PLAIT_READ_END;
}

const PlaitWorkbookType plait_xlsx_workbook_type = {
  .open = xlsx_open,
  .free = xlsx_free,
  .may_have_values = xlsx_may_have_values,
  .open_sheet = plait_xlsx_sheet_open,
  .free_sheet = plait_xlsx_sheet_free,
  .prepare = plait_xlsx_sheet_prepare,
  .cut = plait_xlsx_sheet_cut,
  .rewind = plait_xlsx_sheet_rewind,
  .decode = plait_xlsx_sheet_decode,
};
