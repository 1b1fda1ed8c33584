/* The functions that take a regular expression as their second argument. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/expr/function.h"
#include "engine/record/build.h"

static gboolean
prepare_regex (PlaitTerm *term, PlaitExpression *expression, GError **error)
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

/* The matches of a call's regex in its first argument, one after another. */
typedef struct
{
  const PlaitCall *call;
  const PlaitRegex *regex; /* NULL if it cannot be compiled. */
  PlaitSpan text;
  PlaitSpan match; /* The latest; absent before the first. */
} Search;

static Search
begin_search (const PlaitCall *call)
{
  PlaitEvaluator *evaluator = call->evaluator;

  if (evaluator->matcher == NULL)
    evaluator->matcher = plait_regex_matcher_new (evaluator->cancellable);
  return (Search){ call, get_regex (call), plait_call_get_text (call, 0), PLAIT_ABSENT };
}

static gboolean
has_failed (const Search *search)
{
  return search->call->evaluator->error != NULL;
}

static gboolean
is_inside_character (PlaitSpan text, const char *at)
{
  return at < plait_span_end (text) && (*at & 0xc0) == 0x80;
}

/* A regex can ask for single bytes, with \C. */
static gboolean
check_whole_characters (const Search *search, PlaitSpan part)
{
  if (plait_span_is_absent (part) || (!is_inside_character (search->text, part.data) &&
                                      !is_inside_character (search->text, plait_span_end (part))))
    return TRUE;

  plait_evaluator_refuse (search->call->evaluator, _ ("The regex cuts a character of “%s” in two."),
                          search->call->values[0]);
  return FALSE;
}

static gboolean
find_next (Search *search)
{
  PlaitEvaluator *evaluator = search->call->evaluator;

  if (has_failed (search) || !check_whole_characters (search, search->match))
    return FALSE;

  search->match = plait_regex_matcher_search (evaluator->matcher, search->regex, search->text,
                                              search->match, &evaluator->error);
  return !plait_span_is_absent (search->match);
}

/* It is absent if the group took no part, and on a failure. */
static PlaitSpan
get_group (const Search *search, guint number)
{
  PlaitSpan group = plait_regex_matcher_get_group (search->call->evaluator->matcher, search->text,
                                                   number);

  return check_whole_characters (search, group) ? group : PLAIT_ABSENT;
}

static PlaitSpan
get_extract (const Search *search)
{
  return get_group (search, MIN (plait_regex_count_groups (search->regex), 1));
}

static PlaitSpan
call_regex_test (const PlaitCall *call)
{
  Search search = begin_search (call);
  gboolean matches = find_next (&search);

  return has_failed (&search) ? PLAIT_ABSENT : plait_value_of_boolean (matches);
}

static PlaitSpan
call_extract (const PlaitCall *call)
{
  Search search = begin_search (call);
  PlaitSpan found = find_next (&search) ? get_extract (&search) : PLAIT_ABSENT;

  if (plait_span_is_absent (found))
    return has_failed (&search) ? PLAIT_ABSENT : PLAIT_NULL;
  return plait_evaluator_make_text (call->evaluator, found);
}

static PlaitSpan
call_extract_all (const PlaitCall *call)
{
  GString *array = g_string_append_c (plait_evaluator_take_buffer (call->evaluator), '[');
  Search search = begin_search (call);

  while (find_next (&search) && plait_evaluator_check_size (call->evaluator, array->len))
    {
      PlaitSpan found = get_extract (&search);

      plait_build_comma (array);
      if (plait_span_is_absent (found))
        plait_append (array, PLAIT_NULL);
      else
        plait_build_text (array, found);
    }

  return has_failed (&search) ? PLAIT_ABSENT
                              : plait_span_of_string (g_string_append_c (array, ']'));
}

/* Takes the next piece off a @replacement, which is not empty. Returns its text, or for \0 to \9 an
 * absent span and the @group. */
static PlaitSpan
take_piece (PlaitSpan *replacement, guint *group)
{
  const char *start = replacement->data;
  const char *end = plait_span_end (*replacement);

  if (replacement->len > 1 && start[0] == '\\' &&
      (start[1] == '\\' || start[1] == '$' || g_ascii_isdigit (start[1])))
    {
      *replacement = plait_span_between (start + 2, end);
      *group = (guint) (start[1] - '0');
      return g_ascii_isdigit (start[1]) ? PLAIT_ABSENT : (PlaitSpan){ start + 1, 1 };
    }

  const char *next = memchr (start + 1, '\\', replacement->len - 1);

  *replacement = plait_span_between (next != NULL ? next : end, end);
  return plait_span_between (start, replacement->data);
}

static gboolean
check_groups (const PlaitRegex *regex, PlaitSpan replacement, GError **error)
{
  for (guint group = 0; replacement.len > 0;)
    if (plait_span_is_absent (take_piece (&replacement, &group)) &&
        group > plait_regex_count_groups (regex))
      return plait_set_error (
          error, PLAIT_ERROR_SYNTAX,
          _ ("The regex has no group %u. Put brackets round the part that is to be kept."), group);
  return TRUE;
}

/* The group that @text names as other languages do, by $1 or ${1}; or 0. */
static guint
find_dollar_group (const PlaitRegex *regex, PlaitSpan text)
{
  for (gsize i = 0; i + 1 < text.len; i++)
    {
      gboolean has_braces = i + 3 < text.len && text.data[i + 1] == '{' && text.data[i + 3] == '}';
      int group = text.data[i] == '$' ? g_ascii_digit_value (text.data[i + 1 + has_braces]) : 0;

      if (group > 0 && (guint) group <= plait_regex_count_groups (regex))
        return (guint) group;
    }

  return 0;
}

static gboolean
check_dollars (const PlaitRegex *regex, PlaitSpan replacement, GError **error)
{
  for (guint group = 0; replacement.len > 0;)
    {
      guint meant = find_dollar_group (regex, take_piece (&replacement, &group));

      if (meant > 0)
        return plait_set_error (
            error, PLAIT_ERROR_SYNTAX,
            _ ("“$%u” does not stand for a group. Write \\%u for the group, or \\$ for a dollar sign."),
            meant, meant);
    }

  return TRUE;
}

static gboolean
prepare_regex_replace (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  PlaitSpan replacement = plait_term_get_literal (term, 2);
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (!prepare_regex (term, expression, error) ||
      !plait_prepare_insertion (term, expression, error))
    return FALSE;
  if (term->regex == NULL || plait_span_is_absent (replacement))
    return TRUE;

  PlaitSpan text = plait_json_text (replacement, scratch);

  return check_groups (term->regex, text, error) && check_dollars (term->regex, text, error);
}

static void
append_replacement (const Search *search, PlaitSpan replacement, GString *out)
{
  for (guint group = 0; replacement.len > 0 && !has_failed (search);)
    {
      PlaitSpan piece = take_piece (&replacement, &group);

      if (plait_span_is_absent (piece))
        piece = get_group (search, group);
      if (!plait_span_is_absent (piece))
        plait_evaluator_append (search->call->evaluator, out, piece);
    }
}

static PlaitSpan
call_regex_replace (const PlaitCall *call)
{
  PlaitSpan replacement = plait_call_get_text (call, 2);
  GString *replaced = plait_evaluator_take_buffer (call->evaluator);
  Search search = begin_search (call);
  const char *rest = search.text.data;

  if (has_failed (&search) || !check_groups (search.regex, replacement, &call->evaluator->error))
    return PLAIT_ABSENT;

  while (find_next (&search))
    {
      plait_append (replaced, plait_span_between (rest, search.match.data));
      append_replacement (&search, replacement, replaced);
      rest = plait_span_end (search.match);
    }

  if (has_failed (&search) ||
      !plait_evaluator_append (call->evaluator, replaced,
                               plait_span_between (rest, plait_span_end (search.text))))
    return PLAIT_ABSENT;
  return plait_call_make_text (call, replaced);
}

const PlaitFunction plait_regex_functions[] = {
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
  {
      .info = { "extract_all", "extract_all(x, regex)",
                N_ ("An array of what the first group of a regular expression matches, each time.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_extract_all,
      .prepare = prepare_regex,
  },
  {
      .info = { "regex_replace", "regex_replace(x, regex, new)",
                N_ ("The text with every match of a regular expression replaced. \\1 is its first group.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_regex_replace,
      .prepare = prepare_regex_replace,
  },
  { .call = NULL },
};
