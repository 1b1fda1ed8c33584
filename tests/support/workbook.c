#include "tests/support/workbook.h"

#include <zip.h>

#define MAX_STORED_BYTES 4096

#define LINK(id, type, target)                                                                     \
  "<Relationship Id='" id "' Type='http://example.org/" type "' Target='" target "'/>"

static void add_part (zip_t *archive, const char *path, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* A small part is stored as it is, which is quick. */
static void
add_part (zip_t *archive, const char *path, const char *format, ...)
{
  va_list args;
  char *text;
  zip_int64_t index;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  index = zip_file_add (archive, path, zip_source_buffer (archive, text, strlen (text), TRUE), 0);
  g_assert_cmpint (index, >=, 0);
  if (strlen (text) <= MAX_STORED_BYTES)
    zip_set_file_compression (archive, (zip_uint64_t) index, ZIP_CM_STORE, 0);
}

static void
add_links (zip_t *archive, const char *path, const char *links)
{
  add_part (archive, path, "<Relationships>%s</Relationships>", links);
}

static const char *
or_empty (const char *text)
{
  return text != NULL ? text : "";
}

static void
add_workbook (zip_t *archive, const PlaitWorkbookParts *parts)
{
  static const char links[] = LINK ("a", "worksheet", "one.xml")
      LINK ("b", "worksheet", "/xl/two.xml") LINK ("c", "sharedStrings", "texts.xml")
          LINK ("d", "styles", "looks.xml");

  add_links (archive, "xl/_rels/workbook.xml.rels", links);
  add_part (archive, "xl/workbook.xml",
            "<workbook xmlns:r='urn:links'><workbookPr date1904='%d'/>"
            "<sheets><sheet name='Data' r:id='a'/>%s</sheets>%s</workbook>",
            parts->from_1904, parts->other_rows != NULL ? "<sheet name='R&amp;D' r:id='b'/>" : "",
            or_empty (parts->contents));
  add_part (archive, "xl/one.xml", "%s<worksheet><sheetData>%s</sheetData>%s</worksheet>",
            or_empty (parts->prolog), or_empty (parts->rows), or_empty (parts->after_rows));
  if (parts->table != NULL)
    {
      add_links (archive, "xl/_rels/one.xml.rels", LINK ("a", "table", "../table.xml"));
      add_part (archive, "table.xml", "%s", parts->table);
    }
  add_part (archive, "xl/two.xml", "<worksheet><sheetData>%s</sheetData></worksheet>",
            or_empty (parts->other_rows));
  add_part (archive, "xl/texts.xml", "<sst>%s</sst>", or_empty (parts->strings));
  add_part (archive, "xl/looks.xml", "<styleSheet>%s</styleSheet>", or_empty (parts->styles));
}

static GBytes *
read_whole (zip_source_t *memory)
{
  zip_stat_t status;
  char *bytes;

  g_assert_cmpint (zip_source_stat (memory, &status), ==, 0);
  g_assert_cmpint (zip_source_open (memory), ==, 0);
  bytes = g_malloc (status.size);
  g_assert_cmpint (zip_source_read (memory, bytes, status.size), ==, status.size);
  return g_bytes_new_take (bytes, status.size);
}

static GBytes *
pack (void (*add_parts) (zip_t *archive, gconstpointer parts), gconstpointer parts)
{
  zip_source_t *memory = zip_source_buffer_create (NULL, 0, FALSE, NULL);
  zip_t *archive = zip_open_from_source (memory, ZIP_TRUNCATE, NULL);
  GBytes *bytes;

  zip_source_keep (memory);
  add_parts (archive, parts);
  g_assert_cmpint (zip_close (archive), ==, 0);

  bytes = read_whole (memory);
  zip_source_free (memory);
  return bytes;
}

static void
add_zip_parts (zip_t *archive, gconstpointer parts)
{
  for (const PlaitZipPart *part = parts; part->path != NULL; part++)
    {
      zip_source_t *bytes = zip_source_buffer (archive, part->bytes.data, part->bytes.len, FALSE);

      g_assert_cmpint (zip_file_add (archive, part->path, bytes, 0), >=, 0);
    }
}

GBytes *
plait_zip_pack (const PlaitZipPart *parts)
{
  return pack (add_zip_parts, parts);
}

static void
add_xlsx_parts (zip_t *archive, gconstpointer parts)
{
  add_links (archive, "_rels/.rels", LINK ("a", "officeDocument", "xl/workbook.xml"));
  add_workbook (archive, parts);
}

GBytes *
plait_workbook_pack (const PlaitWorkbookParts *parts)
{
  return pack (add_xlsx_parts, parts);
}

static void
add_ods_parts (zip_t *archive, gconstpointer data)
{
  const PlaitOdsParts *parts = data;

  add_part (archive, "META-INF/manifest.xml", "<manifest>%s</manifest>",
            or_empty (parts->manifest));
  add_part (archive, "styles.xml", "<document-styles><styles>%s</styles></document-styles>",
            or_empty (parts->named_styles));
  add_part (archive, "content.xml",
            "<document-content><automatic-styles>%s</automatic-styles>"
            "<body><spreadsheet>%s</spreadsheet></body></document-content>",
            or_empty (parts->styles), or_empty (parts->sheets));
}

GBytes *
plait_ods_pack (const PlaitOdsParts *parts)
{
  return pack (add_ods_parts, parts);
}
