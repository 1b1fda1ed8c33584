/* Rows, and writing them as an expression. */
#include "engine/expr/condition-forms.h"
#include "engine/expr/vocabulary.h"
#include "engine/record/path.h"

const PlaitComparisonForm plait_comparison_forms[PLAIT_N_COMPARISONS] = {
  [PLAIT_COMPARISON_IS] = { PLAIT_TESTS_EQUALITY, PLAIT_TAKES_ONE, FALSE, "=", NULL },
  [PLAIT_COMPARISON_IS_NOT] = { PLAIT_TESTS_EQUALITY, PLAIT_TAKES_ONE, TRUE, "!=", NULL },
  [PLAIT_COMPARISON_ONE_OF] = { PLAIT_TESTS_EQUALITY, PLAIT_TAKES_LIST, FALSE, "in", NULL },
  [PLAIT_COMPARISON_NONE_OF] = { PLAIT_TESTS_EQUALITY, PLAIT_TAKES_LIST, TRUE, "not in", NULL },
  [PLAIT_COMPARISON_LESS] = { PLAIT_TESTS_ORDER, PLAIT_TAKES_ONE, FALSE, "<", NULL },
  [PLAIT_COMPARISON_AT_MOST] = { PLAIT_TESTS_ORDER, PLAIT_TAKES_ONE, FALSE, "<=", NULL },
  [PLAIT_COMPARISON_GREATER] = { PLAIT_TESTS_ORDER, PLAIT_TAKES_ONE, FALSE, ">", NULL },
  [PLAIT_COMPARISON_AT_LEAST] = { PLAIT_TESTS_ORDER, PLAIT_TAKES_ONE, FALSE, ">=", NULL },
  [PLAIT_COMPARISON_BETWEEN] = { PLAIT_TESTS_ORDER, PLAIT_TAKES_TWO, FALSE, "between", NULL },
  [PLAIT_COMPARISON_CONTAINS] = { PLAIT_TESTS_PART, PLAIT_TAKES_ONE, FALSE, NULL, "contains" },
  [PLAIT_COMPARISON_NOT_CONTAINS] = { PLAIT_TESTS_PART, PLAIT_TAKES_ONE, TRUE, NULL, "contains" },
  [PLAIT_COMPARISON_STARTS_WITH] = { PLAIT_TESTS_PART, PLAIT_TAKES_ONE, FALSE, NULL,
                                     "starts_with" },
  [PLAIT_COMPARISON_NOT_STARTS_WITH] = { PLAIT_TESTS_PART, PLAIT_TAKES_ONE, TRUE, NULL,
                                         "starts_with" },
  [PLAIT_COMPARISON_ENDS_WITH] = { PLAIT_TESTS_PART, PLAIT_TAKES_ONE, FALSE, NULL, "ends_with" },
  [PLAIT_COMPARISON_NOT_ENDS_WITH] = { PLAIT_TESTS_PART, PLAIT_TAKES_ONE, TRUE, NULL, "ends_with" },
  [PLAIT_COMPARISON_BLANK] = { PLAIT_TESTS_KIND, PLAIT_TAKES_NOTHING, FALSE, NULL, "is_blank" },
  [PLAIT_COMPARISON_NOT_BLANK] = { PLAIT_TESTS_KIND, PLAIT_TAKES_NOTHING, TRUE, NULL, "is_blank" },
  [PLAIT_COMPARISON_IS_NUMBER] = { PLAIT_TESTS_KIND, PLAIT_TAKES_NOTHING, FALSE, NULL,
                                   "is_number" },
  [PLAIT_COMPARISON_NOT_NUMBER] = { PLAIT_TESTS_KIND, PLAIT_TAKES_NOTHING, TRUE, NULL,
                                    "is_number" },
  [PLAIT_COMPARISON_IS_DATE] = { PLAIT_TESTS_KIND, PLAIT_TAKES_NOTHING, FALSE, NULL, "is_date" },
  [PLAIT_COMPARISON_NOT_DATE] = { PLAIT_TESTS_KIND, PLAIT_TAKES_NOTHING, TRUE, NULL, "is_date" },
  [PLAIT_COMPARISON_NULL] = { PLAIT_TESTS_KIND, PLAIT_TAKES_NOTHING, FALSE, "is null", NULL },
  [PLAIT_COMPARISON_NOT_NULL] = { PLAIT_TESTS_KIND, PLAIT_TAKES_NOTHING, TRUE, "is not null",
                                  NULL },
};

PlaitComparisonTests
plait_comparison_tests (PlaitComparison comparison)
{
  return plait_comparison_forms[comparison].tests;
}

PlaitComparisonTakes
plait_comparison_takes (PlaitComparison comparison)
{
  return plait_comparison_forms[comparison].takes;
}

static void
row_free (gpointer data)
{
  PlaitConditionRow *row = data;

  g_free (row->field);
  g_free (row->values);
  g_free (row->other_field);
  g_free (row);
}

PlaitConditionRows *
plait_condition_rows_new (void)
{
  PlaitConditionRows *rows = g_new0 (PlaitConditionRows, 1);

  rows->rows = g_ptr_array_new_with_free_func (row_free);
  return rows;
}

void
plait_condition_rows_free (PlaitConditionRows *rows)
{
  g_ptr_array_unref (rows->rows);
  g_free (rows);
}

PlaitConditionRow *
plait_condition_rows_add (PlaitConditionRows *rows,
                          const char *field,
                          PlaitComparison comparison,
                          const char *values)
{
  g_return_val_if_fail (comparison < PLAIT_N_COMPARISONS, NULL);

  PlaitConditionRow *row = g_new (PlaitConditionRow, 1);

  *row = (PlaitConditionRow){ g_strdup (field), comparison, g_strdup (values), NULL };
  g_ptr_array_add (rows->rows, row);
  return row;
}

static gsize
count_filled (const PlaitConditionRow *row)
{
  gsize count = 0;

  for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (row->values));
       plait_json_iter_next (&iter);)
    count += !plait_json_is_blank (iter.value);
  return count;
}

/* Whether it asks for equal values, so that blank may be one of them. */
static gboolean
tests_equality (const PlaitConditionRow *row)
{
  return plait_comparison_tests (row->comparison) == PLAIT_TESTS_EQUALITY;
}

gboolean
plait_condition_row_is_complete (const PlaitConditionRow *row)
{
  gsize n_values = plait_json_count (plait_span_of_text (row->values));

  if (row->field == NULL || row->field[0] == '\0')
    return FALSE;

  switch (plait_comparison_takes (row->comparison))
    {
    case PLAIT_TAKES_ONE:
      return row->other_field != NULL ||
             (n_values == 1 && (tests_equality (row) || count_filled (row) == 1));
    case PLAIT_TAKES_TWO:
      return n_values == 2 && count_filled (row) == 2;
    case PLAIT_TAKES_LIST:
      return row->values != NULL;
    default:
      return TRUE;
    }
}

/* @text has no NUL. */
static void
append_quoted (GString *out, PlaitSpan text)
{
  g_autofree char *plain = plait_span_dup (text);
  g_autofree char *literal = plait_expression_spell_text (plain);

  g_string_append (out, literal);
}

static void
append_value (GString *out, PlaitSpan value)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitKind kind = plait_json_kind (value);
  PlaitSpan text = plait_json_text (value, scratch);

  if (kind == PLAIT_KIND_ARRAY || kind == PLAIT_KIND_OBJECT || plait_span_holds_nul (text))
    {
      append_quoted (g_string_append (out, "parse_json("), value);
      g_string_append_c (out, ')');
    }
  else if (kind == PLAIT_KIND_TEXT)
    append_quoted (out, text);
  else
    plait_append (out, value);
}

/* Appends the other field, or the values that are not blank. */
static void
append_operands (GString *out, const PlaitConditionRow *row)
{
  PlaitComparisonTakes takes = plait_comparison_takes (row->comparison);
  gsize start = out->len;

  if (takes == PLAIT_TAKES_ONE && row->other_field != NULL)
    {
      g_autofree char *other = plait_expression_spell_field (row->other_field);

      g_string_append (out, other);
      return;
    }

  for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (row->values));
       plait_json_iter_next (&iter);)
    if (!plait_json_is_blank (iter.value))
      {
        if (out->len > start)
          g_string_append (out, takes == PLAIT_TAKES_TWO ? " and " : ", ");
        append_value (out, iter.value);
      }
}

static void
append_test (GString *out, const PlaitConditionRow *row, const char *field)
{
  const PlaitComparisonForm *form = &plait_comparison_forms[row->comparison];
  gboolean is_call = form->function != NULL;

  if (is_call)
    g_string_append_printf (out, "%s%s(%s", form->denies ? "not " : "", form->function, field);
  else
    g_string_append_printf (out, "%s %s", field, form->infix);

  if (form->takes != PLAIT_TAKES_NOTHING)
    {
      g_string_append (out, is_call ? ", " : form->takes == PLAIT_TAKES_LIST ? " (" : " ");
      append_operands (out, row);
    }
  if (is_call || form->takes == PLAIT_TAKES_LIST)
    g_string_append_c (out, ')');
}

/* Null equals nothing, not even in a list that has it, so blank gets a test of its own. */
static void
append_row (GString *out, const PlaitConditionRow *row, gboolean stands_alone)
{
  const PlaitComparisonForm *form = &plait_comparison_forms[row->comparison];
  g_autofree char *field = plait_expression_spell_field (row->field);
  gboolean has_values = tests_equality (row) &&
                        (form->takes == PLAIT_TAKES_LIST || row->other_field == NULL);
  gsize n_filled = count_filled (row);
  gboolean has_blank = n_filled < plait_json_count (plait_span_of_text (row->values));

  if (!has_values || (n_filled > 0 && !has_blank))
    append_test (out, row, field);
  else if (!has_blank)
    g_string_append (out, form->denies ? "true" : "false");
  else if (n_filled == 0)
    g_string_append_printf (out, "%sis_blank(%s)", form->denies ? "not " : "", field);
  else
    {
      g_string_append_printf (out, "%s%sis_blank(%s) %s ", stands_alone ? "" : "(",
                              form->denies ? "not " : "", field, form->denies ? "and" : "or");
      append_test (out, row, field);
      g_string_append (out, stands_alone ? "" : ")");
    }
}

char *
plait_condition_rows_format (const PlaitConditionRows *rows)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < rows->rows->len; i++)
    if (plait_condition_row_is_complete (rows->rows->pdata[i]))
      {
        if (out->len > 0)
          g_string_append (out, rows->needs_any ? " or " : " and ");
        append_row (out, rows->rows->pdata[i], rows->rows->len == 1);
      }

  return g_string_free (out, FALSE);
}
