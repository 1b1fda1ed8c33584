/* The functions that look for something in a text. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/expr/function.h"

/* At most a million steps, and 64 MiB for going back on them. */
#define MATCH_BOUND "(*LIMIT_MATCH=1000000)(*LIMIT_HEAP=65536)"

static PlaitSpan
call_contains (const PlaitCall *call)
{
  if (plait_json_kind (call->values[0]) != PLAIT_KIND_ARRAY)
    return plait_value_of_boolean (
        plait_text_find (plait_call_get_text (call, 0), plait_call_get_text (call, 1)) != NULL);

  for (PlaitJsonIter iter = plait_json_iter (call->values[0]); plait_json_iter_next (&iter);)
    if (plait_evaluator_equal (call->evaluator, iter.value, call->values[1]))
      return plait_value_of_boolean (TRUE);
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

/* It is compiled alone first, so that an error quotes only what the user wrote. */
static GRegex *
compile_regex (PlaitSpan text, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *pattern = plait_span_dup (text);
  g_autofree char *bounded = g_strconcat (MATCH_BOUND, pattern, NULL);
  g_autoptr (GRegex) alone = g_regex_new (pattern, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, &cause);

  if (alone != NULL)
    return g_regex_new (bounded, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, error);

  g_autofree char *reason = plait_message_escape (plait_span_of_text (cause->message));

  g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_SYNTAX, "%s.", reason);
  return NULL;
}

static gboolean
prepare_regex (PlaitTerm *term, const PlaitExpression *expression, GError **error)
{
  PlaitSpan pattern = plait_term_get_operand (term, 1)->literal;
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (plait_span_is_absent (pattern))
    return TRUE;

  term->regex = compile_regex (plait_json_text (pattern, scratch), error);
  return term->regex != NULL;
}

static const GRegex *
get_regex (const PlaitCall *call)
{
  PlaitEvaluator *evaluator = call->evaluator;

  if (call->term->regex != NULL)
    return call->term->regex;

  PlaitSpan pattern = plait_call_get_text (call, 1);

  if (evaluator->regex == NULL ||
      !plait_span_equal (pattern, plait_span_of_string (evaluator->pattern)))
    {
      g_clear_pointer (&evaluator->regex, g_regex_unref);
      evaluator->regex = compile_regex (pattern, &evaluator->error);
      plait_append (g_string_truncate (evaluator->pattern, 0), pattern);
    }

  return evaluator->regex;
}

/* Returns what was found, for the caller to free, or NULL if the search itself failed. */
static GMatchInfo *
search (const PlaitCall *call, PlaitSpan text)
{
  const GRegex *regex = get_regex (call);
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (GError) cause = NULL;

  if (regex == NULL)
    return NULL;

  g_regex_match_full (regex, text.data, (gssize) text.len, 0, G_REGEX_MATCH_DEFAULT, &match,
                      &cause);
  if (cause == NULL)
    return g_steal_pointer (&match);

  g_set_error (&call->evaluator->error, PLAIT_ERROR, PLAIT_ERROR_LIMIT,
               _ ("The regex passed the limit on the work of one match. "
                  "Simplify it, above all any repeat inside a repeat."));
  return NULL;
}

static PlaitSpan
call_regex_test (const PlaitCall *call)
{
  g_autoptr (GMatchInfo) match = search (call, plait_call_get_text (call, 0));

  return match != NULL ? plait_value_of_boolean (g_match_info_matches (match)) : PLAIT_ABSENT;
}

static gboolean
is_inside_character (PlaitSpan text, int offset)
{
  return (gsize) offset < text.len && (text.data[offset] & 0xc0) == 0x80;
}

static PlaitSpan
call_extract (const PlaitCall *call)
{
  PlaitSpan text = plait_call_get_text (call, 0);
  g_autoptr (GMatchInfo) match = search (call, text);
  int start = -1;
  int end = -1;

  if (match == NULL)
    return PLAIT_ABSENT;

  int group = MIN (g_regex_get_capture_count (g_match_info_get_regex (match)), 1);

  if (!g_match_info_matches (match) || !g_match_info_fetch_pos (match, group, &start, &end) ||
      start < 0 || end < start)
    return PLAIT_NULL;

  PlaitSpan found = plait_span_between (text.data + start, text.data + end);

  /* A regex can ask for single bytes, with \C. */
  if (is_inside_character (text, start) || is_inside_character (text, end))
    return plait_evaluator_refuse (
        call->evaluator, _ ("The regex cuts a character of “%s” in two."), call->values[0]);
  return plait_evaluator_make_text (call->evaluator, found);
}

const PlaitFunction plait_search_functions[] = {
  {
      .info = { "contains", "contains(x, part)",
                N_ ("Whether a text holds another, or an array holds an item.") },
      .min_count = 2,
      .max_count = 2,
      .call = call_contains,
  },
  {
      .info = { "starts_with", "starts_with(x, start)",
                N_ ("Whether a text starts with another.") },
      .min_count = 2,
      .max_count = 2,
      .call = call_starts_with,
  },
  {
      .info = { "ends_with", "ends_with(x, end)", N_ ("Whether a text ends with another.") },
      .min_count = 2,
      .max_count = 2,
      .call = call_ends_with,
  },
  {
      .info = { "regex_test", "regex_test(x, regex)",
                N_ ("Whether a regular expression matches anywhere in the text.") },
      .min_count = 2,
      .max_count = 2,
      .call = call_regex_test,
      .prepare = prepare_regex,
  },
  {
      .info = { "extract", "extract(x, regex)",
                N_ ("What the first group of a regular expression matches.") },
      .min_count = 2,
      .max_count = 2,
      .call = call_extract,
      .prepare = prepare_regex,
  },
  { .call = NULL },
};
