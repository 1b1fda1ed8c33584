/* What of expressions the cases cannot reach: limits, the editor's needs, and the manual. */
#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/expr/condition-index.h"
#include "engine/expr/expression.h"
#include "engine/expr/vocabulary.h"
#include "engine/record/scan.h"

static const PlaitExpressionScope plain_scope = { 0 };

static void
assert_value (const char *text, const char *record, const char *b, const char *expected)
{
  PlaitExpressionScope scope = { .both_inputs = b != NULL };
  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitExpression) expression = plait_expression_compile (text, &scope, NULL, &error);
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();

  g_assert_no_error (error);
  plait_evaluator_set_record (evaluator, plait_span_of_text (record));
  plait_evaluator_set_b (evaluator, plait_span_of_text (b));

  g_autofree char *value =
      plait_span_dup (plait_expression_evaluate (expression, evaluator, &error));

  g_assert_no_error (error);
  g_assert_cmpstr (value, ==, expected);
}

static char *
nest (const char *before, const char *after, guint count)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append (text, before);
  g_string_append_c (text, '1');
  for (guint i = 0; i < count; i++)
    g_string_append (text, after);
  return g_string_free (text, FALSE);
}

static void
test_depth (void)
{
  static const char *const forms[][2] = {
    { "(", ")" }, { "abs(", ")" }, { "-", "" }, { "[", "].0" }, { "{'a': ", "}.a" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autofree char *deepest = nest (forms[i][0], forms[i][1], PLAIT_MAX_EXPRESSION_DEPTH);
      g_autofree char *deeper = nest (forms[i][0], forms[i][1], PLAIT_MAX_EXPRESSION_DEPTH + 1);
      g_autoptr (GError) error = NULL;

      assert_value (deepest, "{}", NULL, "1");
      g_assert_null (plait_expression_compile (deeper, &plain_scope, NULL, &error));
      g_assert_error (error, PLAIT_ERROR, PLAIT_ERROR_LIMIT);
    }
}

static void
test_long_is_not_deep (void)
{
  g_autofree char *sum = nest ("1 + ", "", 99999);

  assert_value (sum, "{}", NULL, "100000");
}

static void
test_both_inputs (void)
{
  PlaitExpressionScope scope = { .both_inputs = TRUE };
  g_autoptr (GError) error = NULL;
  guint column = 0;

  assert_value ("a.n - b.n + b.in.0", "{\"n\":5}", "{\"n\":2,\"in\":[1]}", "4");
  g_assert_null (plait_expression_compile ("a.n = amount", &scope, &column, &error));
  g_assert_error (error, PLAIT_ERROR, PLAIT_ERROR_SYNTAX);
  g_assert_cmpuint (column, ==, 7);
}

/* Each level would double the work, or the size of the type. */
static void
test_doubling_is_bounded (void)
{
  g_autofree char *text = nest ("map([", "], {'a': it, 'b': it})", 100);
  g_autoptr (PlaitExpression) expression = plait_expression_compile (text, &plain_scope, NULL,
                                                                     NULL);
  g_autoptr (PlaitTypeIndex) types = plait_type_index_new (PLAIT_UNKNOWN_TYPES);
  g_autoptr (GString) shape = g_string_new (NULL);

  plait_expression_append_shape (expression, types, shape);
  g_assert_cmpuint (shape->len, <, 1 << 20);
}

static void
test_kinds_of_results (void)
{
  static const struct
  {
    const char *text;
    PlaitColumnKind kind;
  } results[] = {
    { "today()", PLAIT_COLUMN_DATE },
    { "add_days(x, 1)", PLAIT_COLUMN_DATE },
    { "add_months(x, 1)", PLAIT_COLUMN_DATE },
    { "start_of(x, 'week')", PLAIT_COLUMN_DATE },
    { "to_zone(x, 'UTC')", PLAIT_COLUMN_DATE },
    { "from_epoch(x)", PLAIT_COLUMN_DATE },
    { "max(map(x, date(it)))", PLAIT_COLUMN_DATE },
    { "case(x, date(x), y, today(), null)", PLAIT_COLUMN_DATE },
    { "try(date(x))", PLAIT_COLUMN_DATE },
    { "nullif(date(x), y)", PLAIT_COLUMN_DATE },
    { "least(date(x), today())", PLAIT_COLUMN_DATE },
    { "{'a': today(), 'b': x}.a", PLAIT_COLUMN_DATE },
    { "try(date(x), x)", PLAIT_COLUMN_UNKNOWN },
    { "format_date(today(), '%F')", PLAIT_COLUMN_UNKNOWN },
    { "format_number(1, 2)", PLAIT_COLUMN_UNKNOWN },
    { "year(x)", PLAIT_COLUMN_NUMBER },
    { "sum(x)", PLAIT_COLUMN_NUMBER },
    { "floor(x)", PLAIT_COLUMN_NUMBER },
  };
  g_autoptr (PlaitTypeIndex) types = plait_type_index_new (PLAIT_UNKNOWN_TYPES);

  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    {
      g_autoptr (PlaitExpression) expression = plait_expression_compile (results[i].text,
                                                                         &plain_scope, NULL, NULL);
      g_autoptr (GString) shape = g_string_new (NULL);

      plait_expression_append_shape (expression, types, shape);
      if (plait_column_type_parse (plait_span_of_string (shape)).kind != results[i].kind)
        g_test_fail_printf ("%s has the type %s", results[i].text, shape->str);
    }
}

static void
test_spell_field (void)
{
  static const char *const spellings[][2] = {
    { "items.0.sku", "items.0.sku" },
    { "Order ID", "`Order ID`" },
    { "0", "`0`" },
    { "NULL", "`NULL`" },
    { "`No.`.in", "`No.`.in" },
    { "`a``b`", "`a``b`" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autofree char *spelling = plait_expression_spell_field (spellings[i][0]);

      g_assert_cmpstr (spelling, ==, spellings[i][1]);
    }
}

static void
test_highlight (void)
{
  static const char text[] = "not abs(é.x) >= 1.5 or between not between [].*.0 & 'open";
  g_autoptr (GArray) ranges = plait_expression_highlight (text);
  g_autoptr (GString) marks = g_string_new (NULL);

  for (guint i = 0; i < ranges->len; i++)
    {
      PlaitSyntaxRange range = g_array_index (ranges, PlaitSyntaxRange, i);

      g_string_append_printf (marks, "%c[%.*s]", "KCFTNO"[range.kind],
                              (int) (range.end - range.start), text + range.start);
    }

  g_assert_cmpstr (
      marks->str, ==,
      "K[not]C[abs]O[(]F[é.x]O[)]O[>=]N[1.5]K[or]F[between]K[not]K[between]O[[]O[]]F[.*.0]T['open]");
}

static void
append_random_value (GString *out, GRand *rand, guint depth)
{
  static const char *const leaves[] = {
    "t",      "n",     "list",  "odd",  "gone", "''",    "'é(ß'", "'%Y-%m'", "'2026-04-03 1:02'",
    "0",      "2",     "1.50",  "true", "','",  "'\\C'", "it",    "[t, n]",  "{'a': list}.a.*",
    "'week'", "'UTC'", "'\\1'",
  };
  static const char *const operators[] = { " + ", " / ", " % ", " < ", " = ", " and " };
  const PlaitFunctionInfo *function =
      plait_expression_get_function (g_rand_int_range (rand, 0, 90));

  if (depth == 0 || g_rand_boolean (rand))
    {
      g_string_append (out, leaves[g_rand_int_range (rand, 0, G_N_ELEMENTS (leaves))]);
      return;
    }

  g_string_append_printf (out, "%s(", function != NULL ? function->name : "");
  append_random_value (out, rand, depth - 1);
  for (int more = g_rand_int_range (rand, 0, 3); more > 0; more--)
    {
      g_string_append (out, function != NULL
                                ? ", "
                                : operators[g_rand_int_range (rand, 0, G_N_ELEMENTS (operators))]);
      append_random_value (out, rand, depth - 1);
    }
  g_string_append_c (out, ')');
}

/* The rest of the engine trusts a value to be JSON, whatever a function was given. */
static void
test_gives_json_or_an_error (void)
{
  PlaitSpan record =
      PLAIT_SPAN ("{\"t\":\"a\\\"\\u0000é\",\"n\":-3,\"list\":[1,null,{}],\"odd\":\"\\ud800\"}");
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  guint n_values = 0;

  for (guint i = 0; i < 30000; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GError) error = NULL;

      append_random_value (text, rand, 3);
      plait_evaluator_set_record (evaluator, record);

      g_autoptr (PlaitExpression) expression = plait_expression_compile (text->str, &plain_scope,
                                                                         NULL, &error);
      PlaitSpan value = expression != NULL
                            ? plait_expression_evaluate (expression, evaluator, &error)
                            : PLAIT_ABSENT;
      g_autofree char *json = error == NULL ? plait_scan_document (value, NULL) : NULL;

      if (plait_span_is_absent (value) != (error != NULL) ||
          !plait_span_equal (value, plait_span_of_text (json)))
        g_error ("%s gave %.*s", text->str, (int) value.len, value.data);
      n_values += error == NULL;
    }

  g_assert_cmpuint (n_values, >, 15000);
}

static void
test_every_function_is_documented_and_tried (void)
{
  g_autofree char *manual = NULL;
  g_autofree char *cases = NULL;

  g_assert_true (
      g_file_get_contents (PLAIT_SOURCE_ROOT "/docs/expressions.md", &manual, NULL, NULL));
  g_assert_true (
      g_file_get_contents (PLAIT_SOURCE_ROOT "/tests/cases/functions.case", &cases, NULL, NULL));

  for (guint i = 0; plait_expression_get_function (i) != NULL; i++)
    {
      const PlaitFunctionInfo *function = plait_expression_get_function (i);
      g_autofree char *row = g_strdup_printf ("\n| `%s` |", function->signature);
      g_autofree char *title = g_strdup_printf ("^=== %s\\b", function->name);

      if (strstr (manual, row) == NULL)
        g_test_fail_printf ("The manual lacks %s", function->signature);
      if (!g_regex_match_simple (title, cases, G_REGEX_MULTILINE, 0))
        g_test_fail_printf ("%s has no case", function->name);
    }
}

static const char *const comparable_values[] = {
  "null",
  "''",
  "7",
  "7.0",
  "-7",
  "'7'",
  "'07'",
  "'7.0'",
  "'-7'",
  "70e-1",
  "true",
  "'true'",
  "'x'",
  "0",
  "-0",
  "x",
  "'2026-01-01T10:00Z'",
  "'2026-01-01T12:00:00+02:00'",
  "'2026-01-01T10:00:00'",
  "3 + 4",
};

static const char *
pick_comparable (GRand *rand)
{
  return comparable_values[g_rand_int_range (rand, 0, G_N_ELEMENTS (comparable_values))];
}

static char *
evaluate (const char *text, PlaitEvaluator *evaluator)
{
  g_autoptr (PlaitExpression) expression = plait_expression_compile (text, &plain_scope, NULL,
                                                                     NULL);

  return plait_span_dup (plait_expression_evaluate (expression, evaluator, NULL));
}

static void
test_in_is_a_chain_of_equals (void)
{
  static const char *const records[] = { "{}", "{\"x\":[7]}", "{\"x\":\"\\u0037\"}" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();

  for (guint i = 0; i < 20000; i++)
    {
      const char *subject = pick_comparable (rand);
      const char *items[] = { pick_comparable (rand), pick_comparable (rand) };
      g_autofree char *list = g_strdup_printf ("%s in (%s, %s)", subject, items[0], items[1]);
      g_autofree char *chain = g_strdup_printf ("%s = %s or %s = %s", subject, items[0], subject,
                                                items[1]);

      plait_evaluator_set_record (evaluator,
                                  plait_span_of_text (records[i % G_N_ELEMENTS (records)]));

      g_autofree char *by_list = evaluate (list, evaluator);
      g_autofree char *by_chain = evaluate (chain, evaluator);

      g_assert_nonnull (by_list);
      if (g_strcmp0 (by_list, by_chain) != 0)
        g_error ("%s gave %s, and not %s", list, by_list, by_chain);
    }
}

static void
test_index_finds_all_that_may_hold (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  g_autoptr (GPtrArray) conditions =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plait_expression_free);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (guint));
  static const char *const forms[] = { "x = %s", "x in (%s, 9)", "x = %s and 1 / 0 = 1",
                                       "x + 0 = %s", "x != %s" };
  static const char *const values[] = { "null",    "\"\"", "7",
                                        "\"7.0\"", "-7",   "true",
                                        "\"x\"",   "[7]",  "\"2026-01-01T11:00+01\"" };

  for (guint i = 0; i < 500; i++)
    {
      g_autofree char *text = g_strdup_printf (forms[i % G_N_ELEMENTS (forms)],
                                               pick_comparable (rand));

      g_ptr_array_add (conditions, plait_expression_compile (text, &plain_scope, NULL, NULL));
    }

  PlaitConditionIndex *index = plait_condition_index_new (conditions);

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autofree char *record = g_strdup_printf ("{\"x\":%s}", values[i]);
      guint next = 0;

      plait_evaluator_set_record (evaluator, plait_span_of_text (record));
      plait_condition_index_find (index, evaluator, places);
      g_assert_cmpuint (places->len, <, conditions->len);
      for (guint place = 0; place < conditions->len; place++)
        {
          g_autoptr (GError) error = NULL;

          if (next < places->len && g_array_index (places, guint, next) == place)
            next++;
          else
            g_assert_false (plait_expression_holds (conditions->pdata[place], evaluator, &error));
          g_assert_no_error (error);
        }
      g_assert_cmpuint (next, ==, places->len);
    }

  plait_condition_index_free (index);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/expression/depth", test_depth);
  g_test_add_func ("/expression/long-is-not-deep", test_long_is_not_deep);
  g_test_add_func ("/expression/both-inputs", test_both_inputs);
  g_test_add_func ("/expression/spell-field", test_spell_field);
  g_test_add_func ("/expression/doubling-is-bounded", test_doubling_is_bounded);
  g_test_add_func ("/expression/kinds-of-results", test_kinds_of_results);
  g_test_add_func ("/expression/in-is-a-chain-of-equals", test_in_is_a_chain_of_equals);
  g_test_add_func ("/expression/index-finds-all-that-may-hold", test_index_finds_all_that_may_hold);
  g_test_add_func ("/expression/highlight", test_highlight);
  g_test_add_func ("/expression/gives-json-or-an-error", test_gives_json_or_an_error);
  g_test_add_func ("/expression/documented-and-tried", test_every_function_is_documented_and_tried);
  return g_test_run ();
}
