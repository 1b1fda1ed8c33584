/* Reads rows off an expression's terms. Each function gives FALSE for a term that no row says
 * exactly, and may by then have filled in a part of the row. */
#include "engine/expr/condition-forms.h"
#include "engine/expr/function.h"
#include "engine/record/build.h"
#include "engine/record/scan.h"

/* The path of a term that is a field, spelled as a setting would have it; or NULL. */
static char *
dup_path (const PlaitTerm *term)
{
  return term->kind == PLAIT_TERM_FIELD ? plait_path_dup_quoted (term->field->path) : NULL;
}

static gboolean
calls (const PlaitTerm *term, const char *function)
{
  return term->kind == PLAIT_TERM_CALL && g_strcmp0 (term->function->info.name, function) == 0;
}

/* The JSON of a term that is one value whatever the record, or NULL. */
static char *
dup_value (const PlaitTerm *term)
{
  PlaitSpan inner = plait_term_get_literal (term, 0);

  if (term->kind == PLAIT_TERM_NEGATE && plait_json_kind (inner) == PLAIT_KIND_NUMBER)
    return g_strconcat ("-", inner.data, NULL);

  if (calls (term, "parse_json") && plait_json_kind (inner) == PLAIT_KIND_TEXT)
    {
      g_autofree char *json = plait_json_dup_text (inner);

      return plait_scan_document (plait_span_of_text (json), NULL);
    }

  return plait_span_dup (term->literal);
}

/* Takes the operands after the first. A blank one would not find the cells that a row's does. */
static gboolean
read_operands (const PlaitTerm *term, PlaitConditionRow *row)
{
  PlaitComparisonTakes takes = plait_comparison_takes (row->comparison);
  g_autoptr (GString) values = g_string_new ("[");

  if (takes == PLAIT_TAKES_NOTHING)
    return term->operands->len == 1;
  if (takes == PLAIT_TAKES_ONE)
    row->other_field = dup_path (plait_term_get_operand (term, 1));
  if (row->other_field != NULL)
    return TRUE;

  for (guint i = 1; i < term->operands->len; i++)
    {
      g_autofree char *value = dup_value (plait_term_get_operand (term, i));

      if (plait_json_is_blank (plait_span_of_text (value)))
        return FALSE;
      plait_build_element (values, plait_span_of_text (value));
    }

  row->values = g_strconcat (values->str, "]", NULL);
  return TRUE;
}

/* PLAIT_N_COMPARISONS for none. */
static PlaitComparison
find_comparison (const PlaitTerm *term, gboolean is_denied)
{
  if (term->kind == PLAIT_TERM_IN)
    return is_denied ? PLAIT_COMPARISON_NONE_OF : PLAIT_COMPARISON_ONE_OF;
  if (term->kind == PLAIT_TERM_IS_NULL)
    return is_denied ? PLAIT_COMPARISON_NOT_NULL : PLAIT_COMPARISON_NULL;
  if (term->kind == PLAIT_TERM_BETWEEN && !is_denied)
    return PLAIT_COMPARISON_BETWEEN;

  for (PlaitComparison i = 0; i < PLAIT_N_COMPARISONS; i++)
    {
      const PlaitComparisonForm *form = &plait_comparison_forms[i];

      if (calls (term, form->function) && form->denies == is_denied)
        return i;
      if (term->kind == PLAIT_TERM_COMPARE && !is_denied && form->infix != NULL &&
          plait_token_read (form->infix).kind == plait_term_get_operand (term, 1)->joined_by)
        return i;
    }

  return PLAIT_N_COMPARISONS;
}

static gboolean
read_test (const PlaitTerm *term, PlaitConditionRow *row)
{
  gboolean is_denied = term->kind == PLAIT_TERM_NOT;

  if (is_denied)
    term = plait_term_get_operand (term, 0);

  row->comparison = find_comparison (term, is_denied);
  if (row->comparison == PLAIT_N_COMPARISONS)
    return FALSE;

  row->field = dup_path (plait_term_get_operand (term, 0));
  if (row->field != NULL && row->comparison == PLAIT_COMPARISON_IS_NOT &&
      plait_span_equal (plait_term_get_literal (term, 1), PLAIT_EMPTY_TEXT))
    {
      /* Neither x != '' nor this holds for null. */
      row->comparison = PLAIT_COMPARISON_NOT_BLANK;
      return TRUE;
    }

  return row->field != NULL && read_operands (term, row);
}

static gboolean
add_test (const PlaitTerm *term, PlaitConditionRows *rows)
{
  return read_test (term, plait_condition_rows_add (rows, NULL, PLAIT_COMPARISON_IS, NULL));
}

static gboolean
is_any (const PlaitTerm *logic)
{
  return plait_term_get_operand (logic, 1)->joined_by == PLAIT_TOKEN_OR;
}

/* Reads "is_blank(x) or x in (...)" and its opposite as one row. It adds nothing if it fails. */
static gboolean
add_list_with_blank (const PlaitTerm *logic, PlaitConditionRows *rows)
{
  g_autoptr (PlaitConditionRows) parts = plait_condition_rows_new ();

  if (logic->operands->len != 2 || !add_test (plait_term_get_operand (logic, 0), parts) ||
      !add_test (plait_term_get_operand (logic, 1), parts))
    return FALSE;

  const PlaitConditionRow *blank = parts->rows->pdata[0];
  const PlaitConditionRow *list = parts->rows->pdata[1];

  if (blank->comparison != (is_any (logic) ? PLAIT_COMPARISON_BLANK : PLAIT_COMPARISON_NOT_BLANK) ||
      list->comparison != (is_any (logic) ? PLAIT_COMPARISON_ONE_OF : PLAIT_COMPARISON_NONE_OF) ||
      !g_str_equal (blank->field, list->field))
    return FALSE;

  g_autofree char *values = g_strconcat ("[null,", list->values + 1, NULL);

  plait_condition_rows_add (rows, list->field, list->comparison, values);
  return TRUE;
}

static gboolean
add_rows (const PlaitTerm *term, gboolean is_root, PlaitConditionRows *rows)
{
  if (term->kind != PLAIT_TERM_LOGIC)
    return add_test (term, rows);
  if (add_list_with_blank (term, rows))
    return TRUE;

  if (is_root)
    rows->needs_any = is_any (term);
  for (guint i = 0; i < term->operands->len; i++)
    if (is_any (term) != rows->needs_any ||
        !add_rows (plait_term_get_operand (term, i), FALSE, rows))
      return FALSE;
  return TRUE;
}

PlaitConditionRows *
plait_condition_rows_parse (const char *expression)
{
  g_autoptr (PlaitConditionRows) rows = plait_condition_rows_new ();

  if (expression == NULL || expression[0] == '\0')
    return g_steal_pointer (&rows);

  g_autoptr (PlaitExpression) compiled =
      plait_expression_compile (expression, &(PlaitExpressionScope){ 0 }, NULL, NULL);

  return compiled != NULL && add_rows (compiled->root, TRUE, rows) ? g_steal_pointer (&rows) : NULL;
}
