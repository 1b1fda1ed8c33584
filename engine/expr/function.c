#include "engine/expr/function.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/base/suggest.h"
#include "engine/expr/foreign-names.h"

typedef struct
{
  const char *group;
  const PlaitFunction *functions;
} Family;

static const Family families[] = {
  { N_ ("Choice"), plait_choice_functions },   { N_ ("Numbers"), plait_number_functions },
  { N_ ("Text"), plait_text_functions },       { N_ ("Text"), plait_letter_functions },
  { N_ ("Text"), plait_piece_functions },      { N_ ("Searching"), plait_search_functions },
  { N_ ("Searching"), plait_regex_functions }, { N_ ("Dates"), plait_date_functions },
  { N_ ("Dates"), plait_time_functions },      { N_ ("Arrays"), plait_array_functions },
  { N_ ("Kinds"), plait_kind_functions },
};

/* Makes @index a place within the family that it returns. */
static const Family *
find_family (guint *index)
{
  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    {
      guint count = 0;

      while (families[i].functions[count].info.name != NULL)
        count++;
      if (*index < count)
        return &families[i];
      *index -= count;
    }

  return NULL;
}

const char *
plait_expression_get_function_group (guint index)
{
  const Family *family = find_family (&index);

  return family != NULL ? _ (family->group) : NULL;
}

const PlaitFunctionInfo *
plait_expression_get_function (guint index)
{
  const Family *family = find_family (&index);

  return family != NULL ? &family->functions[index].info : NULL;
}

static void
set_unknown_error (const char *name, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; plait_expression_get_function (i) != NULL; i++)
    g_strv_builder_add (builder, plait_expression_get_function (i)->name);

  g_auto (GStrv) names = g_strv_builder_end (builder);
  g_autofree char *all = g_strjoinv (", ", names);
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));
  g_autofree char *advice = plait_foreign_name_advise (name);
  const char *meant = plait_suggest_name (name, (const char *const *) names);

  if (advice != NULL)
    /* Translators: the second %s is one or more whole sentences. */
    plait_set_error (error, PLAIT_ERROR_SYNTAX, _ ("There is no function “%s”. %s"), shown, advice);
  else if (meant != NULL)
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

  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    for (const PlaitFunction *function = families[i].functions; function->info.name != NULL;
         function++)
      if (g_ascii_strcasecmp (function->info.name, typed) == 0)
        return function;

  if (error != NULL)
    set_unknown_error (typed, error);
  return NULL;
}

/* An argument in brackets may be left out, and a signature with "..." takes one or more. */
static gboolean
takes_count (const char *signature, guint count)
{
  guint most = !g_str_has_suffix (signature, "()");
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
plait_function_prepare (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  const PlaitFunction *function = term->function;
  guint count = term->operands->len;

  if (takes_count (function->info.signature, count))
    return function->prepare == NULL || function->prepare (term, expression, error);

  g_autofree char *advice = count > 1 ? plait_foreign_name_advise (function->info.name) : NULL;
  g_autofree char *fault =
      g_strdup_printf (ngettext ("“%s” does not take %u argument. Write it as %s.",
                                 "“%s” does not take %u arguments. Write it as %s.", count),
                       function->info.name, count, function->info.signature);

  return plait_set_error (error, PLAIT_ERROR_SYNTAX, "%s%s%s", fault, advice != NULL ? " " : "",
                          advice != NULL ? advice : "");
}

PlaitSpan
plait_function_call (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  const PlaitFunction *function = term->function;
  PlaitCall call = { .evaluator = evaluator, .term = term, .count = term->operands->len };
  gboolean spreads_null = FALSE;

  for (guint i = 0; i < call.count && function->arguments < PLAIT_ARGUMENTS_LAZY; i++)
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
