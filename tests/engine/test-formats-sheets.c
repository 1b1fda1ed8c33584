/* What all formats of workbooks share: sheets, ranges, merged cells and the kinds of columns. */
#include "tests/support/copying.h"
#include "tests/support/ods.h"

#define HIDDEN_STYLE "<style name='h' family='table'><table-properties display='false'/></style>"
#define HIDDEN_SHEET(name, rows) "<table name='" name "' style-name='h'>" rows "</table>"
#define LIST(item) ROW (TEXT ("k")) ROW (TEXT (item))
#define NAME(name, address)                                                                        \
  "<named-expressions><named-range name='" name "' cell-range-address=\"" address                  \
  "\"/></named-expressions>"
#define FORMULA "<table-cell formula='=1'/>"
#define MERGED(rows, columns, text)                                                                \
  "<table-cell number-rows-spanned='" #rows "' number-columns-spanned='" #columns "'><p>" text     \
  "</p></table-cell>"

typedef struct
{
  const char *settings;
  const char *expected; /* All that is read, with ' for "; or a part of an error. */
} Reading;

static void
assert_readings (const char *sheets, const Reading *readings)
{
  for (const Reading *reading = readings; reading->settings != NULL; reading++)
    {
      g_autofree char *result = plait_read_ods (
          &(PlaitOdsParts){ .sheets = sheets, .styles = HIDDEN_STYLE }, reading->settings);

      g_test_message ("%s", reading->settings);
      if (strstr (result, "error: ") != NULL && *reading->expected != '\0')
        plait_assert_holds (strstr (result, "error: "), reading->expected);
      else
        g_assert_cmpstr (g_strdelimit (result, "\"", '\''), ==, reading->expected);
    }
}

static void
test_sheets (void)
{
  static const Reading readings[] = {
    { "",
      "{'k':'b'}\nwarning: The text: Only its first sheet is read. Set ‘sheet’ to choose among “Q1”, “Q2”, “Q?”, “Été”, “Q0”, or to * for all.\n" },
    { "'sheet':'q0'", "{'k':'a'}\n" },
    { "'sheet':'Q?'", "{'k':'c'}\n" },
    { "'sheet':'q*'", "{'k':'b'}\n{'k':'c'}\n" },
    { "'sheet':'Q[0-2]'", "{'k':'b'}\n" },
    { "'sheet':'?TÉ','sheet_field':'tab'", "{'k':'d','tab':'Été'}\n" },
    { "'sheet':'*','header_row':2,'header':false,'sheet_field':'tab'",
      "['b','Q1']\n['c','Q?']\n['d','Été']\n" },
    { "'sheet':'*0'", "No visible sheet matches “*0”" },
    { "'sheet':'Q3'", "There is no sheet “Q3”" },
    { NULL },
  };

  assert_readings (HIDDEN_SHEET ("Q0", LIST ("a")) SHEET ("Q1", LIST ("b")) SHEET ("Q2", "")
                       SHEET ("Q?", LIST ("c")) SHEET ("Été", LIST ("d")),
                   readings);
}

static void
test_ranges (void)
{
  static const Reading readings[] = {
    { "'range':'B2:B3'", "{'e':'h'}\n" },
    { "'range':'$b$3:$B$2'", "{'e':'h'}\n" },
    { "'range':'B:B'", "{'b':'e'}\n{'b':'h'}\n" },
    { "'range':'B2:B'", "{'e':'h'}\n" },
    { "'range':'1:2'", "{'a':'d','b':'e','c':'f'}\n" },
    { "'range':'C1','header':false", "['c']\n" },
    { "'range':'A2:A2','sheet':'*','header':false", "['d']\n['x']\n" },
    { "'range':'Second.one!A1:A2'", "{'k':'x'}\n" },
    { "'range':'stock'", "{'k':'x'}\n" },
    { "'range':'Local','sheet':'First'", "{'e':'h'}\n" },
    { "'range':'Local','sheet':'*'", "{'e':'h'}\n{'k':'x'}\n" },
    { "'range':'Local'", "Several sheets have a range “Local”" },
    { "'range':'Stock','sheet':'First'", "is on the sheet “Second.one”" },
    { "'range':'Third!A1:B2'", "There is no sheet “Third”. Correct ‘range’" },
    { "'range':'A0:B2'", "the workbook has: “Local”, “Stock”" },
    { "'range':'A1:XFE2'", "There is no table or range" },
    { "'range':'X1:Y2'",
      "warning: The text, sheet “First”: The cells of ‘range’ are all empty.\n" },
    { NULL },
  };

  assert_readings (
      SHEET ("First", ROW (TEXT ("a") TEXT ("b") TEXT ("c")) ROW (TEXT ("d") TEXT ("e") TEXT ("f"))
                          ROW (FORMULA TEXT ("h")) NAME ("Local", "$First.$B$2:.$B$3"))
          SHEET (
              "Second.one",
              LIST ("x") NAME (
                  "Local",
                  "$'Second.one'.$A$1:.$A$2")) "<database-ranges><database-range name='Stock' "
                                               "target-range-address=\"'Second.one'.A1:'Second.one'.A2\"/></database-ranges>",
      readings);
}

static void
test_merged_cells (void)
{
  static const Reading readings[] = {
    { "'header':false,'range':'1:3'", "['a',null,1]\n['a']\n['a',null,2]\n" },
    { "'header':false,'range':'A3:A3'", "['a']\n" },
    { "'header':false,'range':'4:7'", "['tall','row']\n['wide',null,3]\n" },
    { "'header':false,'range':'8:99'", "['last',4]\n['last']\n" },
    { NULL },
  };

  assert_readings (SHEET ("A", ROW (MERGED (3, 2, "a") TEXT ("under") NUMBER (1)) ROW ("")
                                   ROW (TEXT ("under") EMPTY NUMBER (2))
                                       ROW (MERGED (2, 1, "tall") MERGED (2, 1, "row")) ROW ("")
                                           ROW (MERGED (1, 2, "wide") TEXT ("under") NUMBER (3))
                                               ROW ("") ROW (MERGED (2, 1, "last") NUMBER (4))),
                   readings);
}

static void
test_merged_cell_over_many_pieces (void)
{
  PlaitOdsParts parts = {
    .sheets = SHEET ("A", ROW (TEXT ("k") TEXT ("n")) ROW (MERGED (30000, 1, "a") NUMBER (1))
                              ROWS (49999, EMPTY NUMBER (1))),
  };
  g_autofree char *covered = plait_repeat ("{\"k\":\"a\",\"n\":1}\n", 30000);
  g_autofree char *others = plait_repeat ("{\"n\":1}\n", 20000);
  g_autofree char *expected = g_strconcat (covered, others, NULL);
  g_autofree char *result = plait_read_ods (&parts, "");

  g_assert_true (g_str_equal (result, expected));
}

static void
test_cell_merged_down_a_whole_column (void)
{
  PlaitOdsParts parts = {
    .sheets = SHEET ("A", ROW (TEXT ("k") TEXT ("n")) ROW (MERGED (16000000, 1, "a") NUMBER (1))),
  };
  g_autofree char *covered = plait_repeat ("{\"k\":\"a\"}\n", 1000);
  g_autofree char *expected = g_strconcat ("{\"k\":\"a\",\"n\":1}\n", covered, NULL);
  g_autofree char *result = plait_read_ods (&parts, "");

  g_assert_true (g_str_equal (result, expected));
}

static void
test_one_warning_of_each_kind (void)
{
  PlaitOdsParts parts = {
    .sheets =
        SHEET ("A", LIST ("a") "<table-row visibility='filter' number-rows-repeated='2'>" TEXT ("b")
                        FORMULA "</table-row>")
            SHEET ("B", LIST ("c") "<table-row visibility='collapse'>" TEXT ("d") FORMULA
                   "</table-row>"),
  };
  g_autofree char *result = plait_read_ods (&parts, "'sheet':'*'");

  plait_assert_holds (result, "{\"k\":\"d\"}\nwarning: The text: 3 rows are hidden");
  plait_assert_holds (result, "warning: The text: 3 formulas have no saved result");
}

static void
test_kinds (void)
{
  PlaitOdsParts parts = {
    .sheets = SHEET ("A", ROW (TEXT ("id") TEXT ("name") TEXT ("due") TEXT ("paid") TEXT ("never"))
                              ROW (NUMBER (1) TEXT ("12") NUMBER (0) TEXT ("-"))
                                  ROWS (20000, NUMBER (1) TEXT ("12") DATE ("2026-03-14"))
                                      ROW (NUMBER (1) TEXT ("12") EMPTY DATE ("2026-03-15"))),
  };
  g_autofree char *columns = plait_read_ods_columns (&parts, "'null_values':['-']");

  g_assert_cmpstr (columns, ==,
                   "id number General\nname unknown General\ndue date General\n"
                   "paid date General\nnever unknown General\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sheets/sheets", test_sheets);
  g_test_add_func ("/sheets/ranges", test_ranges);
  g_test_add_func ("/sheets/merged-cells", test_merged_cells);
  g_test_add_func ("/sheets/merged-cell-over-many-pieces", test_merged_cell_over_many_pieces);
  g_test_add_func ("/sheets/cell-merged-down-a-whole-column", test_cell_merged_down_a_whole_column);
  g_test_add_func ("/sheets/one-warning-of-each-kind", test_one_warning_of_each_kind);
  g_test_add_func ("/sheets/kinds", test_kinds);
  return g_test_run ();
}
