/* The functions on numbers. Like arithmetic, they take numeric text too, and "" as null. */
#include <glib/gi18n.h>

#include "engine/base/limits.h"
#include "engine/expr/function.h"

static PlaitSpan
call_round (const PlaitCall *call)
{
  PlaitEvaluator *evaluator = call->evaluator;
  PlaitDecimal *decimal = &evaluator->decimals[0];
  int decimals = 0;

  if (call->count > 1 && !plait_evaluator_read_integer (evaluator, call->values[1], &decimals))
    return PLAIT_ABSENT;
  if (ABS (decimals) > PLAIT_MAX_DIGITS)
    return plait_evaluator_refuse (
        evaluator, _ ("round() cannot give %s decimals. The limit for arithmetic is 1,000 digits."),
        call->values[1]);
  if (!plait_evaluator_read_decimal (evaluator, call->values[0], decimal))
    return PLAIT_ABSENT;

  plait_decimal_round (decimal, decimals);
  return plait_evaluator_make_decimal (evaluator, decimal);
}

static PlaitSpan
call_abs (const PlaitCall *call)
{
  PlaitDecimal *decimal = &call->evaluator->decimals[0];

  if (!plait_evaluator_read_decimal (call->evaluator, call->values[0], decimal))
    return PLAIT_ABSENT;

  if (plait_decimal_get_sign (decimal) < 0)
    plait_decimal_negate (decimal);
  return plait_evaluator_make_decimal (call->evaluator, decimal);
}

const PlaitFunction plait_number_functions[] = {
  {
      .info = { "round", "round(x[, decimals])",
                N_ ("The number rounded, with halves going away from zero.") },
      .min_count = 1,
      .max_count = 2,
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .call = call_round,
  },
  {
      .info = { "abs", "abs(x)", N_ ("The number without its sign.") },
      .min_count = 1,
      .max_count = 1,
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .call = call_abs,
  },
  { .call = NULL },
};
