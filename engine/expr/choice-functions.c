/* The functions that choose between values, and param(). */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/base/suggest.h"
#include "engine/expr/function.h"
#include "engine/record/names.h"

static gboolean
prepare_case (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  return term->operands->len > 1 ||
         plait_set_error (
             error, PLAIT_ERROR_SYNTAX,
             _ ("Write a choice as case(condition, value, condition, value, otherwise)."));
}

/* if() is the same with one condition. */
static PlaitSpan
call_case (const PlaitCall *call)
{
  guint i = 0;

  for (; i + 1 < call->count; i += 2)
    {
      PlaitSpan condition = plait_evaluate_condition (call->evaluator,
                                                      plait_term_get_operand (call->term, i));

      if (plait_span_is_absent (condition))
        return condition;
      if (plait_value_is_true (condition))
        return plait_evaluate_operand (call->evaluator, call->term, i + 1);
    }

  return i < call->count ? plait_evaluate_operand (call->evaluator, call->term, i) : PLAIT_NULL;
}

static PlaitSpan
call_coalesce (const PlaitCall *call)
{
  PlaitSpan value = PLAIT_NULL;

  for (guint i = 0; i < call->count && plait_value_is_null (value); i++)
    value = plait_evaluate_operand (call->evaluator, call->term, i);
  return value;
}

static PlaitSpan
call_nullif (const PlaitCall *call)
{
  PlaitOperand x = plait_evaluate_with_field (call->evaluator, call->term, 0);
  PlaitOperand y = plait_span_is_absent (x.value)
                       ? x
                       : plait_evaluate_with_field (call->evaluator, call->term, 1);
  PlaitSpan is_equal = plait_span_is_absent (y.value)
                           ? y.value
                           : plait_evaluator_equal (call->evaluator, x, y);

  if (plait_span_is_absent (is_equal))
    return is_equal;
  return plait_value_is_true (is_equal) ? PLAIT_NULL : x.value;
}

static PlaitSpan
choose_extreme (const PlaitCall *call, PlaitTokenKind relation)
{
  PlaitOperand best = { PLAIT_NULL, &plait_no_field };

  for (guint i = 0; i < call->count; i++)
    {
      PlaitOperand next = plait_evaluate_with_field (call->evaluator, call->term, i);

      if (plait_span_is_absent (next.value) ||
          !plait_evaluator_keep_extreme (call->evaluator, relation, next, &best))
        return PLAIT_ABSENT;
    }

  return best.value;
}

static PlaitSpan
call_least (const PlaitCall *call)
{
  return choose_extreme (call, PLAIT_TOKEN_LESS);
}

static PlaitSpan
call_greatest (const PlaitCall *call)
{
  return choose_extreme (call, PLAIT_TOKEN_GREATER);
}

/* Being cancelled or put off is no failure of the value. Nor are the limits of loops, which
 * depend on the rest of the expression. */
static PlaitSpan
call_try (const PlaitCall *call)
{
  PlaitEvaluator *evaluator = call->evaluator;
  PlaitSpan value = plait_evaluate_operand (evaluator, call->term, 0);

  if (!plait_span_is_absent (value) || evaluator->error->domain != PLAIT_ERROR ||
      evaluator->loops_ran_out)
    return value;

  g_clear_error (&evaluator->error);
  return call->count > 1 ? plait_evaluate_operand (evaluator, call->term, 1) : PLAIT_NULL;
}

static void
set_unknown_param_error (PlaitSpan params, PlaitSpan name, GError **error)
{
  g_autoptr (PlaitNames) names = plait_names_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);

  plait_names_add_members (names, params, scratch);

  g_auto (GStrv) list = plait_names_dup_list (names);
  g_autofree char *typed = plait_message_excerpt (name);
  const char *nearest = plait_suggest_name (typed, (const char *const *) list);
  g_autofree char *meant = nearest != NULL ? plait_message_excerpt (plait_span_of_text (nearest))
                                           : NULL;

  if (meant != NULL)
    plait_set_error (error, PLAIT_ERROR_SYNTAX,
                     _ ("There is no parameter “%s”. Did you mean “%s”?"), typed, meant);
  else
    {
      g_autofree char *advice = plait_message_either (_ ("Add it to the pipeline’s “params”."),
                                                      _ ("Add it in the pipeline’s settings."));
      g_autofree char *cause = g_strdup_printf (_ ("There is no parameter “%s”."), typed);

      plait_set_error (error, PLAIT_ERROR_SYNTAX, "%s %s", cause, advice);
    }
}

static PlaitSpan
find_param (const PlaitExpression *expression, PlaitSpan name, GError **error)
{
  PlaitSpan params = plait_span_of_text (expression->params != NULL ? expression->params : "{}");
  PlaitSpan value = plait_json_member (params, name);

  if (plait_span_is_absent (value))
    set_unknown_param_error (params, name, error);
  return value;
}

static gboolean
prepare_param (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  PlaitSpan name = plait_term_get_operand (term, 0)->literal;
  g_autoptr (GString) scratch = g_string_new (NULL);

  return plait_span_is_absent (name) ||
         !plait_span_is_absent (find_param (expression, plait_json_text (name, scratch), error));
}

static PlaitSpan
call_param (const PlaitCall *call)
{
  return find_param (call->evaluator->expression, plait_call_get_text (call, 0),
                     &call->evaluator->error);
}

const PlaitFunction plait_choice_functions[] = {
  {
      .info = { "if", "if(condition, then[, otherwise])",
                N_ ("One value if the condition is true, and the other if it is not.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .result = PLAIT_RESULT_CHOSEN_BY_CONDITION,
      .call = call_case,
  },
  {
      .info = { "case", "case(condition, value, ...[, otherwise])",
                N_ ("The value after the first condition that is true.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .result = PLAIT_RESULT_CHOSEN_BY_CONDITION,
      .call = call_case,
      .prepare = prepare_case,
  },
  {
      .info = { "coalesce", "coalesce(x, y, ...)", N_ ("The first value that is not null.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .result = PLAIT_RESULT_CHOSEN,
      .call = call_coalesce,
  },
  {
      .info = { "nullif", "nullif(x, y)",
                N_ ("Null if the two are equal, and otherwise the first.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .result = PLAIT_RESULT_FIRST,
      .call = call_nullif,
  },
  {
      .info = { "least", "least(x, y, ...)",
                N_ ("The smallest of the values that are not blank.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .result = PLAIT_RESULT_CHOSEN,
      .call = call_least,
  },
  {
      .info = { "greatest", "greatest(x, y, ...)",
                N_ ("The largest of the values that are not blank.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .result = PLAIT_RESULT_CHOSEN,
      .call = call_greatest,
  },
  {
      .info = { "try", "try(x[, fallback])",
                N_ ("The value, or the fallback if working it out would fail the record.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .result = PLAIT_RESULT_CHOSEN,
      .call = call_try,
  },
  {
      .info = { "param", "param(name)", N_ ("The value of one of the pipeline’s parameters.") },
      .call = call_param,
      .prepare = prepare_param,
  },
  { .call = NULL },
};
