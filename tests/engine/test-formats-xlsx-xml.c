/* However an xlsx workbook is packed and its XML is spelled, it is cut and read the same. Each dump
 * checks that pieces of any size agree, and that the shortcuts agree with libxml2. */
#include "tests/support/copying.h"
#include "tests/support/workbook.h"
#include "tests/support/xlsx-dump.h"

#define LINKS(type, target)                                                                        \
  "<Relationships><Relationship Id='a' Type='http://purl.oclc.org/ooxml/officeDocument/"           \
  "relationships/" type "' Target='" target "'/></Relationships>"
#define BOOK "<workbook xmlns:r='urn:r'><sheets><sheet name='S' r:id='a'/></sheets></workbook>"
#define ROW(text) "<row><c t=\"inlineStr\"><is><t>" text "</t></is></c></row>"
#define SHEET(rows) "<worksheet><sheetData>" rows "</sheetData></worksheet>"

/* Enough to take the rows past a part's first piece. */
#define PADDING_BYTES 300

static GBytes *
pack_sheet (const char *target, const char *path, PlaitSpan sheet)
{
  g_autofree char *links = g_strdup_printf (LINKS ("worksheet", "%s"), target);
  const PlaitZipPart parts[] = {
    { "_RELS\\.rels", PLAIT_SPAN (LINKS ("officeDocument", "/a/Book.xml")) },
    { "a/book.xml", PLAIT_SPAN (BOOK) },
    { "a/_rels/book.xml.rels", plait_span_of_text (links) },
    { path, sheet },
    { NULL },
  };

  return plait_zip_pack (parts);
}

/* Takes over @packed. */
static void
assert_dump (GBytes *packed, const char *expected)
{
  g_autofree char *dump = plait_xlsx_dump (packed);

  g_assert_cmpstr (dump, ==, expected);
  g_bytes_unref (packed);
}

static void
assert_sheet (const char *sheet, const char *expected)
{
  g_autofree char *padded = g_strdup_printf ("%*s%s", PADDING_BYTES, "", sheet);

  assert_dump (pack_sheet ("s", "a/s", plait_span_of_text (padded)), expected);
}

static void
test_paths (void)
{
  static const char *const paths[][2] = {
    { "../b/s.xml", "b/s.xml" },    { "/s.xml", "s.xml" },          { "./S.XML", "A/s.xml" },
    { "..\\b\\s.xml", "b\\s.xml" }, { "my%20s.xml", "a/my s.xml" }, { "my s.xml", "a/my%20s.xml" },
    { "100%.xml", "/a/100%.xml" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    assert_dump (pack_sheet (paths[i][0], paths[i][1], PLAIT_SPAN (SHEET (ROW ("a")))), "A1=a\n");
  assert_dump (pack_sheet ("s.xml", "s.xml", PLAIT_SPAN (SHEET (ROW ("a")))), "error");
}

static void
test_places_left_out (void)
{
  assert_sheet (SHEET (ROW ("a") "<row/>" ROW (
                    "b") "<row r=\"7\"><c r=\"C7\"/><c><v>1</v></c></row>" ROW ("c")),
                "A1=a\nA3=b\nD7=number 1\nA8=c\n");
}

static void
test_prefixes (void)
{
  assert_sheet ("<x:worksheet xmlns:x='urn:x'><x:sheetData>\n <x:row>\n  <x:c><x:v>1</x:v></x:c>\n"
                " </x:row><y:row xmlns:y='urn:x'><y:c><y:v>2</y:v></y:c></y:row >"
                "<x:row><x:c><x:v>3</x:v></x:c></x:row></x:sheetData>"
                "<x:mergeCells><x:mergeCell ref='A1:B1'/></x:mergeCells></x:worksheet>",
                "A1=number 1\nA2=number 2\nA3=number 3\nA1:B1 merged\n");
}

static void
test_what_only_looks_like_a_tag (void)
{
  assert_sheet ("<!-- <sheetData> --><worksheet><sheetPr a='>'/><sheetData a='/>'>"
                "<row><c t='str'><v><![CDATA[</row></sheetData>]]></v></c></row>"
                "<!-- <row r='9'></row></sheetData> -->"
                "<row a='/>'><?note </row> ?><!-- <row> --><c t='str'><v>row> /row></v></c></row>"
                "<row><c><v>3</v></c><extLst><row r='50'><c><v>9</v></c></row></extLst></row>"
                "</sheetData><!-- <mergeCell ref='A1:A2'/> --></worksheet>",
                "A1=</row></sheetData>\nA2=row> /row>\nA3=number 3\n");
}

static void
test_alternate_content (void)
{
  assert_sheet (
      "<worksheet xmlns:mc='urn:mc'><sheetData><mc:AlternateContent><mc:Choice Requires='x'>"
      "<row/><row/><row/></mc:Choice><mc:Fallback><row><c><v>1</v></c></row></mc:Fallback>"
      "</mc:AlternateContent><row><c t='inlineStr'><is><mc:AlternateContent>"
      "<mc:Choice Requires='x'><t>once</t></mc:Choice><mc:Fallback><t>once</t></mc:Fallback>"
      "</mc:AlternateContent></is></c></row></sheetData></worksheet>",
      "A1=number 1\nA2=once\n");
}

static void
test_encodings (void)
{
  static const char *const encodings[][2] = {
    { "UTF-8", "\xEF\xBB\xBF<?xml version='1.0' encoding='utf-16'?>" },
    { "UTF-16LE", "\xEF\xBB\xBF<?xml version='1.0' encoding='UTF-16'?>" },
    { "UTF-16BE", "\xEF\xBB\xBF" },
    { "UTF-16LE", "<?xml version='1.0' encoding='UTF-16'?>" },
    { "GB18030", "<?xml version=\"1.0\" encoding=\"GB18030\"?>" },
  };
  g_autofree char *text = plait_repeat ("é👍", 200);
  g_autofree char *expected = g_strdup_printf ("A1=%s\nA2=b\n", text);

  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      g_autofree char *sheet = g_strdup_printf ("%s" SHEET (ROW ("%s") ROW ("b")), encodings[i][1],
                                                text);
      gsize size;
      g_autofree char *bytes = g_convert (sheet, -1, encodings[i][0], "UTF-8", NULL, &size, NULL);

      assert_dump (pack_sheet ("s", "a/s", (PlaitSpan){ bytes, size }), expected);
      assert_dump (pack_sheet ("s", "a/s", (PlaitSpan){ bytes, size - 1 }), "error");
    }
}

static void
test_text (void)
{
  static const char *const refused[] = {
    "\x01",       "\xC3", "\xEF\xBF\xBF", "\xED\xA0\x80", "&#0;", "&#xD800;",
    "&#x110000;", "&#;",  "&nbsp;",       "a & b",        "]]>",
  };

  assert_sheet (SHEET (ROW ("&lt;&#233;&#x1F44D;&amp;amp; > ]] \t\r\n&#13;")),
                "A1=<é👍&amp; > ]] \t\n\r\n");
  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autofree char *sheet = g_strdup_printf (SHEET (ROW ("%s")), refused[i]);

      assert_sheet (sheet, "error");
    }
}

static void
test_damage (void)
{
  static const char *const sheets[] = {
    "<worksheet><sheetData>" ROW ("a"),
    "<worksheet><sheetData>" ROW ("a") "</sheetData>",
    "<worksheet><sheetData/><sheetData>" ROW ("a") "</sheetData></worksheet>",
    SHEET ("<row>" ROW ("a")),
    SHEET ("<row>" ROW ("a") "</row>"),
    SHEET ("<c><v>1</v></c>"),
    SHEET ("<row r=\"1\" r=\"2\"/>"),
    SHEET (ROW ("a") "&"),
    SHEET ("<!-- " ROW ("a")),
  };

  for (guint i = 0; i < G_N_ELEMENTS (sheets); i++)
    assert_sheet (sheets[i], "error");
}

/* Some changes leave the packed stream valid, and then only the checksum tells. */
static void
test_changed_packed_bit_is_never_misread (void)
{
  g_autoptr (GBytes) packed = pack_sheet ("s", "a/s",
                                          PLAIT_SPAN (SHEET (ROW ("12345") ROW ("67890"))));
  gsize size = g_bytes_get_size (packed);

  for (gsize i = 0; i < size; i++)
    {
      char *bytes = g_memdup2 (g_bytes_get_data (packed, NULL), size);

      bytes[i] = (char) (bytes[i] ^ (1 << i % 8));
      g_autoptr (GBytes) changed = g_bytes_new_take (bytes, size);
      g_autofree char *dump = plait_xlsx_dump (changed);
      if (!g_str_equal (dump, "error"))
        g_assert_cmpstr (dump, ==, "A1=12345\nA2=67890\n");
    }
}

static char *
mutate (const char *xml, GRand *rand)
{
  static const char *const scraps[] = {
    "",           " ",
    "\r",         "\n",
    "\"",         "'",
    "<",          ">",
    "/",          "&",
    ":",          "x",
    "1",          "é",
    "\xC3",       "&#10;",
    "<!---->",    "<row/>",
    "<c/>",       "<v/>",
    "<f/>",       "<t/>",
    " r=\"9\"",   " t=\"b\"",
    " a:r=\"9\"", " xmlns:r=\"9\"",
  };
  GString *changed = g_string_new (xml);
  gssize at = g_rand_int_range (rand, 0, (int) changed->len);

  g_string_erase (changed, at, g_rand_boolean (rand));
  g_string_insert (changed, at, scraps[g_rand_int_range (rand, 0, G_N_ELEMENTS (scraps))]);
  return g_string_free (changed, FALSE);
}

static void
test_shortcuts_agree (void)
{
  static const char rows[] =
      "<row r=\"2\" spans=\"1:3\" hidden=\"1\"><c r=\"A2\" s=\"1\" t=\"s\"><v>0</v></c><c r=\"B2\"/>"
      "<c r=\"C2\"><f t=\"shared\" si=\"0\">A1&gt;1</f><v>1.5</v></c></row>" ROW (
          "a &amp; b") "<row><c t=\"s\"><v>1</v></c><c><f>1</f><v /></c></row>";
  static const char strings[] =
      "<si><t xml:space=\"preserve\">é &#65;\r\n</t></si><si><t>b</t></si>";
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < (g_test_thorough () ? 100000 : 2000); i++)
    {
      gboolean changes_rows = i % 4 != 0;
      g_autofree char *changed = mutate (changes_rows ? rows : strings, rand);
      g_autoptr (GBytes) packed = plait_workbook_pack (&(PlaitWorkbookParts){
          .rows = changes_rows ? changed : rows, .strings = changes_rows ? strings : changed });

      g_free (plait_xlsx_dump (packed));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/xlsx-xml/paths", test_paths);
  g_test_add_func ("/xlsx-xml/places-left-out", test_places_left_out);
  g_test_add_func ("/xlsx-xml/prefixes", test_prefixes);
  g_test_add_func ("/xlsx-xml/what-only-looks-like-a-tag", test_what_only_looks_like_a_tag);
  g_test_add_func ("/xlsx-xml/alternate-content", test_alternate_content);
  g_test_add_func ("/xlsx-xml/encodings", test_encodings);
  g_test_add_func ("/xlsx-xml/text", test_text);
  g_test_add_func ("/xlsx-xml/damage", test_damage);
  g_test_add_func ("/xlsx-xml/changed-packed-bit-is-never-misread",
                   test_changed_packed_bit_is_never_misread);
  g_test_add_func ("/xlsx-xml/shortcuts-agree", test_shortcuts_agree);
  return g_test_run ();
}
