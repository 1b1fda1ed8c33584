/* What the dialogs ask of the engine to build conditions, formulas and lists by clicks. */
#include "engine/expr/bare-names.h"
#include "engine/expr/expression.h"
#include "engine/inspect/cell-survey.h"
#include "engine/inspect/completion.h"
#include "engine/inspect/condition-edits.h"
#include "engine/inspect/condition-words.h"
#include "engine/inspect/item-lines.h"
#include "engine/nodes/registry.h"
#include "tests/support/model.h"

#define assert_new_text(text, expected)                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *made = (text);                                                                \
    g_assert_cmpstr (made, ==, expected);                                                          \
  }                                                                                                \
  G_STMT_END

static PlaitFieldTraits
get_traits (const char *path)
{
  g_autoptr (PlaitFields) fields = plait_fields_new ();
  g_autofree char *first = plait_model_json (
      "{'city':'Oslo','price':'2.50','zip':'0150','n':1,'day':'2026-04-03','dotted':'03.04.2026',"
      "'ok':true,'tags':['a'],'mixed':'7','empty':''}");

  plait_fields_add_record (fields, plait_span_of_text (first));
  plait_fields_add_record (fields, PLAIT_SPAN ("{\"n\":null,\"price\":\"\",\"mixed\":\"n/a\"}"));
  return plait_field_get_traits (fields->root, path);
}

static void
test_kinds (void)
{
  g_assert_cmpint (get_traits ("city").holds, ==, PLAIT_HOLDS_TEXT);
  g_assert_cmpint (get_traits ("price").holds, ==, PLAIT_HOLDS_NUMERIC_TEXT);
  g_assert_cmpint (get_traits ("n").holds, ==, PLAIT_HOLDS_NUMBERS);
  g_assert_cmpint (get_traits ("day").holds, ==, PLAIT_HOLDS_DATES);
  g_assert_cmpint (get_traits ("dotted").holds, ==, PLAIT_HOLDS_DATES);
  g_assert_cmpint (get_traits ("ok").holds, ==, PLAIT_HOLDS_BOOLEANS);
  g_assert_cmpint (get_traits ("tags").holds, ==, PLAIT_HOLDS_ARRAYS);
  g_assert_cmpint (get_traits ("mixed").holds, ==, PLAIT_HOLDS_ANYTHING);
  g_assert_cmpint (get_traits ("empty").holds, ==, PLAIT_HOLDS_ANYTHING);
  g_assert_cmpint (get_traits ("unknown").holds, ==, PLAIT_HOLDS_ANYTHING);
  g_assert_cmpstr (plait_comparison_get_label (PLAIT_COMPARISON_LESS, PLAIT_HOLDS_DATES), ==,
                   "is before");
}

static void
test_typed_values (void)
{
  static const struct
  {
    const char *field;
    PlaitComparison comparison;
    const char *typed;
    const char *json;
  } cases[] = {
    { "city", PLAIT_COMPARISON_IS, "7", "\"7\"" },
    { "city", PLAIT_COMPARISON_IS, " a ", "\" a \"" },
    { "price", PLAIT_COMPARISON_IS, "2.5", "2.5" },
    { "price", PLAIT_COMPARISON_IS, "007", "\"007\"" },
    { "price", PLAIT_COMPARISON_LESS, "1.234,50", "1234.50" },
    { "price", PLAIT_COMPARISON_LESS, "1,200", "\"1,200\"" },
    { "price", PLAIT_COMPARISON_CONTAINS, "2", "\"2\"" },
    { "zip", PLAIT_COMPARISON_IS, "150", "\"150\"" },
    { "zip", PLAIT_COMPARISON_GREATER, "0150", "150" },
    { "n", PLAIT_COMPARISON_IS_NOT, "-1e3", "-1e3" },
    { "day", PLAIT_COMPARISON_IS, "3 April 2026", "\"2026-04-03\"" },
    { "day", PLAIT_COMPARISON_IS, "2026-04-03 00:00", "\"2026-04-03 00:00\"" },
    { "day", PLAIT_COMPARISON_LESS, "03/04/2026", "\"03/04/2026\"" },
    { "day", PLAIT_COMPARISON_AT_LEAST, "2026", "\"2026\"" },
    { "dotted", PLAIT_COMPARISON_IS, "03.04.2026", "\"03.04.2026\"" },
    { "dotted", PLAIT_COMPARISON_AT_MOST, "03.04.2026", "\"2026-04-03T23:59:59.999999999\"" },
    { "day", PLAIT_COMPARISON_AT_MOST, "2026-04-03 00:00", "\"2026-04-03\"" },
    { "unknown", PLAIT_COMPARISON_GREATER, "2026-04-03", "\"2026-04-03T23:59:59.999999999\"" },
    { "price", PLAIT_COMPARISON_LESS, " $5 ", "5" },
    { "price", PLAIT_COMPARISON_IS, "$5", "\"$5\"" },
    { "ok", PLAIT_COMPARISON_IS, "TRUE", "true" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      PlaitFieldTraits traits = get_traits (cases[i].field);

      assert_new_text (plait_condition_read_value (cases[i].typed, cases[i].comparison, 0, &traits),
                       cases[i].json);
    }
}

static void
test_values_follow_the_column (void)
{
  PlaitFieldTraits comma = { .holds = PLAIT_HOLDS_NUMERIC_TEXT, .type.decimal_mark = ',' };
  PlaitFieldTraits declared = { .holds = PLAIT_HOLDS_TEXT, .type.kind = PLAIT_COLUMN_TEXT };

  assert_new_text (plait_condition_read_value ("1.200", PLAIT_COMPARISON_LESS, 0, &comma), "1200");
  assert_new_text (plait_condition_read_value ("1,200", PLAIT_COMPARISON_LESS, 0, &comma), "1.200");
  assert_new_text (plait_condition_read_value ("10", PLAIT_COMPARISON_LESS, 0, &declared),
                   "\"10\"");
}

static void
test_edits (void)
{
  PlaitFieldTraits traits = { .holds = PLAIT_HOLDS_NUMERIC_TEXT, .type.decimal_mark = ',' };
  g_autoptr (PlaitConditionRows) rows = plait_condition_rows_parse ("x = '1,250'");
  PlaitConditionRow *row = rows->rows->pdata[0];

  plait_condition_row_set_comparison (row, PLAIT_COMPARISON_NONE_OF, &traits);
  plait_condition_row_toggle_value (row, "null");
  plait_condition_row_toggle_value (row, "7");
  plait_condition_row_toggle_value (row, "7");
  assert_new_text (plait_condition_rows_format (rows), "not is_blank(x) and x not in ('1,250')");

  plait_condition_row_set_comparison (row, PLAIT_COMPARISON_LESS, &traits);
  assert_new_text (plait_condition_rows_format (rows), "x < 1.250");

  plait_condition_row_set_comparison (row, PLAIT_COMPARISON_BETWEEN, &traits);
  assert_new_text (plait_condition_rows_format (rows), "");
  plait_condition_row_set_value (row, 1, "9");
  assert_new_text (plait_condition_rows_format (rows), "x between 1.250 and 9");

  plait_condition_row_set_comparison (row, PLAIT_COMPARISON_CONTAINS, &traits);
  assert_new_text (plait_condition_rows_format (rows), "contains(x, '1.250')");
  plait_condition_row_set_value (row, 0, "\"\"");
  g_assert_false (plait_condition_row_is_complete (row));
}

/* A letter for each time around 31 March that @condition keeps. */
static char *
list_kept_times (const char *condition)
{
  static const char *const records[] = {
    "{\"day\":\"2026-03-30T23:59:59\"}", "{\"day\":\"2026-03-31\"}",
    "{\"day\":\"2026-03-31 10:00\"}",    "{\"day\":\"2026-03-31T23:59:59.9999\"}",
    "{\"day\":\"31.03.2026 12:00\"}",    "{\"day\":\"2026-04-01\"}",
  };
  g_autoptr (PlaitExpression) expression =
      plait_expression_compile (condition, &(PlaitExpressionScope){ 0 }, NULL, NULL);
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  GString *kept = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (records); i++)
    {
      plait_evaluator_set_record (evaluator, plait_span_of_text (records[i]));
      if (plait_expression_holds (expression, evaluator, NULL))
        g_string_append_c (kept, (char) ('a' + i));
    }

  return g_string_free (kept, FALSE);
}

static void
test_a_typed_day_is_whole (void)
{
  static const struct
  {
    PlaitComparison comparison;
    const char *kept;
    const char *line;
  } cases[] = {
    { PLAIT_COMPARISON_LESS, "a", "day < 2026-03-31" },
    { PLAIT_COMPARISON_AT_MOST, "abcde", "day ≤ 2026-03-31" },
    { PLAIT_COMPARISON_GREATER, "f", "day > 2026-03-31" },
    { PLAIT_COMPARISON_AT_LEAST, "bcdef", "day ≥ 2026-03-31" },
    { PLAIT_COMPARISON_BETWEEN, "bcde", "day is between 2026-03-31 – 2026-03-31" },
  };
  PlaitFieldTraits traits = get_traits ("day");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlaitConditionRows) rows = plait_condition_rows_new ();
      PlaitConditionRow *row = plait_condition_rows_add (rows, "day", cases[i].comparison, NULL);
      guint last = cases[i].comparison == PLAIT_COMPARISON_BETWEEN;

      for (guint j = 0; j <= last; j++)
        {
          g_autofree char *json = plait_condition_read_value ("31 Mar 2026", row->comparison, j,
                                                              &traits);

          plait_condition_row_set_value (row, j, json);
        }

      g_autofree char *condition = plait_condition_rows_format (rows);
      g_autoptr (PlaitConditionRows) opened = plait_condition_rows_parse (condition);

      assert_new_text (list_kept_times (condition), cases[i].kept);
      assert_new_text (plait_condition_describe (condition), cases[i].line);
      g_assert_cmpuint (opened->rows->len, ==, 1);
      row = opened->rows->pdata[0];
      g_assert_cmpint (row->comparison, ==, cases[i].comparison);
      assert_new_text (plait_condition_row_spell_value (row, last), "2026-03-31");
    }
}

static void
test_a_day_follows_its_comparison (void)
{
  PlaitFieldTraits traits = get_traits ("day");
  g_autoptr (PlaitConditionRows) rows = plait_condition_rows_parse ("day <= '2026-03-31'");
  PlaitConditionRow *row = rows->rows->pdata[0];

  assert_new_text (plait_condition_row_spell_value (row, 0), "2026-03-31 00:00");
  plait_condition_row_set_comparison (row, PLAIT_COMPARISON_GREATER, &traits);
  assert_new_text (plait_condition_rows_format (rows), "day > '2026-03-31T23:59:59.999999999'");
  plait_condition_row_set_comparison (row, PLAIT_COMPARISON_ONE_OF, &traits);
  assert_new_text (plait_condition_rows_format (rows), "day in ('2026-03-31')");
}

static void
test_codes (void)
{
  static const char *const codes[] = { "007", "-007", "$05.50", "0150,5" };
  static const char *const others[] = { "0", "0.07", "100", "03/04/2026", "01.02.2026", "A007" };

  for (guint i = 0; i < G_N_ELEMENTS (codes); i++)
    g_assert_true (plait_text_is_code (plait_span_of_text (codes[i])));
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_false (plait_text_is_code (plait_span_of_text (others[i])));
}

static void
test_bare_names (void)
{
  static const char *const cases[][2] = {
    { "lower(E-Mail) = 'e-mail'", "lower(`E-Mail`) = 'e-mail'" },
    { "`e-mail` = e-mails or the-mail", "`e-mail` = e-mails or the-mail" },
    { "Order ID + Order ID 2", "`Order ID` + `Order ID 2`" },
    { "Amount (€)*2026", "`Amount (€)`*2026" },
    { "a.at.post-code", "a.at.`post-code`" },
    { "1st > 0 and Who's in", "`1st` > 0 and `Who's in`" },
  };
  PlaitSpan records = PLAIT_SPAN ("[{\"e-mail\":1,\"Order ID\":1,\"Order ID 2\":1,\"Amount (€)\":1,"
                                  "\"2026\":1,\"1st\":1,\"Who's in\":1,\"at\":{\"post-code\":1}}]");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_new_text (plait_bare_names_quote (cases[i][0], records), cases[i][1]);
}

static void
assert_fit (const char *typed, const char *piece, gboolean is_closed, const char *text, int steps)
{
  int moved = 9;

  assert_new_text (plait_completion_fit (typed, piece, is_closed, &moved), text);
  g_assert_cmpint (moved, ==, steps);
}

static void
test_clicked_pieces (void)
{
  assert_fit ("", "price", FALSE, "price", 0);
  assert_fit ("price", "*", FALSE, " *", 0);
  assert_fit ("1 +", "year(", FALSE, " year()", -1);
  assert_fit ("year(", "sold", TRUE, "sold", 1);
  assert_fit ("round(", "price", TRUE, "price", 0);
  assert_fit ("round(price", ",", TRUE, ",", 0);
  assert_fit ("round(price, 2", ")", TRUE, "", 1);
  assert_fit ("(a + b", ")", FALSE, ")", 0);
}

static const PlaitSetting *
find_list (const char *type, const char *name)
{
  PlaitConfig config = { .settings = plait_node_type_find (plait_node_types (), type)->settings,
                         .json = PLAIT_SPAN ("{}") };

  return plait_config_find (&config, name);
}

static void
test_item_lines (void)
{
  static const char *const cases[][4] = {
    { "transform", "steps", "{'op':'set','field':'a','value':'b\\n+ 1'}", "Set a to b + 1" },
    { "transform", "steps", "{'op':'split_text','field':'a','separator':', ','names':['b','c']}",
      "Split a at “,␣” into b, c" },
    { "transform", "steps", "{'op':'replace','fields':['a'],'old':' x'}",
      "Replace “␣x” with “” in a" },
    { "transform", "steps", "{'op':'rename'}", "Rename a field" },
    { "transform", "steps", "7", "" },
    { "group", "aggregates", "{'name':'big','op':'sum','value':'n','where':'n > 9'}",
      "big · Sum · n · where n > 9" },
    { "sort", "by", "{'field':'n','descending':true,'alphabetical':false}", "n · Descending" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *item = plait_model_json (cases[i][2]);

      assert_new_text (
          plait_item_describe (find_list (cases[i][0], cases[i][1]), plait_span_of_text (item)),
          cases[i][3]);
    }
}

static void
test_duplicates (void)
{
  PlaitSpan items = PLAIT_SPAN ("[{\"name\":\"a\",\"x\":1.10},{\"name\":\"a_2\"}]");
  PlaitSpan first = plait_json_element (items, 0);

  assert_new_text (plait_item_duplicate (find_list ("route", "routes"), items, first),
                   "{\"name\":\"a_3\",\"x\":1.10}");
  assert_new_text (plait_item_duplicate (find_list ("transform", "steps"), items, first),
                   "{\"name\":\"a\",\"x\":1.10}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/condition-offers/kinds", test_kinds);
  g_test_add_func ("/condition-offers/typed-values", test_typed_values);
  g_test_add_func ("/condition-offers/values-follow-the-column", test_values_follow_the_column);
  g_test_add_func ("/condition-offers/edits", test_edits);
  g_test_add_func ("/condition-offers/whole-day", test_a_typed_day_is_whole);
  g_test_add_func ("/condition-offers/day-follows", test_a_day_follows_its_comparison);
  g_test_add_func ("/condition-offers/codes", test_codes);
  g_test_add_func ("/condition-offers/bare-names", test_bare_names);
  g_test_add_func ("/condition-offers/clicked-pieces", test_clicked_pieces);
  g_test_add_func ("/condition-offers/item-lines", test_item_lines);
  g_test_add_func ("/condition-offers/duplicates", test_duplicates);
  return g_test_run ();
}
