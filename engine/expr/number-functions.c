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
prepare_number (PlaitTerm *term, PlaitExpression *expression, GError **error)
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

/* Returns the first argument, or NULL. It belongs to the evaluator. */
static PlaitDecimal *
read_first (const PlaitCall *call)
{
  PlaitDecimal *decimal = &call->evaluator->decimals[0];

  return plait_evaluator_read_decimal (call->evaluator, plait_call_get_operand (call, 0), decimal)
             ? decimal
             : NULL;
}

static PlaitSpan
call_round (const PlaitCall *call)
{
  int decimals = 0;

  if (call->count > 1 && !plait_call_get_integer (call, 1, &decimals))
    return PLAIT_ABSENT;
  if (ABS (decimals) > PLAIT_MAX_DIGITS)
    return plait_evaluator_refuse (
        call->evaluator,
        _ ("A number cannot have %s decimals. The limit for arithmetic is 1,000 digits."),
        call->values[1]);

  PlaitDecimal *decimal = read_first (call);

  if (decimal == NULL)
    return PLAIT_ABSENT;

  plait_decimal_round (decimal, decimals);
  return plait_evaluator_make_decimal (call->evaluator, decimal);
}

static PlaitSpan
round_to_whole (const PlaitCall *call, gboolean is_upwards)
{
  PlaitDecimal *decimal = read_first (call);

  if (decimal == NULL)
    return PLAIT_ABSENT;

  if (is_upwards)
    plait_decimal_negate (decimal);
  plait_decimal_floor (decimal);
  if (is_upwards)
    plait_decimal_negate (decimal);
  return plait_evaluator_make_decimal (call->evaluator, decimal);
}

static PlaitSpan
call_floor (const PlaitCall *call)
{
  return round_to_whole (call, FALSE);
}

static PlaitSpan
call_ceil (const PlaitCall *call)
{
  return round_to_whole (call, TRUE);
}

static PlaitSpan
call_abs (const PlaitCall *call)
{
  PlaitDecimal *decimal = read_first (call);

  if (decimal == NULL)
    return PLAIT_ABSENT;

  if (plait_decimal_get_sign (decimal) < 0)
    plait_decimal_negate (decimal);
  return plait_evaluator_make_decimal (call->evaluator, decimal);
}

/* Whether a power is rounded depends on the record, so any may be. */
static gboolean
prepare_power (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  term->divides = TRUE;
  return TRUE;
}

static PlaitSpan
call_power (const PlaitCall *call)
{
  PlaitEvaluator *evaluator = call->evaluator;
  int exponent = 0;
  PlaitDecimal *power = plait_call_get_integer (call, 1, &exponent) ? read_first (call) : NULL;

  if (power == NULL)
    return PLAIT_ABSENT;
  if (exponent < 0 && plait_decimal_get_sign (power) == 0)
    return plait_evaluator_refuse (evaluator, _ ("Zero to the power of %s is a division by zero."),
                                   call->values[1]);
  if (ABS (exponent) == G_MAXINT || !plait_decimal_raise (power, exponent))
    return plait_evaluator_refuse (
        evaluator,
        _ ("Raising it to the power of %s passes the limit, which is 1,000 digits in the result and 250,000 before it is rounded. Use a smaller power, or round() the number to fewer decimals first."),
        call->values[1]);
  return plait_evaluator_make_decimal (evaluator, power);
}

/* Either may be absent. */
static gboolean
check_marks (PlaitSpan mark, PlaitSpan thousands, GError **error)
{
  g_autoptr (GString) scratch = NULL;

  if (!plait_span_is_absent (mark) && !check_decimal_mark (mark, error))
    return FALSE;
  if (plait_span_is_absent (thousands))
    return TRUE;

  scratch = g_string_new (NULL);
  thousands = plait_json_text (thousands, scratch);
  if (thousands.len == 0 ||
      (plait_text_count_characters (thousands) == 1 && !g_ascii_isdigit (thousands.data[0]) &&
       (plait_span_is_absent (mark) || !plait_json_text_equal (mark, thousands))))
    return TRUE;

  return plait_set_error (
      error, PLAIT_ERROR_SYNTAX,
      _ ("Between thousands goes one character that is no digit and not the decimal mark, or '' for none."));
}

static gboolean
prepare_format_number (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  return check_marks (plait_term_get_literal (term, 2), plait_term_get_literal (term, 3), error);
}

static PlaitSpan
call_format_number (const PlaitCall *call)
{
  if (plait_json_is_blank (call->values[0]) || plait_json_is_blank (call->values[1]))
    return PLAIT_NULL;
  if (!check_marks (call->values[2], call->values[3], &call->evaluator->error))
    return PLAIT_ABSENT;

  PlaitSpan rounded = call_round (call);
  PlaitNumber number;

  if (plait_span_is_absent (rounded))
    return rounded;

  PlaitSpan thousands = call->count > 3 ? plait_call_get_text (call, 3) : PLAIT_SPAN ("");
  GString *text = plait_evaluator_take_buffer (call->evaluator);

  plait_number_parse (rounded, &number);
  if (number.negative)
    g_string_append_c (text, '-');
  for (gsize i = 0; i < number.whole.len; i++)
    {
      if (i > 0 && (number.whole.len - i) % 3 == 0)
        plait_append (text, thousands);
      g_string_append_c (text, number.whole.data[i]);
    }

  if (number.fraction.len > 0)
    plait_append (text, call->count > 2 ? plait_call_get_text (call, 2) : PLAIT_SPAN ("."));
  plait_append (text, number.fraction);
  return plait_call_make_text (call, text);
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
      .info = { "floor", "floor(x)", N_ ("The number rounded down to a whole one.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_floor,
  },
  {
      .info = { "ceil", "ceil(x)", N_ ("The number rounded up to a whole one.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_ceil,
  },
  {
      .info = { "abs", "abs(x)", N_ ("The number without its sign.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_abs,
  },
  {
      .info = { "power", "power(x, whole)", N_ ("The number raised to a whole power.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_power,
      .prepare = prepare_power,
  },
  {
      .info = { "format_number", "format_number(x, decimals[, decimal_mark[, thousands]])",
                N_ ("The number as text: format_number(1234.5, 2, ',', '.') is 1.234,50.") },
      .result = PLAIT_RESULT_FORMATTED,
      .call = call_format_number,
      .prepare = prepare_format_number,
  },
  { .call = NULL },
};
