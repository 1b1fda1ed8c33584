#include "engine/expr/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8

#include <glib/gi18n.h>
#include <pcre2.h>

#include "engine/base/error.h"
#include "engine/base/message.h"

/* For one try at one place: the steps, and the memory for going back on them. */
#define MAX_STEPS 1000000
#define MAX_KIBIBYTES 65536

/* The whole match, and the groups that one digit can name. */
#define N_KEPT_GROUPS 10

#define OPTIONS (PCRE2_UTF | PCRE2_UCP | PCRE2_NO_UTF_CHECK)
#define ECMASCRIPT_OPTIONS                                                                         \
  (PCRE2_UTF | PCRE2_NO_UTF_CHECK | PCRE2_DOLLAR_ENDONLY | PCRE2_ALT_BSUX |                        \
   PCRE2_ALLOW_EMPTY_CLASS | PCRE2_MATCH_UNSET_BACKREF)

struct _PlaitRegex
{
  pcre2_code *code;
  guint n_groups;
};

struct _PlaitRegexMatcher
{
  pcre2_match_context *context;
  pcre2_match_data *match;
};

static pcre2_code *
compile (PlaitSpan pattern, guint32 options)
{
  pcre2_compile_context *context = pcre2_compile_context_create (NULL);
  int fault;
  PCRE2_SIZE offset;

  pcre2_set_newline (context, PCRE2_NEWLINE_ANY);

  pcre2_code *code = pcre2_compile ((PCRE2_SPTR) pattern.data, pattern.len, options, &fault,
                                    &offset, context);

  pcre2_compile_context_free (context);
  return code;
}

/* GLib has PCRE2's errors in the user's language. */
static void
set_syntax_error (const char *pattern, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, &cause);
  g_autofree char *reason =
      plait_message_escape (plait_span_of_text (regex == NULL ? cause->message : pattern));

  plait_set_error (error, PLAIT_ERROR_SYNTAX, "%s.", reason);
}

static PlaitRegex *
make_regex (PlaitSpan pattern, guint32 options, GError **error)
{
  g_autofree char *text = plait_span_dup (pattern);
  pcre2_code *code = compile (pattern, options | PCRE2_AUTO_CALLOUT);
  guint32 n_groups = 0;

  /* A very long pattern has no room for a call before each item, so it runs unwatched. */
  if (code == NULL)
    code = compile (pattern, options);
  if (code == NULL)
    {
      set_syntax_error (text, error);
      return NULL;
    }

  pcre2_pattern_info (code, PCRE2_INFO_CAPTURECOUNT, &n_groups);
  return g_memdup2 (&(PlaitRegex){ code, n_groups }, sizeof (PlaitRegex));
}

PlaitRegex *
plait_regex_new (PlaitSpan pattern, GError **error)
{
  return make_regex (pattern, OPTIONS, error);
}

PlaitRegex *
plait_regex_new_ecmascript (PlaitSpan pattern, GError **error)
{
  return make_regex (pattern, ECMASCRIPT_OPTIONS, error);
}

void
plait_regex_free (PlaitRegex *regex)
{
  pcre2_code_free (regex->code);
  g_free (regex);
}

guint
plait_regex_count_groups (const PlaitRegex *regex)
{
  return regex->n_groups;
}

static int
stop_if_cancelled (pcre2_callout_block *block, void *cancellable)
{
  return g_cancellable_is_cancelled (cancellable) ? PCRE2_ERROR_CALLOUT : 0;
}

PlaitRegexMatcher *
plait_regex_matcher_new (GCancellable *cancellable)
{
  PlaitRegexMatcher *matcher = g_new0 (PlaitRegexMatcher, 1);

  matcher->match = pcre2_match_data_create (N_KEPT_GROUPS, NULL);
  matcher->context = pcre2_match_context_create (NULL);
  pcre2_set_match_limit (matcher->context, MAX_STEPS);
  pcre2_set_heap_limit (matcher->context, MAX_KIBIBYTES);
  pcre2_set_callout (matcher->context, stop_if_cancelled, cancellable);
  return matcher;
}

void
plait_regex_matcher_free (PlaitRegexMatcher *matcher)
{
  pcre2_match_context_free (matcher->context);
  pcre2_match_data_free (matcher->match);
  g_free (matcher);
}

PlaitSpan
plait_regex_matcher_search (PlaitRegexMatcher *matcher,
                            const PlaitRegex *regex,
                            PlaitSpan text,
                            PlaitSpan previous,
                            GError **error)
{
  gboolean is_first = plait_span_is_absent (previous);
  gsize from = is_first ? 0 : (gsize) (plait_span_end (previous) - text.data);
  guint32 options = PCRE2_NO_UTF_CHECK |
                    (!is_first && previous.len == 0 ? PCRE2_NOTEMPTY_ATSTART : 0);
  int result = pcre2_match (regex->code, (PCRE2_SPTR) text.data, text.len, from, options,
                            matcher->match, matcher->context);

  if (result < PCRE2_ERROR_NOMATCH)
    plait_set_error (error, PLAIT_ERROR_LIMIT,
                     _ ("The regex passed the limit on the work of one match. "
                        "Simplify it, above all any repeat inside a repeat."));
  if (result < 0)
    return PLAIT_ABSENT;

  /* A \K that is reached from within a lookaround could put the match before the last one. */
  const PCRE2_SIZE *ends = pcre2_get_ovector_pointer (matcher->match);
  gsize end = MAX (ends[1], from);

  if (!is_first && previous.len == 0 && end == from)
    return PLAIT_ABSENT;
  return plait_span_between (text.data + CLAMP (ends[0], from, end), text.data + end);
}

PlaitSpan
plait_regex_matcher_get_group (PlaitRegexMatcher *matcher, PlaitSpan text, guint number)
{
  const PCRE2_SIZE *ends = pcre2_get_ovector_pointer (matcher->match) + (gsize) 2 * number;

  return ends[0] != PCRE2_UNSET && ends[0] <= ends[1]
             ? plait_span_between (text.data + ends[0], text.data + ends[1])
             : PLAIT_ABSENT;
}
