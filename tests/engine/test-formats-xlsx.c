/* Workbooks as other programs write them. */
#include "tests/support/copying.h"
#include "tests/support/reading.h"
#include "tests/support/workbook.h"

#define TEXT(place, text) "<c r='" place "' t='inlineStr'><is><t>" text "</t></is></c>"
#define NUMBER(place, digits) "<c r='" place "'><v>" digits "</v></c>"
#define ROW(number, cells) "<row r='" #number "'>" cells "</row>"

static char *
read_with (const PlaitWorkbookParts *parts, const char *settings)
{
  g_autoptr (GBytes) packed = plait_workbook_pack (parts);
  PlaitSpan bytes = { g_bytes_get_data (packed, NULL), g_bytes_get_size (packed) };

  return plait_read_bytes (bytes, settings, NULL);
}

static char *
read_plainly (const PlaitWorkbookParts *parts)
{
  return read_with (parts, "{'format':'xlsx'}");
}

static void
assert_cell (PlaitWorkbookParts parts, const char *cell, const char *expected)
{
  g_autofree char *rows = g_strdup_printf (ROW (1, TEXT ("A1", "v")) "<row>%s</row>", cell);
  g_autofree char *record = g_strdup_printf ("{\"v\":%s}\n", expected);
  g_autofree char *result = NULL;

  parts.rows = rows;
  result = read_plainly (&parts);
  g_assert_cmpstr (result, ==, record);
}

static void
test_values (void)
{
  static const char *const cells[][2] = {
    { "<c><v>0.30000000000000004</v></c>", "0.3" },
    { "<c><v>19.989999999999998</v></c>", "19.99" },
    { "<c><v>-1.5E-3</v></c>", "-0.0015" },
    { "<c t='n'><v>12345678901234567891</v></c>", "12345678901234567891" },
    { "<c t='b'><v>1</v></c>", "true" },
    { "<c t='b'><v>0</v></c>", "false" },
    { "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>", "\"#DIV/0!\"" },
    { "<c><f>1+1</f><v>2</v></c>", "2" },
    { "<c t='str'><f>A1</f><v>007</v></c>", "\"007\"" },
    { "<c t='d'><v>2026-11-30T00:00:00.000Z</v></c>", "\"2026-11-30\"" },
    { "<c t='s'><v>0</v></c>", "\" a&b \"" },
    { "<c t='s'><v>1</v></c>", "\"東京 rich\"" },
    { "<c t='inlineStr'><v>x</v><is><t>a_x000D_</t></is></c>", "\"a\\r\"" },
    { "<c t='inlineStr'><is><t><![CDATA[<i>]]></t></is></c>", "\"<i>\"" },
  };
  PlaitWorkbookParts parts = {
    .strings =
        "<si><t xml:space='preserve'> a&amp;b </t></si>"
        "<si><r><t>東京</t></r>\n<r><rPr><b/></rPr><t> rich</t></r><rPh><t>to</t></rPh></si>",
  };

  for (guint i = 0; i < G_N_ELEMENTS (cells); i++)
    assert_cell (parts, cells[i][0], cells[i][1]);
}

static void
test_dates (void)
{
  static const struct
  {
    const char *code; /* NULL for the built-in date format. */
    gboolean from_1904;
    const char *serial;
    const char *expected;
  } dates[] = {
    { NULL, FALSE, "46356", "\"2026-11-30\"" },
    { NULL, TRUE, "44894", "\"2026-11-30\"" },
    { NULL, TRUE, "0", "\"1904-01-01\"" },
    { NULL, FALSE, "59", "\"1900-02-28\"" },
    { NULL, FALSE, "61", "\"1900-03-01\"" },
    { NULL, FALSE, "46356.524259259259", "\"2026-11-30T12:34:56\"" },
    { NULL, FALSE, "46356.999999999", "\"2026-12-01\"" },
    { NULL, FALSE, "46356.52425925", "\"2026-11-30T12:34:55.999\"" },
    { NULL, FALSE, "46356.9999999", "\"2026-11-30T23:59:59.991\"" },
    { NULL, FALSE, "-1", "-1" },
    { NULL, FALSE, "3000000", "3000000" },
    { "[$-409]d\\-mmm\\-yy;@", FALSE, "46356", "\"2026-11-30\"" },
    { "h:mm AM/PM", TRUE, "0.75", "\"18:00:00\"" },
    { "[h]:mm", FALSE, "1.5", "\"36:00:00\"" },
    { "mm:ss.00", FALSE, "0.00072164351851851849", "\"00:01:02.350\"" },
    { NULL, FALSE, "46356.999999965279", "\"2026-11-30T23:59:59.997\"" },
    { NULL, FALSE, "46356.416666666664", "\"2026-11-30T10:00:00\"" },
    { "0.0 &quot;days&quot;", FALSE, "2", "2" },
    { "[Red]0\\m_d", FALSE, "2", "2" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (dates); i++)
    {
      g_autofree char *cell = g_strdup_printf ("<c s='1'><v>%s</v></c>", dates[i].serial);
      g_autofree char *styles = g_strdup_printf (
          "<numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts>"
          "<cellStyleXfs><xf numFmtId='0'/></cellStyleXfs>"
          "<cellXfs><xf numFmtId='0'/><xf numFmtId='%d'/></cellXfs>",
          dates[i].code != NULL ? dates[i].code : "0", dates[i].code != NULL ? 164 : 14);

      assert_cell ((PlaitWorkbookParts){ .styles = styles, .from_1904 = dates[i].from_1904 }, cell,
                   dates[i].expected);
    }
}

static const char titled_rows[] = ROW (2, TEXT ("C2", "Report"))
    ROW (4, TEXT ("C4", " id ") TEXT ("D4", "id") NUMBER ("E4", "2026"))
        ROW (5, NUMBER ("C5", "1") "<c r='D5' s='0'/>" TEXT ("E5", "1,5"))
            ROW (8, TEXT ("B8", "left") TEXT ("E8", "NA") TEXT ("G8", "right"));

static void
test_title_and_gaps (void)
{
  g_autofree char *result = read_plainly (&(PlaitWorkbookParts){ .rows = titled_rows });

  plait_assert_holds (result, "{\"id\":1,\"2026\":\"1,5\"}\n"
                              "{\"column_2\":\"left\",\"2026\":\"NA\",\"column_7\":\"right\"}\n");
  plait_assert_holds (result,
                      "warning: The text, sheet “Data”, row 4: This is taken as the header");
}

static void
test_arrays_start_at_first_used_column (void)
{
  const char *settings = "{'format':'xlsx','header':false,'header_row':5}";
  g_autofree char *result = read_with (&(PlaitWorkbookParts){ .rows = titled_rows }, settings);

  g_assert_cmpstr (result, ==,
                   "[null,1,null,\"1,5\"]\n[\"left\",null,null,\"NA\",null,\"right\"]\n");
}

static char *
read_numbers (char decimal_mark)
{
  g_autofree char *settings = g_strdup_printf (
      "{'format':'xlsx','header_row':4,'decimal_mark':'%c','null_values':['NA'],'numbers':['2026']}",
      decimal_mark);

  return read_with (&(PlaitWorkbookParts){ .rows = titled_rows }, settings);
}

static void
test_numbers_and_nulls (void)
{
  g_autofree char *by_comma = read_numbers (',');
  g_autofree char *by_point = read_numbers ('.');

  g_assert_cmpstr (
      by_comma, ==,
      "{\"id\":1,\"2026\":1.5}\n{\"column_2\":\"left\",\"2026\":null,\"column_7\":\"right\"}\n"
      "warning: The text, sheet “Data”, row 4: The header has “id” more than once, so the second is called "
      "“id_2”. A setting that names the one leaves the other alone.\n");
  plait_assert_holds (by_point, "failed: The text, sheet “Data”, row 5: “1,5” in column “2026”");
}

static char *
read_sheet (const char *name)
{
  PlaitWorkbookParts parts = { .rows = ROW (1, NUMBER ("A1", "1")),
                               .other_rows = ROW (1, NUMBER ("A1", "2")) };
  g_autofree char *settings = g_strdup_printf ("{'format':'xlsx','header':false,'sheet':'%s'}",
                                               name);

  return read_with (&parts, settings);
}

static void
test_sheets (void)
{
  g_autofree char *first = read_sheet ("");
  g_autofree char *named = read_sheet ("r&d");
  g_autofree char *missing = read_sheet ("Sales");

  plait_assert_holds (first, "[1]\nwarning: The text: Only its first sheet is read");
  g_assert_cmpstr (named, ==, "[2]\n");
  plait_assert_holds (missing,
                      "no sheet “Sales”. Set ‘sheet’ to one that the workbook has: “Data”, “R&D”");
}

static void
test_empty_sheet_draws_no_warning (void)
{
  g_autofree char *result =
      read_plainly (&(PlaitWorkbookParts){ .rows = ROW (1, TEXT ("A1", "a")), .other_rows = "" });

  g_assert_cmpstr (result, ==, "");
}

static void
test_formula_without_result (void)
{
  g_autofree char *result =
      read_plainly (&(PlaitWorkbookParts){ .rows = ROW (1, "<c><f>1+1</f><v/></c>") });

  plait_assert_holds (result, "warning: The text, sheet “Data”: 1 formula has no saved result");
}

static void
test_damage (void)
{
  static const PlaitWorkbookParts damaged[] = {
    { .rows = "<row><c><v>1</v></row>" },
    { .rows = ROW (1, "<c t='s'><v>0</v></c>") },
    { .rows = ROW (1, NUMBER ("B1", "1") NUMBER ("B1", "2")) },
    { .rows = ROW (1, TEXT ("A1", "&word;")),
      .prolog = "<!DOCTYPE worksheet [<!ENTITY word 'resolved'>]>" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (damaged); i++)
    {
      g_autofree char *result = read_plainly (&damaged[i]);

      g_assert_true (
          g_str_has_prefix (result, "error: The text, sheet “Data”: The workbook is damaged"));
    }
}

/* A changed digit leaves the XML well formed, so only the checksum tells. */
static void
test_changed_bit_is_never_misread (void)
{
  g_autoptr (GBytes) packed = plait_workbook_pack (&(PlaitWorkbookParts){
      .rows = ROW (1, TEXT ("A1", "amount")) ROW (2, NUMBER ("A2", "1234567890")) });
  gsize size = g_bytes_get_size (packed);
  g_autofree char *bytes = g_memdup2 (g_bytes_get_data (packed, NULL), size);

  for (gsize i = 0; i < size; i++)
    {
      g_autofree char *result = NULL;

      bytes[i] ^= 4;
      result = plait_read_bytes ((PlaitSpan){ bytes, size }, "{'format':'xlsx'}", NULL);
      bytes[i] ^= 4;
      if (strstr (result, "error: ") == NULL)
        g_assert_cmpstr (result, ==, "{\"amount\":1234567890}\n");
    }
}

static void
test_headings_above_the_header (void)
{
  g_autofree char *result = read_plainly (&(PlaitWorkbookParts){
      .rows = ROW (1, TEXT ("A1", "Who") TEXT ("B1", "What")) ROW (
          2, TEXT ("A2", "id") TEXT ("B2", "sku") TEXT ("C2", "count") TEXT ("D2", "price")) });

  plait_assert_holds (result, "error: The text, sheet “Data”, row 1: This may be the header");
}

static void
test_limits (void)
{
  g_autofree char *text = g_strnfill (300000, 'x');
  g_autofree char *rows = g_strdup_printf (ROW (1, TEXT ("A1", "%s")), text);
  g_autofree char *long_cell = read_plainly (&(PlaitWorkbookParts){ .rows = rows });
  g_autofree char *wide =
      read_plainly (&(PlaitWorkbookParts){ .rows = ROW (1, NUMBER ("XFE1", "1")) });

  plait_assert_holds (long_cell, "limit of 256 KiB");
  plait_assert_holds (wide, "limit of 16,384 columns");
}

static void
test_row_of_much_shared_text (void)
{
  g_autofree char *text = g_strnfill (250000, 'x');
  g_autofree char *strings = g_strdup_printf ("<si><t>%s</t></si>", text);
  g_autofree char *cells = plait_repeat ("<c t='s'><v>0</v></c>", 16000);
  g_autofree char *rows = g_strdup_printf (ROW (1, "%s"), cells);
  g_autofree char *result =
      read_plainly (&(PlaitWorkbookParts){ .rows = rows, .strings = strings });

  plait_assert_holds (result, "limit of 1 GiB for a record");
}

static void
test_unpacks_to_far_more (void)
{
  g_autofree char *spaces = g_strnfill ((gsize) 129 << 20, ' ');
  g_autofree char *result = read_plainly (&(PlaitWorkbookParts){ .rows = spaces });

  plait_assert_holds (result, "limit of 200 times its size");
}

static void
test_endless_attributes (void)
{
  g_autoptr (GString) rows = g_string_new ("<row");
  g_autofree char *result = NULL;

  for (guint i = 0; i < 20000; i++)
    g_string_append_printf (rows, " a%u=''", i);
  result = read_plainly (&(PlaitWorkbookParts){ .rows = g_string_append (rows, "/>")->str });
  plait_assert_holds (result, "The workbook is damaged");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/xlsx/values", test_values);
  g_test_add_func ("/xlsx/dates", test_dates);
  g_test_add_func ("/xlsx/title-and-gaps", test_title_and_gaps);
  g_test_add_func ("/xlsx/arrays-start-at-first-used-column",
                   test_arrays_start_at_first_used_column);
  g_test_add_func ("/xlsx/numbers-and-nulls", test_numbers_and_nulls);
  g_test_add_func ("/xlsx/sheets", test_sheets);
  g_test_add_func ("/xlsx/empty-sheet-draws-no-warning", test_empty_sheet_draws_no_warning);
  g_test_add_func ("/xlsx/formula-without-result", test_formula_without_result);
  g_test_add_func ("/xlsx/damage", test_damage);
  g_test_add_func ("/xlsx/changed-bit-is-never-misread", test_changed_bit_is_never_misread);
  g_test_add_func ("/xlsx/headings-above-the-header", test_headings_above_the_header);
  g_test_add_func ("/xlsx/limits", test_limits);
  g_test_add_func ("/xlsx/row-of-much-shared-text", test_row_of_much_shared_text);
  g_test_add_func ("/xlsx/unpacks-to-far-more", test_unpacks_to_far_more);
  g_test_add_func ("/xlsx/endless-attributes", test_endless_attributes);
  return g_test_run ();
}
