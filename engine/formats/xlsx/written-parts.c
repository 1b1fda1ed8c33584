#include "engine/formats/xlsx/written-parts.h"

#include "engine/formats/workbook/number-format.h"
#include "engine/formats/xlsx/written-column.h"
#include "engine/formats/xlsx/xlsx-values.h"

#define PACKAGE "http://schemas.openxmlformats.org/package/2006"
#define RELATIONSHIPS "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
#define CONTENT_TYPE "application/vnd.openxmlformats-officedocument.spreadsheetml"

#define FIRST_CUSTOM_FORMAT 164

typedef struct
{
  const PlaitWrittenSheet *sheets;
  guint n_sheets;
  const PlaitNames *formats;
} Book;

static void
append_content_types (const Book *book, GString *out)
{
  g_string_append (out, "<Types xmlns=\"" PACKAGE "/content-types\">"
                        "<Default Extension=\"rels\" "
                        "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                        "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
                        "<Override PartName=\"/xl/workbook.xml\" "
                        "ContentType=\"" CONTENT_TYPE ".sheet.main+xml\"/>"
                        "<Override PartName=\"/xl/styles.xml\" ContentType=\"" CONTENT_TYPE
                        ".styles+xml\"/>");
  for (guint i = 1; i <= book->n_sheets; i++)
    g_string_append_printf (out,
                            "<Override PartName=\"/" PLAIT_XLSX_SHEET_PART "\" "
                            "ContentType=\"" CONTENT_TYPE ".worksheet+xml\"/>",
                            i);
  g_string_append (out, "</Types>");
}

static void
append_package_relationships (const Book *book, GString *out)
{
  g_string_append (out, "<Relationships xmlns=\"" PACKAGE "/relationships\">"
                        "<Relationship Id=\"rId1\" Type=\"" RELATIONSHIPS "/officeDocument\" "
                        "Target=\"xl/workbook.xml\"/></Relationships>");
}

static void
append_book_relationships (const Book *book, GString *out)
{
  g_string_append (out, "<Relationships xmlns=\"" PACKAGE "/relationships\">");
  for (guint i = 1; i <= book->n_sheets; i++)
    g_string_append_printf (out,
                            "<Relationship Id=\"rId%u\" Type=\"" RELATIONSHIPS "/worksheet\" "
                            "Target=\"worksheets/sheet%u.xml\"/>",
                            i, i);
  g_string_append_printf (out,
                          "<Relationship Id=\"rId%u\" Type=\"" RELATIONSHIPS "/styles\" "
                          "Target=\"styles.xml\"/></Relationships>",
                          book->n_sheets + 1);
}

/* Spreadsheets find a sheet's filter by this hidden name. */
static void
append_filter_name (const PlaitWrittenSheet *sheet, guint index, GString *out)
{
  g_autoptr (GString) name = g_string_new (sheet->name);

  g_string_replace (name, "'", "''", 0);
  g_string_append_printf (
      out, "<definedName name=\"_xlnm._FilterDatabase\" localSheetId=\"%u\" hidden=\"1\">'", index);
  plait_xlsx_escape (plait_span_of_string (name), out);
  g_string_append_printf (out, "'!$A$1:$%s$%" G_GUINT64_FORMAT "</definedName>", sheet->last_column,
                          sheet->last_row);
}

static void
append_workbook (const Book *book, GString *out)
{
  g_autoptr (GString) names = g_string_new (NULL);

  g_string_append (out, "<workbook xmlns=\"" PLAIT_XLSX_NAMESPACE "\" xmlns:r=\"" RELATIONSHIPS
                        "\"><workbookPr/><bookViews><workbookView/></bookViews><sheets>");
  for (guint i = 0; i < book->n_sheets; i++)
    {
      g_string_append (out, "<sheet name=\"");
      plait_xlsx_escape (plait_span_of_text (book->sheets[i].name), out);
      g_string_append_printf (out, "\" sheetId=\"%u\" r:id=\"rId%u\"/>", i + 1, i + 1);
      if (book->sheets[i].last_column != NULL)
        append_filter_name (&book->sheets[i], i, names);
    }
  g_string_append (out, "</sheets>");

  if (names->len > 0)
    g_string_append_printf (out, "<definedNames>%s</definedNames>", names->str);
  g_string_append (out, "</workbook>");
}

/* A built-in format is shown in the reader's own locale, so it keeps its number. */
static guint
get_format_id (const PlaitNames *formats, guint index)
{
  guint id = plait_number_format_find_builtin (plait_names_get (formats, index).data);

  return id != 0 ? id : FIRST_CUSTOM_FORMAT + index;
}

static void
append_formats (const PlaitNames *formats, GString *out)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < plait_names_get_count (formats); i++)
    {
      guint id = get_format_id (formats, i);

      if (id < FIRST_CUSTOM_FORMAT)
        continue;

      g_string_append_printf (list, "<numFmt numFmtId=\"%u\" formatCode=\"", id);
      plait_xlsx_escape (plait_names_get (formats, i), list);
      g_string_append (list, "\"/>");
      count++;
    }

  if (count > 0)
    g_string_append_printf (out, "<numFmts count=\"%u\">%s</numFmts>", count, list->str);
}

static void
append_styles (const Book *book, GString *out)
{
  guint n_formats = plait_names_get_count (book->formats);

  g_string_append (out, "<styleSheet xmlns=\"" PLAIT_XLSX_NAMESPACE "\">");
  append_formats (book->formats, out);
  g_string_append_printf (
      out,
      "<fonts count=\"2\">"
      "<font><sz val=\"11\"/><name val=\"Calibri\"/><family val=\"2\"/></font>"
      "<font><b/><sz val=\"11\"/><name val=\"Calibri\"/><family val=\"2\"/></font></fonts>"
      "<fills count=\"2\"><fill><patternFill patternType=\"none\"/></fill>"
      "<fill><patternFill patternType=\"gray125\"/></fill></fills>"
      "<borders count=\"1\"><border><left/><right/><top/><bottom/><diagonal/></border></borders>"
      "<cellStyleXfs count=\"1\"><xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" borderId=\"0\"/>"
      "</cellStyleXfs><cellXfs count=\"%u\">"
      "<xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" borderId=\"0\" xfId=\"0\"/>"
      "<xf numFmtId=\"0\" fontId=\"1\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyFont=\"1\"/>"
      "<xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyAlignment=\"1\">"
      "<alignment wrapText=\"1\"/></xf>",
      PLAIT_N_FIXED_STYLES + n_formats);

  for (guint i = 0; i < n_formats; i++)
    g_string_append_printf (out,
                            "<xf numFmtId=\"%u\" fontId=\"0\" fillId=\"0\" borderId=\"0\" "
                            "xfId=\"0\" applyNumberFormat=\"1\"/>",
                            get_format_id (book->formats, i));
  g_string_append (out, "</cellXfs><cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" "
                        "builtinId=\"0\"/></cellStyles></styleSheet>");
}

void
plait_written_parts_add (const PlaitWrittenSheet *sheets,
                         guint n_sheets,
                         const PlaitNames *formats,
                         PlaitAddPartFunc add,
                         gpointer data)
{
  static const struct
  {
    const char *name;
    void (*append) (const Book *book, GString *out);
  } parts[] = {
    { "[Content_Types].xml", append_content_types },
    { "_rels/.rels", append_package_relationships },
    { "xl/workbook.xml", append_workbook },
    { "xl/_rels/workbook.xml.rels", append_book_relationships },
    { "xl/styles.xml", append_styles },
  };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autoptr (GString) content = g_string_new (PLAIT_XML_DECLARATION);

      parts[i].append (&(Book){ sheets, n_sheets, formats }, content);
      add (parts[i].name, plait_span_of_string (content), data);
    }
}
