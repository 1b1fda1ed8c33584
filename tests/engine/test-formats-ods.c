/* OpenDocument spreadsheets, as LibreOffice and other programs write them. */
#include "tests/support/copying.h"
#include "tests/support/ods.h"
#include "tests/support/reading.h"

#define CELL(attributes, inside) "<table-cell " attributes ">" inside "</table-cell>"
#define STYLE(name, data) "<style name='" name "' family='table-cell' data-style-name='" data "'/>"
#define ZEROS                                                                                      \
  "<number-style name='z'><number decimal-places='0' min-integer-digits='5'/></number-style>"
#define AMOUNT "<number decimal-places='2' min-integer-digits='1' grouping='true'/>"

static void
assert_reads (PlaitOdsParts parts, const char *settings, const char *expected)
{
  g_autofree char *result = plait_read_ods (&parts, settings);

  g_assert_cmpstr (result, ==, expected);
}

static void
assert_says (PlaitOdsParts parts, const char *part)
{
  g_autofree char *result = plait_read_ods (&parts, "");

  plait_assert_holds (result, part);
}

static void
test_values (void)
{
  static const char *const cells[][2] = {
    { NUMBER (0.30000000000000004), "0.3" },
    { NUMBER (1.5E-003), "0.0015" },
    { CELL ("value-type='percentage' value='0.125'", "<p>12.5%</p>"), "0.125" },
    { CELL ("value-type='currency' value='-4.5'", "<p>-4,50 €</p>"), "-4.5" },
    { CELL ("value-type='float' value='417' style-name='zeros'", ""), "\"00417\"" },
    { CELL ("value-type='float' value='417' style-name='heir'", ""), "\"00417\"" },
    { CELL ("value-type='float' value='417' style-name='loop'", ""), "417" },
    { CELL ("value-type='float' value='many'", "<p>many</p>"), "\"many\"" },
    { DATE ("2026-03-14T00:00:00"), "\"2026-03-14\"" },
    { DATE ("2026-03-14T09:15:07.2509999"), "\"2026-03-14T09:15:07.251\"" },
    { CELL ("value-type='date' date-value='2026-03-14T09:15:07.25'", "<p>9:15:07,251</p>"),
      "\"2026-03-14T09:15:07.251\"" },
    { DATE ("1899-12-30T12:00:00"), "\"12:00:00\"" },
    { CELL ("value-type='time' time-value='PT00H01M02.345S'", ""), "\"00:01:02.345\"" },
    { CELL ("value-type='time' time-value='PT24H00M00S'", ""), "\"24:00:00\"" },
    { CELL ("value-type='time' time-value='-PT01H30M00S'", ""), "\"-01:30:00\"" },
    { CELL ("value-type='time' time-value='PT1104012H' style-name='clock'", ""),
      "\"2025-12-09T12:00:00\"" },
    { CELL ("value-type='float' value='0.75' style-name='clock'", ""), "\"18:00:00\"" },
    { CELL ("value-type='boolean' boolean-value='false'", "<p>FALSCH</p>"), "false" },
    { CELL ("value-type='float' value='1' style-name='truth'", ""), "true" },
    { CELL ("formula='=1&lt;2' value-type='float' value='1'", "<p>TRUE</p>"), "true" },
    { CELL ("formula='=2-1' value-type='float' value='1'", "<p>1</p>"), "1" },
    { CELL ("formula='=1/0' value-type='string' string-value=''", "<p>#DIV/0!</p>"),
      "\"#DIV/0!\"" },
    { CELL ("value-type='string' string-value='R&amp;D'", "<p>[R&amp;D]</p>"), "\"R&D\"" },
    { TEXT ("<s/>a <s c='2'/>b<tab/>c<line-break/>d"), "\" a   b\\tc\\nd\"" },
    { CELL ("", "\n <p>a</p>\n <p/><p>b</p>"), "\"a\\n\\nb\"" },
    { TEXT ("<a href='x'>a <span>link</span></a>!"), "\"a link!\"" },
    { CELL ("", "<annotation><p>no</p></annotation><rect><p>no</p></rect><p>yes</p>"), "\"yes\"" },
    { TEXT ("y<annotation><creator>no</creator></annotation><rect><p>no</p></rect>es"), "\"yes\"" },
  };
  PlaitOdsParts parts = {
    .named_styles = ZEROS STYLE ("zeros", "z"),
    .styles = "<style name='heir' family='table-cell' parent-style-name='zeros'/>"
              "<style name='loop' family='table-cell' parent-style-name='loop'/>"
              "<time-style name='t'><hours/></time-style>"
              "<boolean-style name='b'><boolean/></boolean-style>" STYLE ("clock", "t")
                  STYLE ("truth", "b"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (cells); i++)
    {
      g_autofree char *sheet = g_strdup_printf (SHEET ("A", ROW ("%s")), cells[i][0]);
      g_autofree char *record = g_strdup_printf ("[%s]\n", cells[i][1]);

      parts.sheets = sheet;
      assert_reads (parts, "'header':false", record);
    }
}

static void
test_number_styles (void)
{
  static const char *const styles[][3] = {
    { "number-style", "<number min-integer-digits='1'/>", "number General" },
    { "number-style", AMOUNT "<text> kg</text>", "number #,##0.00\" kg\"" },
    { "number-style", "<number decimal-places='2' min-decimal-places='1' display-factor='1000'/>",
      "number 0.0#," },
    { "number-style",
      "<number decimal-places='1' min-integer-digits='4'><embedded-text position='3'>é"
      "</embedded-text><embedded-text position='1'>-</embedded-text></number>",
      "number 0\"é\"00-0.0" },
    { "number-style", "<scientific-number decimal-places='1' exponent-interval='3'/>",
      "number ##0.0E+00" },
    { "number-style", "<fraction min-integer-digits='0' denominator-value='8'/>", "number # ?/8" },
    { "percentage-style", "<number decimal-places='1'/><text> %</text>", "number 0.0 %" },
    { "currency-style",
      "<text-properties color='#ff0000'/><text>-</text><currency-symbol>€</currency-symbol>" AMOUNT
      "<map condition='value()&gt;=0' apply-style-name='plain'/>",
      "number #,##0.00;[Red]-[$€]#,##0.00" },
    { "number-style", "<text>\"</text><map condition='value()&lt;5' apply-style-name='plain'/>",
      "number [<5]#,##0.00;\\\"" },
    { "date-style",
      "<day-of-week/><text>, </text><day/><text> de </text><month textual='true' style='long'/>"
      "<year style='long'/>",
      "date ddd, d\" de \"mmmmyyyy" },
    { "time-style", "<hours/><text>:</text><minutes style='long'/><text> </text><am-pm/>",
      "date h:mm AM/PM" },
    { "time-style truncate-on-overflow='false'",
      "<minutes style='long'/><text>:</text><seconds style='long' decimal-places='3'/>",
      "date [mm]:ss.000" },
  };
  PlaitOdsParts parts = {
    .sheets = SHEET ("A", ROW (TEXT ("v"))
                              ROW (CELL ("value-type='float' value='46000' style-name='c'", ""))),
    .named_styles = "<number-style name='plain'>" AMOUNT "</number-style>" STYLE ("c", "n"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    {
      g_autofree char *style = g_strdup_printf ("<%s name='n'>%s</%.*s>", styles[i][0],
                                                styles[i][1], (int) strcspn (styles[i][0], " "),
                                                styles[i][0]);
      g_autofree char *expected = g_strdup_printf ("v %s\n", styles[i][2]);

      parts.styles = style;
      g_autofree char *columns = plait_read_ods_columns (&parts, "");
      g_assert_cmpstr (columns, ==, expected);
    }
}

static void
test_styles_of_rows_and_columns (void)
{
  PlaitOdsParts parts = {
    .styles = ZEROS STYLE ("zeros", "z"),
    .sheets =
        "<table><table-column/><table-column-group><table-column "
        "default-cell-style-name='zeros'/></table-column-group>" ROW (NUMBER (1) NUMBER (2) NUMBER (
            3)) "<table-row default-cell-style-name='zeros'>" NUMBER (4)
            CELL ("value-type='float' value='5' style-name='Default'", "") "</table-row></table>",
  };

  assert_reads (parts, "'header':false", "[1,\"00002\",3]\n[\"00004\",5]\n");
}

static void
test_repeats_and_groups (void)
{
  PlaitOdsParts parts = {
    .sheets = "<table><shapes><frame>" SHEET (
        "Chart",
        ROW (TEXT (
            "no"))) "</frame></shapes>"
                    "<table-header-rows>" ROW (TEXT ("a")) "</table-header-rows><table-row-group>" ROWS (
                        2,
                        CELL ("number-columns-repeated='2'", "") CELL (
                            "number-columns-repeated='2'",
                            "<p>b</p>")) "</table-row-group>" ROWS (1000000,
                                                                    CELL (
                                                                        "number-columns-repeated='16384'",
                                                                        ""))
                        ROW ("<covered-table-cell><p>no</p></covered-table-cell>" TEXT ("c"))
                            ROWS (99999999999999999999,
                                  CELL ("number-columns-repeated='9999999999'", "")) "</table>",
  };

  assert_reads (parts, "'header':false,'footer_rows':0",
                "[\"a\"]\n[null,null,\"b\",\"b\"]\n[null,null,\"b\",\"b\"]\n[null,\"c\"]\n");
}

static void
test_limits (void)
{
  static const char *const sheets[][2] = {
    { SHEET ("A", ROWS (1048576, CELL ("number-columns-repeated='16384'", "<p>x</p>"))),
      "repeated cells make more than the limit" },
    { SHEET ("A", ROWS (16777216, "") ROW (TEXT ("x"))), "past the limit of 16,777,216 rows" },
    { SHEET ("A", ROW (CELL ("number-columns-repeated='16384'", "") TEXT ("x"))),
      "16,384 columns" },
    { SHEET ("A", ROW (TEXT ("x<s c='4000000000'/>"))), "longer than the limit of 16 MiB" },
    { SHEET ("A",
             ROW (CELL ("number-columns-repeated='9' number-rows-spanned='9999999'", "<p>x</p>"))),
      "merged cells reach down over more than the limit" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (sheets); i++)
    assert_says ((PlaitOdsParts){ .sheets = sheets[i][0] }, sheets[i][1]);
}

static void
test_refusals (void)
{
  assert_says ((PlaitOdsParts){ .sheets = "\x01",
                                .manifest = "<file-entry><encryption-data/></file-entry>" },
               "error: The text: The workbook has a password.");
  assert_says ((PlaitOdsParts){ .sheets = "<table><table-row>" }, "The workbook is damaged");
  assert_says ((PlaitOdsParts){ .sheets = "" }, "The workbook is damaged");
}

static void
test_xlsx_under_its_name (void)
{
  g_autoptr (GBytes) packed =
      plait_workbook_pack (&(PlaitWorkbookParts){ .rows = "<row><c><v>7</v></c></row>" });
  PlaitSpan bytes = { g_bytes_get_data (packed, NULL), g_bytes_get_size (packed) };
  g_autofree char *result = plait_read_bytes (bytes, "{'format':'ods','header':false}", NULL);

  g_assert_cmpstr (result, ==, "[7]\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ods/values", test_values);
  g_test_add_func ("/ods/number-styles", test_number_styles);
  g_test_add_func ("/ods/styles-of-rows-and-columns", test_styles_of_rows_and_columns);
  g_test_add_func ("/ods/repeats-and-groups", test_repeats_and_groups);
  g_test_add_func ("/ods/limits", test_limits);
  g_test_add_func ("/ods/refusals", test_refusals);
  g_test_add_func ("/ods/xlsx-under-its-name", test_xlsx_under_its_name);
  return g_test_run ();
}
