/* Walks the terms. Null spreads as in SQL, except that it differs from any value that is there. */
#include <glib/gi18n.h>

#include "engine/expr/function.h"

static PlaitSpan
evaluate_field (PlaitEvaluator *evaluator, const PlaitTermField *field)
{
  PlaitSpan value = plait_tree_read (field->in_b ? evaluator->b : evaluator->record, field->path);

  return plait_span_is_absent (value) ? PLAIT_NULL : value;
}

PlaitSpan
plait_evaluate_condition (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitSpan value = plait_evaluate (evaluator, term);

  if (plait_span_is_absent (value) || plait_json_kind (value) == PLAIT_KIND_BOOLEAN)
    return value;
  if (plait_json_is_blank (value))
    return PLAIT_NULL;

  return plait_evaluator_refuse (
      evaluator, _ ("“%s” is a value, where a condition is needed. Compare it with “=”."), value);
}

static PlaitSpan
evaluate_not (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitSpan value = plait_evaluate_condition (evaluator, plait_term_get_operand (term, 0));

  if (plait_json_kind (value) != PLAIT_KIND_BOOLEAN)
    return value;
  return plait_value_of_boolean (!plait_value_is_true (value));
}

/* It stops at the operand that decides, so an earlier one can guard a later one. */
static PlaitSpan
evaluate_logic (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  gboolean decider = plait_term_get_operand (term, 1)->joined_by == PLAIT_TOKEN_OR;
  PlaitSpan result = plait_value_of_boolean (!decider);

  for (guint i = 0; i < term->operands->len; i++)
    {
      PlaitSpan value = plait_evaluate_condition (evaluator, plait_term_get_operand (term, i));

      if (plait_value_is_null (value))
        result = value;
      else if (plait_span_is_absent (value) || plait_value_is_true (value) == decider)
        return value;
    }

  return result;
}

static PlaitSpan
evaluate_is_null (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitSpan value = plait_evaluate_operand (evaluator, term, 0);

  return plait_span_is_absent (value) ? value
                                      : plait_value_of_boolean (plait_value_is_null (value));
}

/* Sets @first to the place of the first constant in the list that equals @wanted, or one past the
 * list's end. Returns FALSE if only comparing them in turn can tell. */
static gboolean
find_constant (PlaitEvaluator *evaluator, const PlaitTerm *term, PlaitOperand wanted, guint *first)
{
  GArray *found = g_array_set_size (evaluator->found, 0);

  *first = term->operands->len;
  if (!plait_constant_set_find (
          term->constants, plait_value_is_null (wanted.value) ? PLAIT_EMPTY_TEXT : wanted.value,
          &wanted.field->type, plait_evaluator_take_buffer (evaluator), found))
    return FALSE;

  for (guint i = 0; i < found->len; i++)
    *first = MIN (*first, g_array_index (found, guint, i));
  return TRUE;
}

/* It is "=" with each item in turn, joined by "or". */
static PlaitSpan
evaluate_in (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitOperand wanted = plait_evaluate_with_field (evaluator, term, 0);

  if (plait_span_is_absent (wanted.value))
    return wanted.value;

  guint first;
  gboolean is_indexed = find_constant (evaluator, term, wanted, &first);
  PlaitSpan result = plait_value_of_boolean (FALSE);

  for (guint i = 0; i < (is_indexed ? term->variables->len : term->operands->len - 1); i++)
    {
      guint place = is_indexed ? g_array_index (term->variables, guint, i) : i + 1;

      if (place > first)
        break;

      PlaitOperand item = plait_evaluate_with_field (evaluator, term, place);
      PlaitSpan answer = plait_span_is_absent (item.value)
                             ? item.value
                             : plait_evaluator_compare (evaluator, PLAIT_TOKEN_EQUAL, wanted, item);

      if (plait_value_is_null (answer))
        result = answer;
      else if (plait_span_is_absent (answer) || plait_value_is_true (answer))
        return answer;
    }

  if (first == term->operands->len)
    return result;
  return plait_value_is_null (wanted.value) ? PLAIT_NULL : plait_value_of_boolean (TRUE);
}

static PlaitSpan
evaluate_comparison (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitOperand left = plait_evaluate_with_field (evaluator, term, 0);
  PlaitOperand right = plait_span_is_absent (left.value)
                           ? left
                           : plait_evaluate_with_field (evaluator, term, 1);

  if (plait_span_is_absent (right.value))
    return right.value;
  return plait_evaluator_compare (evaluator, plait_term_get_operand (term, 1)->joined_by, left,
                                  right);
}

/* It is ">=" and "<=", joined by "and". */
static PlaitSpan
evaluate_between (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitOperand subject = plait_evaluate_with_field (evaluator, term, 0);
  PlaitSpan result = plait_value_of_boolean (TRUE);

  if (plait_span_is_absent (subject.value))
    return subject.value;

  for (guint i = 1; i < term->operands->len; i++)
    {
      PlaitOperand bound = plait_evaluate_with_field (evaluator, term, i);

      if (plait_span_is_absent (bound.value))
        return bound.value;

      PlaitSpan answer = plait_evaluator_compare (
          evaluator, plait_term_get_operand (term, i)->joined_by, subject, bound);

      if (plait_value_is_null (answer))
        result = answer;
      else if (!plait_value_is_true (answer))
        return answer;
    }

  return result;
}

static PlaitSpan
calculate (PlaitEvaluator *evaluator,
           PlaitTokenKind operation,
           PlaitOperand left,
           PlaitOperand right)
{
  PlaitDecimal *a = &evaluator->decimals[0];
  PlaitDecimal *b = &evaluator->decimals[1];

  if (plait_json_is_blank (left.value) || plait_json_is_blank (right.value))
    return PLAIT_NULL;
  if (!plait_evaluator_read_decimal (evaluator, left, a) ||
      !plait_evaluator_read_decimal (evaluator, right, b))
    return PLAIT_ABSENT;

  if (operation == PLAIT_TOKEN_PLUS)
    plait_decimal_add (a, b);
  else if (operation == PLAIT_TOKEN_MINUS)
    plait_decimal_subtract (a, b);
  else if (operation == PLAIT_TOKEN_TIMES)
    plait_decimal_multiply (a, b);
  else if (plait_decimal_get_sign (b) == 0)
    return plait_evaluator_refuse (
        evaluator, _ ("Dividing %s is a division by zero. Test the divisor with if() first."),
        left.value);
  else if (operation == PLAIT_TOKEN_DIVIDE)
    plait_decimal_divide (a, b);
  else
    plait_decimal_remainder (a, b);

  return plait_evaluator_make_decimal (evaluator, a);
}

static PlaitSpan
evaluate_arithmetic (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitOperand result = plait_evaluate_with_field (evaluator, term, 0);

  for (guint i = 1; i < term->operands->len && !plait_span_is_absent (result.value); i++)
    {
      PlaitOperand next = plait_evaluate_with_field (evaluator, term, i);

      if (plait_span_is_absent (next.value))
        return next.value;
      result.value = calculate (evaluator, plait_term_get_operand (term, i)->joined_by, result,
                                next);
    }

  return result.value;
}

static PlaitSpan
evaluate_negation (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitOperand operand = plait_evaluate_with_field (evaluator, term, 0);

  if (plait_span_is_absent (operand.value))
    return operand.value;
  return calculate (evaluator, PLAIT_TOKEN_MINUS,
                    (PlaitOperand){ PLAIT_SPAN ("0"), &plait_no_field }, operand);
}

static PlaitSpan
evaluate_compound (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  switch (term->kind)
    {
    case PLAIT_TERM_IT:
      return evaluator->it;
    case PLAIT_TERM_STEPS:
      return plait_evaluate_steps (evaluator, term);
    case PLAIT_TERM_ARRAY:
      return plait_evaluate_array (evaluator, term);
    case PLAIT_TERM_OBJECT:
      return plait_evaluate_object (evaluator, term);
    case PLAIT_TERM_BETWEEN:
      return evaluate_between (evaluator, term);
    case PLAIT_TERM_CALL:
      return plait_function_call (evaluator, term);
    case PLAIT_TERM_NOT:
      return evaluate_not (evaluator, term);
    case PLAIT_TERM_NEGATE:
      return evaluate_negation (evaluator, term);
    case PLAIT_TERM_IS_NULL:
      return evaluate_is_null (evaluator, term);
    case PLAIT_TERM_IN:
      return evaluate_in (evaluator, term);
    case PLAIT_TERM_COMPARE:
      return evaluate_comparison (evaluator, term);
    case PLAIT_TERM_LOGIC:
      return evaluate_logic (evaluator, term);
    case PLAIT_TERM_ARITHMETIC:
      return evaluate_arithmetic (evaluator, term);
    default:
      g_assert_not_reached ();
    }
}

/* Without this, filter(xs, it = max(xs)) would go through the array once for each of its items. */
static PlaitSpan
evaluate_once (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  GArray *memos = evaluator->memos;

  if (term->memo >= memos->len)
    g_array_set_size (memos, term->memo + 1);
  if (g_array_index (memos, PlaitMemo, term->memo).evaluation == evaluator->evaluation)
    return plait_span_of_string (g_array_index (memos, PlaitMemo, term->memo).value);

  PlaitSpan value = evaluate_compound (evaluator, term);
  PlaitMemo *memo = &g_array_index (memos, PlaitMemo, term->memo);

  if (plait_span_is_absent (value))
    return value;

  memo->value = memo->value != NULL ? g_string_truncate (memo->value, 0) : g_string_new (NULL);
  memo->evaluation = evaluator->evaluation;
  plait_append (memo->value, value);
  return value;
}

PlaitSpan
plait_evaluate (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  if (term->kind == PLAIT_TERM_FIELD)
    return evaluate_field (evaluator, term->field);
  if (term->kind == PLAIT_TERM_LITERAL)
    return term->literal;
  if (!plait_evaluator_may_go_on (evaluator))
    return PLAIT_ABSENT;

  return term->memo > 0 ? evaluate_once (evaluator, term) : evaluate_compound (evaluator, term);
}
