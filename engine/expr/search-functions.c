/* The functions that look for something in a text. */
#include <glib/gi18n.h>

#include "engine/expr/function.h"

static PlaitSpan
call_contains (const PlaitCall *call)
{
  if (plait_json_kind (call->values[0]) != PLAIT_KIND_ARRAY)
    return plait_value_of_boolean (
        plait_text_find (plait_call_get_text (call, 0), plait_call_get_text (call, 1)) != NULL);

  for (PlaitJsonIter iter = plait_json_iter (call->values[0]); plait_json_iter_next (&iter);)
    {
      PlaitSpan answer = plait_evaluator_equal (
          call->evaluator, (PlaitOperand){ iter.value, plait_call_get_operand (call, 0).field },
          plait_call_get_operand (call, 1));

      if (plait_span_is_absent (answer) || plait_value_is_true (answer))
        return answer;
    }

  return plait_value_of_boolean (FALSE);
}

static PlaitSpan
has_edge (const PlaitCall *call, gboolean at_end)
{
  PlaitSpan text = plait_call_get_text (call, 0);
  PlaitSpan part = plait_call_get_text (call, 1);

  if (part.len > text.len)
    return plait_value_of_boolean (FALSE);

  PlaitSpan edge = { at_end ? plait_span_end (text) - part.len : text.data, part.len };

  return plait_value_of_boolean (plait_span_equal (edge, part));
}

static PlaitSpan
call_starts_with (const PlaitCall *call)
{
  return has_edge (call, FALSE);
}

static PlaitSpan
call_ends_with (const PlaitCall *call)
{
  return has_edge (call, TRUE);
}

static gboolean
prepare_regex (PlaitTerm *term, const PlaitExpression *expression, GError **error)
{
  PlaitSpan pattern = plait_term_get_operand (term, 1)->literal;
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (plait_span_is_absent (pattern))
    return TRUE;

  term->regex = plait_regex_new (plait_json_text (pattern, scratch), error);
  return term->regex != NULL;
}

static const PlaitRegex *
get_regex (const PlaitCall *call)
{
  PlaitEvaluator *evaluator = call->evaluator;

  if (call->term->regex != NULL)
    return call->term->regex;

  PlaitSpan pattern = plait_call_get_text (call, 1);

  if (evaluator->regex == NULL ||
      !plait_span_equal (pattern, plait_span_of_string (evaluator->pattern)))
    {
      g_clear_pointer (&evaluator->regex, plait_regex_free);
      evaluator->regex = plait_regex_new (pattern, &evaluator->error);
      plait_append (g_string_truncate (evaluator->pattern, 0), pattern);
    }

  return evaluator->regex;
}

/* Returns true or false, or fails. */
static PlaitSpan
search (const PlaitCall *call, PlaitSpan text, PlaitSpan *found)
{
  PlaitEvaluator *evaluator = call->evaluator;
  const PlaitRegex *regex = get_regex (call);

  if (regex == NULL)
    return PLAIT_ABSENT;
  if (evaluator->matcher == NULL)
    evaluator->matcher = plait_regex_matcher_new (evaluator->cancellable);

  gboolean matches = plait_regex_matcher_search (evaluator->matcher, regex, text, found,
                                                 &evaluator->error);

  return evaluator->error == NULL ? plait_value_of_boolean (matches) : PLAIT_ABSENT;
}

static PlaitSpan
call_regex_test (const PlaitCall *call)
{
  PlaitSpan found;

  return search (call, plait_call_get_text (call, 0), &found);
}

static gboolean
is_inside_character (PlaitSpan text, const char *at)
{
  return at < plait_span_end (text) && (*at & 0xc0) == 0x80;
}

static PlaitSpan
call_extract (const PlaitCall *call)
{
  PlaitSpan text = plait_call_get_text (call, 0);
  PlaitSpan found = PLAIT_ABSENT;

  if (plait_span_is_absent (search (call, text, &found)))
    return PLAIT_ABSENT;
  if (plait_span_is_absent (found))
    return PLAIT_NULL;

  /* A regex can ask for single bytes, with \C. */
  if (is_inside_character (text, found.data) || is_inside_character (text, plait_span_end (found)))
    return plait_evaluator_refuse (
        call->evaluator, _ ("The regex cuts a character of “%s” in two."), call->values[0]);
  return plait_evaluator_make_text (call->evaluator, found);
}

const PlaitFunction plait_search_functions[] = {
  {
      .info = { "contains", "contains(x, part)",
                N_ ("Whether a text holds another, or an array holds an item.") },
      .arguments = PLAIT_ARGUMENTS_SEARCH,
      .call = call_contains,
  },
  {
      .info = { "starts_with", "starts_with(x, start)",
                N_ ("Whether a text starts with another.") },
      .arguments = PLAIT_ARGUMENTS_SEARCH,
      .call = call_starts_with,
  },
  {
      .info = { "ends_with", "ends_with(x, end)", N_ ("Whether a text ends with another.") },
      .arguments = PLAIT_ARGUMENTS_SEARCH,
      .call = call_ends_with,
  },
  {
      .info = { "regex_test", "regex_test(x, regex)",
                N_ ("Whether a regular expression matches anywhere in the text.") },
      .arguments = PLAIT_ARGUMENTS_SEARCH,
      .call = call_regex_test,
      .prepare = prepare_regex,
  },
  {
      .info = { "extract", "extract(x, regex)",
                N_ ("What the first group of a regular expression matches.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_extract,
      .prepare = prepare_regex,
  },
  { .call = NULL },
};
