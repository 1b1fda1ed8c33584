/* Walks the terms. Null spreads as in SQL, except that it differs from any value that is there. */
#include <glib/gi18n.h>

#include "engine/expr/function.h"

static PlaitSpan
evaluate_field (const PlaitEvaluator *evaluator, const PlaitTermField *field)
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

/* The place of the first constant in the list that equals @wanted, or one past the list's end. */
static guint
find_constant (PlaitEvaluator *evaluator, const PlaitTerm *term, PlaitSpan wanted)
{
  GArray *found = g_array_set_size (evaluator->found, 0);
  guint first = term->operands->len;

  plait_constant_set_find (term->constants, wanted, plait_evaluator_take_buffer (evaluator), found);
  for (guint i = 0; i < found->len; i++)
    first = MIN (first, g_array_index (found, guint, i));
  return first;
}

/* It is "=" with each item in turn, joined by "or". */
static PlaitSpan
evaluate_in (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitSpan wanted = plait_evaluate_operand (evaluator, term, 0);

  if (plait_span_is_absent (wanted))
    return wanted;

  gboolean is_null = plait_value_is_null (wanted);
  guint first = find_constant (evaluator, term, is_null ? PLAIT_EMPTY_TEXT : wanted);
  PlaitSpan result = plait_value_of_boolean (FALSE);

  for (guint i = 0; i < term->variables->len && g_array_index (term->variables, guint, i) < first;
       i++)
    {
      PlaitSpan item = plait_evaluate_operand (evaluator, term,
                                               g_array_index (term->variables, guint, i));
      PlaitSpan answer = plait_span_is_absent (item)
                             ? item
                             : plait_evaluator_compare (evaluator, PLAIT_TOKEN_EQUAL, wanted, item);

      if (plait_value_is_null (answer))
        result = answer;
      else if (plait_span_is_absent (answer) || plait_value_is_true (answer))
        return answer;
    }

  if (first == term->operands->len)
    return result;
  return is_null ? PLAIT_NULL : plait_value_of_boolean (TRUE);
}

static PlaitSpan
evaluate_comparison (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitSpan left = plait_evaluate_operand (evaluator, term, 0);
  PlaitSpan right = plait_span_is_absent (left) ? left
                                                : plait_evaluate_operand (evaluator, term, 1);

  if (plait_span_is_absent (right))
    return right;
  return plait_evaluator_compare (evaluator, plait_term_get_operand (term, 1)->joined_by, left,
                                  right);
}

static PlaitSpan
calculate (PlaitEvaluator *evaluator, PlaitTokenKind operation, PlaitSpan left, PlaitSpan right)
{
  PlaitDecimal *a = &evaluator->decimals[0];
  PlaitDecimal *b = &evaluator->decimals[1];

  if (plait_json_is_blank (left) || plait_json_is_blank (right))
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
        left);
  else if (operation == PLAIT_TOKEN_DIVIDE)
    plait_decimal_divide (a, b);
  else
    plait_decimal_remainder (a, b);

  return plait_evaluator_make_decimal (evaluator, a);
}

static PlaitSpan
evaluate_arithmetic (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitSpan result = plait_evaluate_operand (evaluator, term, 0);

  for (guint i = 1; i < term->operands->len && !plait_span_is_absent (result); i++)
    {
      const PlaitTerm *operand = plait_term_get_operand (term, i);
      PlaitSpan value = plait_evaluate (evaluator, operand);

      if (plait_span_is_absent (value))
        return value;
      result = calculate (evaluator, operand->joined_by, result, value);
    }

  return result;
}

static PlaitSpan
evaluate_negation (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitSpan value = plait_evaluate_operand (evaluator, term, 0);

  if (plait_span_is_absent (value))
    return value;
  return calculate (evaluator, PLAIT_TOKEN_MINUS, PLAIT_SPAN ("0"), value);
}

PlaitSpan
plait_evaluate (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  if (term->operands->len > 0 && !plait_evaluator_may_go_on (evaluator))
    return PLAIT_ABSENT;

  switch (term->kind)
    {
    case PLAIT_TERM_LITERAL:
      return term->literal;
    case PLAIT_TERM_FIELD:
      return evaluate_field (evaluator, term->field);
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
