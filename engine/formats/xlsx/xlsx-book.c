#include "engine/formats/xlsx/xlsx-book.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/formats/text.h"

/* For the parts that are read whole. */
#define MAX_PART_BYTES ((guint64) 64 << 20)

/* How far to look, in all, for a value in the other sheets. */
#define MAX_PEEK_STEPS 64

typedef struct
{
  PlaitXlsxBook *book;
  const char *folder;  /* Of the part whose relationships are being read. */
  GHashTable *by_kind; /* From the last word of a relationship's type to a path. */
  GHashTable *sheets;  /* From a relationship's id to a path. */
  GHashTable *formats; /* From a number format's id to its style. */
  gboolean in_number_formats;
  gboolean in_cell_formats;
} Loader;

gboolean
plait_xlsx_set_damaged (GError **error)
{
  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("The workbook is damaged or cut short. Get a whole copy of it, or save it "
         "again from a spreadsheet."));
}

static gboolean
read_part (Loader *loader, const char *path, const PlaitXmlHandler *handler, GError **error)
{
  g_autoptr (PlaitXmlPart) part = plait_xml_part_open (loader->book->archive, path, handler,
                                                       loader);

  if (part == NULL)
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("This zip archive is no xlsx workbook, or a damaged one. Save it as xlsx or "
           "CSV, or unpack it."));

  if (plait_xml_part_get_size (part) > MAX_PART_BYTES)
    return plait_set_error (
        error, PLAIT_ERROR_LIMIT,
        _ ("The workbook's styles or contents list unpack to more than the limit "
           "of 64 MiB. Save the sheet as CSV."));

  return plait_xml_part_finish (part) || plait_xlsx_set_damaged (error);
}

static void
start_link (gpointer data, const PlaitXmlElement *element)
{
  Loader *loader = data;
  g_autofree char *type = plait_xml_dup (element, "Type");
  g_autofree char *target = plait_xml_dup (element, "Target");
  g_autofree char *id = plait_xml_dup (element, "Id");

  if (type == NULL || target == NULL || id == NULL)
    return;

  char *path = g_canonicalize_filename (target, loader->folder);
  if (g_str_has_suffix (type, "/worksheet"))
    g_hash_table_insert (loader->sheets, g_steal_pointer (&id), path);
  else
    g_hash_table_insert (loader->by_kind, g_path_get_basename (type), path);
}

/* @name is that of a part in @folder, or "" for the whole package. */
static gboolean
read_links (Loader *loader, const char *folder, const char *name, GError **error)
{
  static const PlaitXmlHandler handler = { .start = start_link };
  g_autofree char *file = g_strconcat (name, ".rels", NULL);
  g_autofree char *path = g_build_filename (folder, "_rels", file, NULL);

  loader->folder = folder;
  return read_part (loader, path, &handler, error);
}

static void
start_contents (gpointer data, const PlaitXmlElement *element)
{
  Loader *loader = data;
  PlaitSpan from_1904 = plait_xml_get (element, "date1904");
  g_autofree char *id = plait_xml_dup (element, "id");
  g_autofree char *name = plait_xml_dup (element, "name");
  const char *path = id != NULL ? g_hash_table_lookup (loader->sheets, id) : NULL;

  if (plait_span_equal (from_1904, PLAIT_SPAN ("1")) ||
      plait_span_equal (from_1904, PLAIT_SPAN ("true")))
    loader->book->from_1904 = TRUE;

  if (g_str_equal (element->name, "sheet") && name != NULL && path != NULL)
    {
      g_ptr_array_add (loader->book->sheet_names, g_steal_pointer (&name));
      g_ptr_array_add (loader->book->sheet_paths, g_strdup (path));
    }
}

static void
start_style (gpointer data, const PlaitXmlElement *element)
{
  Loader *loader = data;
  guint id = (guint) plait_xml_parse_count (plait_xml_get (element, "numFmtId"), 0);
  g_autofree char *code = plait_xml_dup (element, "formatCode");
  gpointer custom;

  loader->in_number_formats |= g_str_equal (element->name, "numFmts");
  loader->in_cell_formats |= g_str_equal (element->name, "cellXfs");

  if (loader->in_number_formats && code != NULL)
    g_hash_table_insert (loader->formats, GUINT_TO_POINTER (id),
                         GUINT_TO_POINTER (plait_xlsx_style_of_code (code)));

  if (loader->in_cell_formats && g_str_equal (element->name, "xf"))
    {
      PlaitXlsxStyle style = plait_xlsx_style_of_builtin (id);

      if (g_hash_table_lookup_extended (loader->formats, GUINT_TO_POINTER (id), NULL, &custom))
        style = GPOINTER_TO_UINT (custom);
      g_array_append_val (loader->book->styles, style);
    }
}

static void
end_style (gpointer data, const char *name)
{
  Loader *loader = data;

  loader->in_number_formats &= !g_str_equal (name, "numFmts");
  loader->in_cell_formats &= !g_str_equal (name, "cellXfs");
}

static gboolean
read_contents (Loader *loader, const char *path, GError **error)
{
  static const PlaitXmlHandler contents_handler = { .start = start_contents };
  static const PlaitXmlHandler styles_handler = { .start = start_style, .end = end_style };
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);

  if (!read_links (loader, folder, name, error) ||
      !read_part (loader, path, &contents_handler, error))
    return FALSE;

  loader->book->strings_path = g_strdup (g_hash_table_lookup (loader->by_kind, "sharedStrings"));
  const char *styles_path = g_hash_table_lookup (loader->by_kind, "styles");
  return styles_path == NULL || read_part (loader, styles_path, &styles_handler, error);
}

static gboolean
load (PlaitXlsxBook *book, GError **error)
{
  g_autoptr (GHashTable) by_kind = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) sheets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) formats = g_hash_table_new (NULL, NULL);
  Loader loader = { .book = book, .by_kind = by_kind, .sheets = sheets, .formats = formats };

  if (!read_links (&loader, "/", "", error))
    return FALSE;

  g_autofree char *path = g_strdup (g_hash_table_lookup (by_kind, "officeDocument"));

  if (path == NULL || g_str_has_suffix (path, ".bin") || !g_str_has_prefix (path, "/xl/"))
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("This is an Office file, but no xlsx workbook. Save its table as xlsx or CSV."));

  return read_contents (&loader, path, error);
}

PlaitXlsxBook *
plait_xlsx_book_open (PlaitSpan bytes, GError **error)
{
  g_autoptr (PlaitXlsxBook) book = g_new0 (PlaitXlsxBook, 1);
  zip_source_t *source = zip_source_buffer_create (bytes.data, bytes.len, FALSE, NULL);

  book->sheet_names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  book->sheet_paths = g_ptr_array_new_with_free_func (g_free);
  book->styles = g_array_new (FALSE, FALSE, sizeof (PlaitXlsxStyle));
  book->archive_size = bytes.len;
  book->archive = zip_open_from_source (source, ZIP_RDONLY, NULL);
  if (book->archive == NULL)
    zip_source_free (source);

  if (book->archive == NULL ? plait_xlsx_set_damaged (error) : load (book, error))
    return g_steal_pointer (&book);
  return NULL;
}

void
plait_xlsx_book_free (PlaitXlsxBook *book)
{
  g_clear_pointer (&book->archive, zip_discard);
  g_ptr_array_unref (book->sheet_names);
  g_ptr_array_unref (book->sheet_paths);
  g_array_unref (book->styles);
  g_free (book->strings_path);
  g_free (book);
}

const char *
plait_xlsx_book_find_sheet (const PlaitXlsxBook *book, const char *name, GError **error)
{
  if (book->sheet_names->len == 0)
    {
      plait_xlsx_set_damaged (error);
      return NULL;
    }

  /* No two sheets' names differ only in letter case. */
  for (guint i = 0; i < book->sheet_names->len; i++)
    if (name == NULL ||
        plait_text_equal_but_for_case (name, g_ptr_array_index (book->sheet_names, i)))
      return g_ptr_array_index (book->sheet_paths, i);

  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));
  g_autofree char *names = plait_message_list ((const char *const *) book->sheet_names->pdata);
  plait_set_error (error, PLAIT_ERROR_DATA,
                   _ ("There is no sheet “%s”. Set ‘sheet’ to one that the workbook has: %s."),
                   shown, names);
  return NULL;
}

static void
note_value (gpointer data, const PlaitXmlElement *element)
{
  gboolean *found = data;

  *found |= g_str_equal (element->name, "v") || g_str_equal (element->name, "is");
}

gboolean
plait_xlsx_book_has_more_data (const PlaitXlsxBook *book)
{
  static const PlaitXmlHandler handler = { .start = note_value };
  gboolean found = FALSE;
  guint steps = 0;

  for (guint i = 1; i < book->sheet_paths->len && !found; i++)
    {
      g_autoptr (PlaitXmlPart) part = plait_xml_part_open (
          book->archive, g_ptr_array_index (book->sheet_paths, i), &handler, &found);

      while (part != NULL && !found && plait_xml_part_step (part) == PLAIT_READ_SOME)
        found |= ++steps == MAX_PEEK_STEPS;
    }

  return found;
}
