/* Reads the number format of each cell style. */
#include "engine/formats/xlsx/xlsx-book.h"

#include "engine/formats/xlsx/xlsx-xml.h"

/* A spreadsheet takes no code of more than 255 characters. */
#define MAX_CODE_BYTES 1024

typedef struct
{
  PlaitXlsxBook *book;
  GHashTable *formats; /* From the id of a number format to its PlaitXlsxStyle. */
  GArray *ids;         /* Of the number format of each style, as guint. */
  gboolean in_number_formats;
  gboolean in_cell_formats;
} StyleReader;

static const PlaitXlsxStyle *
add_format (StyleReader *reader, guint id, const char *code)
{
  PlaitXlsxStyle *format = g_new (PlaitXlsxStyle, 1);

  *format = (PlaitXlsxStyle){ code, plait_number_format_classify (code) };
  g_hash_table_insert (reader->formats, GUINT_TO_POINTER (id), format);
  return format;
}

static void
read_format (StyleReader *reader, guint id, const PlaitXmlElement *element)
{
  g_autofree char *code = plait_xlsx_dup_text (element, "formatCode");

  if (code == NULL)
    return;

  gboolean is_general = code[0] == '\0' || g_ascii_strcasecmp (code, "General") == 0 ||
                        strlen (code) > MAX_CODE_BYTES;
  add_format (reader, id,
              is_general ? NULL : g_string_chunk_insert_const (reader->book->codes, code));
}

static void
on_start (gpointer data, const PlaitXmlElement *element)
{
  StyleReader *reader = data;
  guint id = (guint) plait_xml_parse_count (plait_xml_get (element, "numFmtId"), 0);

  reader->in_number_formats |= g_str_equal (element->name, "numFmts");
  reader->in_cell_formats |= g_str_equal (element->name, "cellXfs");

  if (reader->in_number_formats)
    read_format (reader, id, element);
  if (reader->in_cell_formats && g_str_equal (element->name, "xf"))
    g_array_append_val (reader->ids, id);
}

static void
on_end (gpointer data, const char *name)
{
  StyleReader *reader = data;

  reader->in_number_formats &= !g_str_equal (name, "numFmts");
  reader->in_cell_formats &= !g_str_equal (name, "cellXfs");
}

gboolean
plait_xlsx_read_styles (PlaitXlsxBook *book,
                        PlaitXlsxPackage *package,
                        const char *path,
                        GError **error)
{
  static const PlaitXmlHandler handler = { on_start, on_end, NULL, plait_xlsx_skipped_elements };
  g_autoptr (GHashTable) formats = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));
  StyleReader reader = { .book = book, .formats = formats, .ids = ids };

  if (!plait_xlsx_package_read (package, path, &handler, &reader, error))
    return FALSE;

  for (guint i = 0; i < ids->len; i++)
    {
      guint id = g_array_index (ids, guint, i);
      const PlaitXlsxStyle *format = g_hash_table_lookup (formats, GUINT_TO_POINTER (id));

      if (format == NULL)
        format = add_format (&reader, id, plait_number_format_get_builtin (id));
      g_array_append_vals (book->styles, format, 1);
    }

  return TRUE;
}
