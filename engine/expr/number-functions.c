/* The functions on numbers. Like arithmetic, they take numeric text too, and "" as null. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/expr/function.h"
#include "engine/record/spelled-number.h"

static gboolean
check_decimal_mark (PlaitSpan mark, GError **error)
{
  if (plait_json_kind (mark) == PLAIT_KIND_TEXT &&
      (plait_json_text_equal (mark, PLAIT_SPAN (".")) ||
       plait_json_text_equal (mark, PLAIT_SPAN (","))))
    return TRUE;

  return plait_set_error (error, PLAIT_ERROR_SYNTAX, _ ("The decimal mark must be '.' or ','."));
}

static gboolean
prepare_number (PlaitTerm *term, const PlaitExpression *expression, GError **error)
{
  PlaitSpan mark = term->operands->len > 1 ? plait_term_get_operand (term, 1)->literal
                                           : PLAIT_ABSENT;

  return plait_span_is_absent (mark) || check_decimal_mark (mark, error);
}

static PlaitSpan
call_number (const PlaitCall *call)
{
  if (call->count > 1 && !check_decimal_mark (call->values[1], &call->evaluator->error))
    return PLAIT_ABSENT;
  if (plait_json_kind (call->values[0]) == PLAIT_KIND_NUMBER)
    return call->values[0];

  const char *mark = call->count > 1 ? plait_call_get_text (call, 1).data : ".";
  PlaitSpan text = plait_text_trim (plait_call_get_text (call, 0));
  GString *number = plait_evaluator_take_buffer (call->evaluator);

  if (text.len == 0)
    return PLAIT_NULL;
  if (plait_spelled_number_append (text, *mark, number))
    return plait_span_of_string (number);

  return plait_evaluator_refuse (call->evaluator,
                                 *mark == '.' ? _ ("“%s” is not a number with a decimal point.")
                                              : _ ("“%s” is not a number with a decimal comma."),
                                 call->values[0]);
}

static PlaitSpan
call_round (const PlaitCall *call)
{
  PlaitEvaluator *evaluator = call->evaluator;
  PlaitDecimal *decimal = &evaluator->decimals[0];
  int decimals = 0;

  if (call->count > 1 &&
      !plait_evaluator_read_integer (evaluator, plait_call_get_operand (call, 1), &decimals))
    return PLAIT_ABSENT;
  if (ABS (decimals) > PLAIT_MAX_DIGITS)
    return plait_evaluator_refuse (
        evaluator, _ ("round() cannot give %s decimals. The limit for arithmetic is 1,000 digits."),
        call->values[1]);
  if (!plait_evaluator_read_decimal (evaluator, plait_call_get_operand (call, 0), decimal))
    return PLAIT_ABSENT;

  plait_decimal_round (decimal, decimals);
  return plait_evaluator_make_decimal (evaluator, decimal);
}

static PlaitSpan
call_abs (const PlaitCall *call)
{
  PlaitDecimal *decimal = &call->evaluator->decimals[0];

  if (!plait_evaluator_read_decimal (call->evaluator, plait_call_get_operand (call, 0), decimal))
    return PLAIT_ABSENT;

  if (plait_decimal_get_sign (decimal) < 0)
    plait_decimal_negate (decimal);
  return plait_evaluator_make_decimal (call->evaluator, decimal);
}

const PlaitFunction plait_number_functions[] = {
  {
      .info = { "number", "number(x[, decimal_mark])",
                N_ ("The number in a text, which may separate its thousands.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_number,
      .prepare = prepare_number,
  },
  {
      .info = { "round", "round(x[, decimals])",
                N_ ("The number rounded, with halves going away from zero.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_round,
  },
  {
      .info = { "abs", "abs(x)", N_ ("The number without its sign.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_abs,
  },
  { .call = NULL },
};
