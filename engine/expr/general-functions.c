/* The functions that choose between values, and param(). */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/base/suggest.h"
#include "engine/expr/function.h"
#include "engine/record/names.h"

static PlaitSpan
call_if (const PlaitCall *call)
{
  PlaitSpan condition = plait_evaluate_condition (call->evaluator,
                                                  plait_term_get_operand (call->term, 0));

  if (plait_span_is_absent (condition))
    return condition;
  if (plait_value_is_true (condition))
    return plait_evaluate_operand (call->evaluator, call->term, 1);
  return call->count > 2 ? plait_evaluate_operand (call->evaluator, call->term, 2) : PLAIT_NULL;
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
call_is_blank (const PlaitCall *call)
{
  PlaitSpan value = plait_evaluate_operand (call->evaluator, call->term, 0);

  return plait_span_is_absent (value) ? value
                                      : plait_value_of_boolean (plait_json_is_blank (value));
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
    plait_set_error (error, PLAIT_ERROR_SYNTAX,
                     _ ("There is no parameter “%s”. Add it to the pipeline’s “params”."), typed);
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
prepare_param (PlaitTerm *term, const PlaitExpression *expression, GError **error)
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

const PlaitFunction plait_general_functions[] = {
  {
      .info = { "if", "if(condition, then[, otherwise])",
                N_ ("One value if the condition is true, and the other if it is not.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .result = PLAIT_RESULT_CHOSEN_BY_FIRST,
      .call = call_if,
  },
  {
      .info = { "coalesce", "coalesce(x, y, ...)", N_ ("The first value that is not null.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .result = PLAIT_RESULT_CHOSEN,
      .call = call_coalesce,
  },
  {
      .info = { "is_blank", "is_blank(x)", N_ ("Whether a value is absent, null or empty text.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .call = call_is_blank,
  },
  {
      .info = { "param", "param(name)", N_ ("The value of one of the pipeline’s parameters.") },
      .call = call_param,
      .prepare = prepare_param,
  },
  { .call = NULL },
};
