#include "engine/expr/function.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/base/suggest.h"

static const PlaitFunction *const families[] = {
  plait_general_functions, plait_number_functions, plait_text_functions,
  plait_search_functions,  plait_date_functions,
};

static const PlaitFunction *
get_function (guint index)
{
  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    for (const PlaitFunction *function = families[i]; function->info.name != NULL; function++)
      if (index-- == 0)
        return function;

  return NULL;
}

const PlaitFunctionInfo *
plait_expression_get_function (guint index)
{
  const PlaitFunction *function = get_function (index);

  return function != NULL ? &function->info : NULL;
}

static void
set_unknown_error (const char *name, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; get_function (i) != NULL; i++)
    g_strv_builder_add (builder, get_function (i)->info.name);

  g_auto (GStrv) names = g_strv_builder_end (builder);
  g_autofree char *all = g_strjoinv (", ", names);
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));
  const char *meant = plait_suggest_name (name, (const char *const *) names);

  if (meant != NULL)
    plait_set_error (error, PLAIT_ERROR_SYNTAX, _ ("There is no function “%s”. Did you mean “%s”?"),
                     shown, meant);
  else
    plait_set_error (error, PLAIT_ERROR_SYNTAX,
                     _ ("There is no function “%s”. The functions are: %s."), shown, all);
}

const PlaitFunction *
plait_function_find (PlaitSpan name, GError **error)
{
  g_autofree char *typed = plait_span_dup (name);

  for (guint i = 0; get_function (i) != NULL; i++)
    if (g_ascii_strcasecmp (get_function (i)->info.name, typed) == 0)
      return get_function (i);

  set_unknown_error (typed, error);
  return NULL;
}

/* An argument in brackets may be left out, and a signature with "..." takes one or more. */
static gboolean
takes_count (const char *signature, guint count)
{
  guint most = 1;
  guint n_optional = 0;

  if (strstr (signature, "...") != NULL)
    return count > 0;

  for (const char *at = signature; *at != '\0'; at++)
    {
      most += *at == ',';
      n_optional += *at == '[';
    }

  return count <= most && count + n_optional >= most;
}

gboolean
plait_function_prepare (PlaitTerm *term, const PlaitExpression *expression, GError **error)
{
  const PlaitFunction *function = term->function;
  guint count = term->operands->len;

  if (!takes_count (function->info.signature, count))
    return plait_set_error (error, PLAIT_ERROR_SYNTAX,
                            ngettext ("“%s” does not take %u argument. Write it as %s.",
                                      "“%s” does not take %u arguments. Write it as %s.", count),
                            function->info.name, count, function->info.signature);

  return function->prepare == NULL || function->prepare (term, expression, error);
}

PlaitSpan
plait_function_call (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  const PlaitFunction *function = term->function;
  PlaitCall call = { .evaluator = evaluator, .term = term, .count = term->operands->len };
  gboolean spreads_null = FALSE;

  for (guint i = 0; i < call.count && function->arguments != PLAIT_ARGUMENTS_LAZY; i++)
    {
      PlaitSpan value = plait_evaluate_operand (evaluator, term, i);

      if (plait_span_is_absent (value))
        return value;
      if (i == 0 && function->arguments == PLAIT_ARGUMENTS_SEARCH && plait_value_is_null (value))
        value = PLAIT_EMPTY_TEXT;

      call.values[i] = value;
      spreads_null |= function->arguments == PLAIT_ARGUMENTS_NOT_BLANK
                          ? plait_json_is_blank (value)
                          : plait_value_is_null (value);
    }

  return spreads_null ? PLAIT_NULL : function->call (&call);
}
