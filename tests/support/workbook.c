#include "tests/support/workbook.h"

#include <gsf/gsf.h>

#define LINK(id, type, target)                                                                     \
  "<Relationship Id='" id "' Type='http://example.org/" type "' Target='" target "'/>"

static void add_part (GsfOutfile *folder, const char *name, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

static void
add_part (GsfOutfile *folder, const char *name, const char *format, ...)
{
  GsfOutput *part = gsf_outfile_new_child (folder, name, FALSE);
  va_list args;

  va_start (args, format);
  gsf_output_vprintf (part, format, args);
  va_end (args);
  gsf_output_close (part);
  g_object_unref (part);
}

static void
close_folder (GsfOutfile *folder)
{
  gsf_output_close (GSF_OUTPUT (folder));
  g_object_unref (folder);
}

static void
add_links (GsfOutfile *parent, const char *name, const char *links)
{
  GsfOutfile *folder = GSF_OUTFILE (gsf_outfile_new_child (parent, "_rels", TRUE));

  add_part (folder, name, "<Relationships>%s</Relationships>", links);
  close_folder (folder);
}

static const char *
or_empty (const char *text)
{
  return text != NULL ? text : "";
}

static void
add_workbook (GsfOutfile *archive, const PlaitWorkbookParts *parts)
{
  GsfOutfile *folder = GSF_OUTFILE (gsf_outfile_new_child (archive, "xl", TRUE));
  static const char links[] = LINK ("a", "worksheet", "one.xml")
      LINK ("b", "worksheet", "/xl/two.xml") LINK ("c", "sharedStrings", "texts.xml")
          LINK ("d", "styles", "looks.xml");

  add_links (folder, "workbook.xml.rels", links);
  add_part (folder, "workbook.xml",
            "<workbook xmlns:r='urn:links'><workbookPr date1904='%d'/>"
            "<sheets><sheet name='Data' r:id='a'/>%s</sheets></workbook>",
            parts->from_1904, parts->other_rows != NULL ? "<sheet name='R&amp;D' r:id='b'/>" : "");
  add_part (folder, "one.xml", "%s<worksheet><sheetData>%s</sheetData></worksheet>",
            or_empty (parts->prolog), or_empty (parts->rows));
  add_part (folder, "two.xml", "<worksheet><sheetData>%s</sheetData></worksheet>",
            or_empty (parts->other_rows));
  add_part (folder, "texts.xml", "<sst>%s</sst>", or_empty (parts->strings));
  add_part (folder, "looks.xml", "<styleSheet>%s</styleSheet>", or_empty (parts->styles));
  close_folder (folder);
}

GBytes *
plait_workbook_pack (const PlaitWorkbookParts *parts)
{
  GsfOutput *memory = gsf_output_memory_new ();
  GsfOutfile *archive = gsf_outfile_zip_new (memory, NULL);
  GBytes *bytes;

  add_links (archive, ".rels", LINK ("a", "officeDocument", "xl/workbook.xml"));
  add_workbook (archive, parts);
  close_folder (archive);

  bytes = g_bytes_new (gsf_output_memory_get_bytes (GSF_OUTPUT_MEMORY (memory)),
                       (gsize) gsf_output_size (memory));
  g_object_unref (memory);
  return bytes;
}
