/* What the cells of an xlsx workbook hold, and what the workbook declares about them. */
#include "engine/formats/workbook/cell-numbers.h"
#include "engine/formats/workbook/number-format.h"
#include "engine/record/number.h"
#include "tests/support/workbook.h"
#include "tests/support/xlsx-dump.h"

#define RECALCULATE "<calcPr fullCalcOnLoad='1'/>"
#define FORMULA(result) "<c><f>A1</f><v>" result "</v></c>"

static void
assert_dump (PlaitWorkbookParts parts, const char *expected)
{
  g_autoptr (GBytes) packed = plait_workbook_pack (&parts);
  g_autofree char *dump = plait_xlsx_dump (packed);

  g_assert_cmpstr (dump, ==, expected);
}

/* Each case is a format's code, what the cell stores, and what is read. */
static void
assert_formatted (const char *type, const char *const cases[][3], gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      g_autofree char *styles =
          g_markup_printf_escaped ("<numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts>"
                                   "<cellXfs><xf numFmtId='164'/></cellXfs>",
                                   cases[i][0]);
      g_autofree char *rows = g_strdup_printf ("<row><c t=\"%s\"><v>%s</v></c></row>", type,
                                               cases[i][1]);
      g_autofree char *expected = g_strdup_printf ("A1=%s as %s\n", cases[i][2], cases[i][0]);

      assert_dump ((PlaitWorkbookParts){ .rows = rows, .styles = styles }, expected);
    }
}

static void
test_zeros (void)
{
  static const char *const cases[][3] = {
    { "00000", "417", "00417" },
    { "00000", "0", "00000" },
    { "00000", "1234567", "1234567" },
    { "00000", "4.17E2", "00417" },
    { "00000", "-417", "-00417" },
    { "000", "999.5", "1000" },
    { "000", "-0.2", "000" },
    { "000-0000", "12345", "001-2345" },
    { "000-0000", "123456789", "12345-6789" },
    { "000\\.000\\-00", "1234", "000.012-34" },
    { "[Blue]\"Nº 0\"000_);@", "7", "Nº 0007" },
    { "00000;(00000)", "-417", "number -417" },
    { "00000", "1E+300", "number 1e300" },
    { "0", "7", "number 7" },
    { "0\" of 10\"", "7", "number 7" },
    { "00.0", "7", "number 7" },
    { "00%", "0.07", "number 0.07" },
    { "#,#00", "7", "number 7" },
    { "00E+00", "7", "number 7" },
    { "[$€-407]00", "7", "number 7" },
    { "[<10]00;0.0", "17.25", "number 17.25" },
  };

  assert_formatted ("n", cases, G_N_ELEMENTS (cases));
}

static void
test_durations (void)
{
  static const char *const cases[][3] = {
    { "[h]:mm", "1", "date 24:00:00" },
    { "[h]:mm", "-0.0625", "date -01:30:00" },
    { "[mm]:ss", "-1.5", "date -36:00:00" },
    { "[h]:mm", "-1E-12", "date 00:00:00" },
    { "h:mm", "-6.25E-2", "date -01:30:00" },
    { "h:mm", "1", "date 24:00:00" },
    { "h:mm", "1.25", "date 30:00:00" },
    { "h:mm", "46095.75", "date 2026-03-14T18:00:00" },
    { "mm:ss.000", "4.6296296296296295E-8", "date 00:00:00.004" },
    { "[h]:mm", "1E+300", "number 1e300" },
  };

  assert_formatted ("n", cases, G_N_ELEMENTS (cases));
}

static void
test_strict_dates (void)
{
  static const char *const cases[][3] = {
    { "d-mmm", "2026-04-03", "date 2026-04-03" },
    { "d-mmm", "1850-04-03T10:00", "date 1850-04-03T10:00:00" },
    { "d-mmm", "2026-04-03T10:00:00.12499999Z", "date 2026-04-03T10:00:00.125" },
    { "d-mmm", "2026-12-31T23:59:59.9999", "date 2027-01-01" },
    { "h:mm", "10:59:59.9999999999984025", "date 11:00:00" },
    { "h:mm", "1899-12-30T06:00:00", "date 06:00:00" },
    { "h:mm", "1900-01-01T06:00:00", "date 30:00:00" },
    { "h:mm", "1850-04-03T10:00", "date 1850-04-03T10:00:00" },
    { "[h]:mm", "1900-01-01T12:00:00", "date 36:00:00" },
    { "[h]:mm", "PT24H0M0.000S", "date 24:00:00" },
    { "[h]:mm", "-PT1H30M", "date -01:30:00" },
    { "[h]:mm", "P0Y0M1DT0.25S", "date 24:00:00.250" },
    { "[h]:mm", "P1M", "P1M" },
    { "d-mmm", "2026-02-30", "2026-02-30" },
    { "d-mmm", "2026-04-03T10:00:00+02:00", "2026-04-03T10:00:00+02:00" },
  };

  assert_formatted ("d", cases, G_N_ELEMENTS (cases));
}

/* Most numbers are rounded without a double, and must come out as if through one. */
static void
test_rounding (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) got = g_string_new (NULL);
  g_autoptr (GString) wanted = g_string_new (NULL);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  PlaitNumber number;

  for (guint i = 0; i < 100000; i++)
    {
      g_autoptr (GString) digits = g_string_new (g_rand_boolean (rand) ? "-" : "");
      const char *alphabet = i % 2 == 0 ? "0123456789" : i % 4 == 1 ? "9999999994" : "0000000005";
      int count = g_rand_int_range (rand, 2, 24);
      int point = g_rand_int_range (rand, 1, count);

      for (int j = 0; j < count; j++)
        g_string_append_printf (digits, j == point ? ".%c" : "%c",
                                alphabet[g_rand_int_range (rand, 0, 10)]);

      g_ascii_formatd (text, sizeof text, "%.15g", g_ascii_strtod (digits->str, NULL));
      g_assert_true (plait_number_parse (plait_span_of_text (text), &number));
      plait_number_append_canonical (&number, g_string_truncate (wanted, 0));
      g_assert_true (
          plait_cell_append_number (plait_span_of_string (digits), g_string_truncate (got, 0)));
      g_assert_cmpstr (got->str, ==, wanted->str);
      if (plait_cell_is_plain_number (plait_span_of_string (digits)))
        g_assert_cmpstr (digits->str, ==, wanted->str);
    }
}

static void
test_format_codes (void)
{
  PlaitWorkbookParts parts = {
    .rows = "<row><c><v>1</v></c><c s='1'><v>1</v></c><c s='2'><v>1</v></c><c s='3'><v>1</v></c>"
            "<c s='4'><v>1</v></c><c s='9'><v>1</v></c></row>",
    .styles = "<numFmts><numFmt numFmtId='164' formatCode='GENERAL'/></numFmts><cellXfs><xf/>"
              "<AlternateContent><Choice><xf numFmtId='9'/></Choice>"
              "<Fallback><xf numFmtId='4'/></Fallback></AlternateContent>"
              "<xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='57'/></cellXfs>"
              "<dxfs><dxf><numFmt numFmtId='164' formatCode='d'/></dxf></dxfs>",
  };

  assert_dump (parts, "A1=number 1|B1=number 1 as #,##0.00|C1=date 1900-01-01 as mm-dd-yy|"
                      "D1=number 1|E1=date 1900-01-01 as yyyy-mm-dd|F1=number 1\n");
  g_assert_cmpuint (plait_number_format_find_builtin ("mm-dd-yy"), ==, 14);
}

static void
test_escapes (void)
{
  PlaitWorkbookParts parts = {
    .rows = "<row><c t='s'><v>0</v></c><c t='str'><v>_xD83D__xDC4D__xD83D_a_xDC4D_</v></c></row>",
    .strings = "<si><t>_xd83d__xdc4d_ _x005F_x0041_ a_b_</t></si>",
  };

  assert_dump (parts, "A1=👍 _x0041_ a_b_|B1=👍_xD83D_a_xDC4D_\n");
}

static void
test_placeholders (void)
{
  PlaitWorkbookParts parts = {
    .rows = "<row><c><v>0</v></c>" FORMULA ("0") FORMULA ("0") "</row>"
                                                               "<row><c><v>0</v></c>" FORMULA ("0")
                                                                   FORMULA ("5") "</row>",
  };

  assert_dump (parts, "A1=number 0|B1=number 0|C1=number 0\nA2=number 0|B2=number 0|C2=number 5\n");
  parts.contents = RECALCULATE;
  assert_dump (parts, "A1=number 0|C1=number 0\nA2=number 0|C2=number 5\n2 uncalculated\n");
}

static void
test_empty_text_is_a_result (void)
{
  assert_dump ((PlaitWorkbookParts){ .rows = "<row><c t=\"str\"><f>A1</f><v></v></c></row>" }, "");
  assert_dump ((PlaitWorkbookParts){ .rows = "<row><c t=\"str\"><f>A1</f></c></row>" },
               "1 uncalculated\n");
}

static void
test_hidden_and_merged (void)
{
  PlaitWorkbookParts parts = {
    .rows = "<row hidden='true'><c><v>1</v></c></row><row hidden='0'><c><v>2</v></c></row>",
    .after_rows = "<mergeCells><mergeCell ref='A1:B2'/><mergeCell ref='D9:C3'/></mergeCells>",
  };

  assert_dump (parts, "A1=number 1 hidden\nA2=number 2\nA1:B2 merged\nC3:D9 merged\n");
}

static void
test_names (void)
{
  PlaitWorkbookParts parts = {
    .other_rows = "",
    .contents = "<definedNames><definedName name='Own' localSheetId='0'>data!$C$3</definedName>"
                "<definedName name='Lab'>'R&amp;D'!$A$1:$B$5</definedName>"
                "<definedName name='_xlnm.Print_Area'>Data!$A$1:$B$5</definedName>"
                "<definedName name='Two'>Data!$A$1,Data!$C$1</definedName>"
                "<definedName name='Sum'>SUM(Data!$A$1:$B$5)</definedName>"
                "<definedName name='Gone'>Data!#REF!</definedName>"
                "<definedName name='Far'>[1]Data!$A$1</definedName></definedNames>",
    .table = "<table name='Table1' displayName='Stock' ref='B3:C9' totalsRowCount='1'>"
             "<autoFilter ref='B3:C8'/></table>",
  };

  assert_dump (parts, "Lab is R&D!A1:B5\nOwn is Data!C3:C3\n"
                      "Stock is Data!B3:C9 with 1 header and 1 totals\n");
  assert_dump ((PlaitWorkbookParts){ .table = "<table name='T' ref='A1:A2' headerRowCount='0'/>" },
               "T is Data!A1:A2 with 0 header and 0 totals\n");
  assert_dump ((PlaitWorkbookParts){ .table = "<table name='T' ref='A1:A2'>" }, "error");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/xlsx-cells/zeros", test_zeros);
  g_test_add_func ("/xlsx-cells/durations", test_durations);
  g_test_add_func ("/xlsx-cells/strict-dates", test_strict_dates);
  g_test_add_func ("/xlsx-cells/rounding", test_rounding);
  g_test_add_func ("/xlsx-cells/format-codes", test_format_codes);
  g_test_add_func ("/xlsx-cells/escapes", test_escapes);
  g_test_add_func ("/xlsx-cells/placeholders", test_placeholders);
  g_test_add_func ("/xlsx-cells/empty-text-is-a-result", test_empty_text_is_a_result);
  g_test_add_func ("/xlsx-cells/hidden-and-merged", test_hidden_and_merged);
  g_test_add_func ("/xlsx-cells/names", test_names);
  return g_test_run ();
}
