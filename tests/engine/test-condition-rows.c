/* Conditions as rows: what they are written as, which records they keep, and what reads as rows. */
#include "engine/expr/condition-rows.h"
#include "engine/expr/expression.h"

/* Each has a letter, by which a case lists those that are kept. */
static const char *const records[] = {
  "{\"x\":\"Oslo\"}", "{\"x\":\"007\"}", "{\"x\":\"7\"}", "{\"x\":\"\"}", "{\"x\":null}", "{}",
  "{\"x\":\"-12\"}",
};

/* A record that fails is a "!". */
static char *
list_kept (const char *text, const char *const *tried, guint n_tried)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitExpression) expression =
      plait_expression_compile (text, &(PlaitExpressionScope){ 0 }, NULL, &error);
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  GString *kept = g_string_new (NULL);

  g_assert_no_error (error);
  for (guint i = 0; i < n_tried; i++)
    {
      plait_evaluator_set_record (evaluator, plait_span_of_text (tried[i]));
      if (plait_expression_holds (expression, evaluator, &error) || error != NULL)
        g_string_append_c (kept, error != NULL ? '!' : (char) ('a' + i));
      g_clear_error (&error);
    }

  return g_string_free (kept, FALSE);
}

static char *
format_one (const char *field, PlaitComparison comparison, const char *values)
{
  g_autoptr (PlaitConditionRows) rows = plait_condition_rows_new ();

  plait_condition_rows_add (rows, field, comparison, values);
  return plait_condition_rows_format (rows);
}

static void
assert_respelled (const char *text, guint n_rows, const char *expected)
{
  g_autoptr (PlaitConditionRows) rows = plait_condition_rows_parse (text);

  g_assert_nonnull (rows);
  g_assert_cmpuint (rows->rows->len, ==, n_rows);

  g_autofree char *again = plait_condition_rows_format (rows);

  g_assert_cmpstr (again, ==, expected);
}

static void
test_comparisons (void)
{
  static const struct
  {
    PlaitComparison comparison;
    const char *values;
    const char *text;
    const char *kept;
  } cases[] = {
    { PLAIT_COMPARISON_IS, "[\"7\"]", "x = '7'", "c" },
    { PLAIT_COMPARISON_IS, "[7]", "x = 7", "bc" },
    { PLAIT_COMPARISON_IS, "[null]", "is_blank(x)", "def" },
    { PLAIT_COMPARISON_IS_NOT, "[\"7\"]", "x != '7'", "abdefg" },
    { PLAIT_COMPARISON_IS_NOT, "[\"\"]", "not is_blank(x)", "abcg" },
    { PLAIT_COMPARISON_ONE_OF, "[\"Oslo\",-12]", "x in ('Oslo', -12)", "ag" },
    { PLAIT_COMPARISON_ONE_OF, "[\"7\",\"\"]", "is_blank(x) or x in ('7')", "cdef" },
    { PLAIT_COMPARISON_NONE_OF, "[\"Oslo\",\"7\"]", "x not in ('Oslo', '7')", "bdefg" },
    { PLAIT_COMPARISON_NONE_OF, "[null,\"7\"]", "not is_blank(x) and x not in ('7')", "abg" },
    { PLAIT_COMPARISON_LESS, "[7]", "x < 7", "!g" },
    { PLAIT_COMPARISON_AT_MOST, "[7]", "x <= 7", "!bcg" },
    { PLAIT_COMPARISON_GREATER, "[-12]", "x > -12", "!bc" },
    { PLAIT_COMPARISON_AT_LEAST, "[7.00]", "x >= 7.00", "!bc" },
    { PLAIT_COMPARISON_BETWEEN, "[-12,0]", "x between -12 and 0", "!g" },
    { PLAIT_COMPARISON_CONTAINS, "[\"7\"]", "contains(x, '7')", "bc" },
    { PLAIT_COMPARISON_NOT_CONTAINS, "[\"7\"]", "not contains(x, '7')", "adefg" },
    { PLAIT_COMPARISON_STARTS_WITH, "[\"0\"]", "starts_with(x, '0')", "b" },
    { PLAIT_COMPARISON_NOT_STARTS_WITH, "[\"0\"]", "not starts_with(x, '0')", "acdefg" },
    { PLAIT_COMPARISON_ENDS_WITH, "[\"o\"]", "ends_with(x, 'o')", "a" },
    { PLAIT_COMPARISON_NOT_ENDS_WITH, "[\"o\"]", "not ends_with(x, 'o')", "bcdefg" },
    { PLAIT_COMPARISON_BLANK, NULL, "is_blank(x)", "def" },
    { PLAIT_COMPARISON_NOT_BLANK, NULL, "not is_blank(x)", "abcg" },
    { PLAIT_COMPARISON_IS_NUMBER, NULL, "is_number(x)", "bcg" },
    { PLAIT_COMPARISON_NOT_NUMBER, NULL, "not is_number(x)", "adef" },
    { PLAIT_COMPARISON_IS_DATE, NULL, "is_date(x)", "" },
    { PLAIT_COMPARISON_NOT_DATE, NULL, "not is_date(x)", "abcdefg" },
    { PLAIT_COMPARISON_NULL, NULL, "x is null", "ef" },
    { PLAIT_COMPARISON_NOT_NULL, NULL, "x is not null", "abcdg" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = format_one ("x", cases[i].comparison, cases[i].values);
      g_autofree char *kept = list_kept (text, records, G_N_ELEMENTS (records));

      g_assert_cmpstr (text, ==, cases[i].text);
      g_assert_cmpstr (kept, ==, cases[i].kept);
      assert_respelled (text, 1, text);
    }
}

static void
test_awkward_names_and_values (void)
{
  static const char *const cases[][4] = {
    { "Order ID", "\"it's\"", "`Order ID` = 'it''s'", "{\"Order ID\":\"it's\"}" },
    { "`No.`", "\" a\\\\\\n\"", "`No.` = ' a\\\n'", "{\"No.\":\" a\\\\\\n\"}" },
    { "e-mail", "true", "`e-mail` = true", "{\"e-mail\":true}" },
    { "`a``b`", "\"<&\\\"\"", "`a``b` = '<&\"'", "{\"a`b\":\"<&\\\"\"}" },
    { "in", "[1,\"'\"]", "`in` = parse_json('[1,\"''\"]')", "{\"in\":[1,\"'\"]}" },
    { "2026", "\"a\\u0000\"", "`2026` = parse_json('\"a\\u0000\"')", "{\"2026\":\"a\\u0000\"}" },
    { "at.post code", "1.50", "at.`post code` = 1.50", "{\"at\":{\"post code\":1.5}}" },
    { "x", "\"1,200\"", "x = '1,200'", "{\"x\":\"1,200\"}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *values = g_strdup_printf ("[%s]", cases[i][1]);
      g_autofree char *text = format_one (cases[i][0], PLAIT_COMPARISON_IS, values);
      g_autofree char *kept = list_kept (text, (const char *[]){ "{}", cases[i][3] }, 2);
      g_autoptr (PlaitConditionRows) rows = plait_condition_rows_parse (text);
      const PlaitConditionRow *row = rows->rows->pdata[0];

      g_assert_cmpstr (text, ==, cases[i][2]);
      g_assert_cmpstr (kept, ==, "b");
      g_assert_cmpstr (row->field, ==, cases[i][0]);
      g_assert_cmpstr (row->values, ==, values);
    }
}

static void
test_several_rows (void)
{
  g_autoptr (PlaitConditionRows) rows = plait_condition_rows_new ();

  plait_condition_rows_add (rows, "No.", PLAIT_COMPARISON_ONE_OF, "[1,null]");
  plait_condition_rows_add (rows, "unfinished", PLAIT_COMPARISON_IS, NULL);
  plait_condition_rows_add (rows, "unfinished", PLAIT_COMPARISON_LESS, "[\"\"]");
  plait_condition_rows_add (rows, "unfinished", PLAIT_COMPARISON_BETWEEN, "[1]");
  plait_condition_rows_add (rows, "", PLAIT_COMPARISON_BLANK, NULL);
  plait_condition_rows_add (rows, "a.due", PLAIT_COMPARISON_LESS, NULL)->other_field =
      g_strdup ("b.paid on");

  g_autofree char *all = plait_condition_rows_format (rows);

  g_assert_cmpstr (all, ==, "(is_blank(`No.`) or `No.` in (1)) and a.due < b.`paid on`");
  assert_respelled (all, 2, all);

  rows->needs_any = TRUE;

  g_autofree char *any = plait_condition_rows_format (rows);

  g_assert_cmpstr (any, ==, "(is_blank(`No.`) or `No.` in (1)) or a.due < b.`paid on`");
  assert_respelled (any, 2, any);
}

static void
test_empty_lists (void)
{
  g_autofree char *none = format_one ("x", PLAIT_COMPARISON_ONE_OF, "[]");
  g_autofree char *all = format_one ("x", PLAIT_COMPARISON_NONE_OF, "[]");

  g_assert_cmpstr (none, ==, "false");
  g_assert_cmpstr (all, ==, "true");
}

static void
test_typed_expressions (void)
{
  assert_respelled ("", 0, "");
  assert_respelled ("x==\"a\" AND (y<>.5 and z in [1])", 3, "x = 'a' and y != 0.5 and z in (1)");
  assert_respelled ("x != ''", 1, "not is_blank(x)");
  assert_respelled ("is_blank(x) or y in (1)", 2, "is_blank(x) or y in (1)");
  assert_respelled ("is_blank(x) and x in (1)", 2, "is_blank(x) and x in (1)");
}

static void
test_too_rich (void)
{
  static const char *const texts[] = {
    "x = 1 and (y = 2 or z = 3)",
    "x = 1 or y = 2 and z = 3",
    "not (x = 1 and y = 2)",
    "not x < 1",
    "x not between 1 and 2",
    "x = ''",
    "x = null",
    "x in ('a', '')",
    "x in (y)",
    "x between y and 2",
    "x + 1 > 2",
    "lower(x) = 'a'",
    "x = -y",
    "x.*.y = 1",
    "is_date(x, '%Y')",
    "x = parse_json('{')",
    "x",
    "true",
    "x =",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_null (plait_condition_rows_parse (texts[i]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/condition-rows/comparisons", test_comparisons);
  g_test_add_func ("/condition-rows/awkward-names-and-values", test_awkward_names_and_values);
  g_test_add_func ("/condition-rows/several-rows", test_several_rows);
  g_test_add_func ("/condition-rows/empty-lists", test_empty_lists);
  g_test_add_func ("/condition-rows/typed-expressions", test_typed_expressions);
  g_test_add_func ("/condition-rows/too-rich", test_too_rich);
  return g_test_run ();
}
