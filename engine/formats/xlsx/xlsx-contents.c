/* Reads a workbook's main part, which lists its sheets and named ranges. */
#include "engine/formats/xlsx/xlsx-book.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/formats/xlsx/xlsx-xml.h"

typedef struct
{
  PlaitXlsxBook *book;
  GHashTable *paths;   /* From the id of a link to a sheet of cells, to its path. */
  GHashTable *indexes; /* From a sheet's folded name to its index. */
  gboolean is_workbook;

  char *name; /* Of the defined name that is being read. */
  gboolean is_local;
  GString *formula;
  GArray *local_areas; /* Those named for one sheet only. */
} ContentsReader;

static void
add_sheet (ContentsReader *reader, const PlaitXmlElement *element)
{
  GArray *sheets = reader->book->base.sheets;
  g_autofree char *id = plait_xml_dup (element, "id");
  const char *path = id != NULL ? g_hash_table_lookup (reader->paths, id) : NULL;
  PlaitSpan state = plait_xml_get (element, "state");
  PlaitSheetEntry sheet = {
    .name = plait_xlsx_dup_text (element, "name"),
    .is_hidden = state.len > 0 && !plait_span_equal (state, PLAIT_SPAN ("visible")),
  };

  if (sheet.name != NULL && path == NULL)
    g_ptr_array_add (reader->book->base.charts, g_steal_pointer (&sheet.name));
  if (sheet.name == NULL)
    return;

  g_hash_table_insert (reader->indexes, g_utf8_casefold (sheet.name, -1),
                       GUINT_TO_POINTER (sheets->len));
  g_array_append_val (sheets, sheet);
  g_ptr_array_add (reader->book->sheet_paths, g_strdup (path));
}

static void
start_name (ContentsReader *reader, const PlaitXmlElement *element)
{
  g_free (reader->name);
  reader->name = plait_xlsx_dup_text (element, "name");
  reader->is_local = !plait_span_is_absent (plait_xml_get (element, "localSheetId"));
  g_string_truncate (reader->formula, 0);
}

/* A sheet's name is in quotes if it has a space or a sign, as in 'Q1 ''26'. */
static gboolean
find_sheet (const ContentsReader *reader, PlaitSpan spelling, guint *index)
{
  gboolean is_quoted = spelling.len >= 2 && spelling.data[0] == '\'';
  g_autoptr (GString) name = g_string_new (NULL);
  gpointer found;

  for (gsize i = is_quoted; i < spelling.len - is_quoted; i += 1 + (spelling.data[i] == '\''))
    g_string_append_c (name, spelling.data[i]);
  if (!g_utf8_validate (name->str, -1, NULL))
    return FALSE;

  g_autofree char *folded = g_utf8_casefold (name->str, -1);
  gboolean is_there = g_hash_table_lookup_extended (reader->indexes, folded, NULL, &found);

  *index = is_there ? GPOINTER_TO_UINT (found) : 0;
  return is_there;
}

/* A name may stand for any formula. Only those for one rectangle are kept, and not the
 * spreadsheet's own, such as the area to print. */
static void
end_name (ContentsReader *reader)
{
  g_autofree char *name = g_steal_pointer (&reader->name);
  const char *formula = g_strstrip (reader->formula->str);
  const char *mark = strrchr (formula, '!');
  PlaitNamedArea named = { 0 };

  formula += formula[0] == '=';
  if (mark == NULL || g_str_has_prefix (name, "_xlnm.") ||
      !find_sheet (reader, plait_span_between (formula, mark), &named.sheet) ||
      !plait_area_parse (mark + 1, &named.area))
    return;

  named.name = g_steal_pointer (&name);
  g_array_append_val (reader->is_local ? reader->local_areas : reader->book->base.named_areas,
                      named);
}

static void
on_start (gpointer data, const PlaitXmlElement *element)
{
  ContentsReader *reader = data;
  PlaitXlsxBook *book = reader->book;

  if (g_str_equal (element->name, "workbook"))
    reader->is_workbook = TRUE;
  else if (g_str_equal (element->name, "workbookPr"))
    book->from_1904 = plait_xlsx_is_true (plait_xml_get (element, "date1904"));
  else if (g_str_equal (element->name, "calcPr"))
    book->asks_for_recalculation = plait_xlsx_is_true (plait_xml_get (element, "fullCalcOnLoad"));
  else if (g_str_equal (element->name, "sheet"))
    add_sheet (reader, element);
  else if (g_str_equal (element->name, "definedName"))
    start_name (reader, element);
}

static void
on_end (gpointer data, const char *name)
{
  ContentsReader *reader = data;

  if (reader->name != NULL)
    end_name (reader);
}

static void
on_text (gpointer data, PlaitSpan text)
{
  ContentsReader *reader = data;

  if (reader->name != NULL)
    plait_append (reader->formula, text);
}

static GHashTable *
map_sheet_paths (const GArray *links)
{
  GHashTable *paths = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < links->len; i++)
    {
      const PlaitXlsxLink *link = &g_array_index (links, PlaitXlsxLink, i);

      if (g_str_equal (link->kind, "worksheet"))
        g_hash_table_insert (paths, link->id, link->path);
    }

  return paths;
}

static gboolean
refuse_other_document (GError **error)
{
  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("This is an Office file, but no xlsx workbook. Save its table as xlsx or CSV."));
}

gboolean
plait_xlsx_read_contents (PlaitXlsxBook *book,
                          PlaitXlsxPackage *package,
                          const char *path,
                          const GArray *links,
                          GError **error)
{
  static const PlaitXmlHandler handler = { on_start, on_end, on_text, plait_xlsx_skipped_elements };
  g_autoptr (GHashTable) paths = map_sheet_paths (links);
  g_autoptr (GHashTable) indexes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) formula = g_string_new (NULL);
  g_autoptr (GArray) local_areas = g_array_new (FALSE, FALSE, sizeof (PlaitNamedArea));
  ContentsReader reader = {
    .book = book, .paths = paths, .indexes = indexes, .formula = formula, .local_areas = local_areas
  };

  if (g_str_has_suffix (path, ".bin"))
    return refuse_other_document (error);

  gboolean is_read = plait_xlsx_package_read (package, path, &handler, &reader, error);

  /* A name for the whole workbook is found before the same name for one sheet. */
  g_array_append_vals (book->base.named_areas, local_areas->data, local_areas->len);
  g_free (reader.name);

  if (is_read && !reader.is_workbook)
    return refuse_other_document (error);
  return is_read && (book->base.sheets->len > 0 || plait_archive_set_damaged (error));
}
