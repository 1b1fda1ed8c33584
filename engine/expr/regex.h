/* Perl-style regular expressions whose search can be cancelled, which GRegex's cannot. */
#pragma once

#include <gio/gio.h>

#include "engine/base/span.h"

/* Immutable. */
typedef struct _PlaitRegex PlaitRegex;

/* Scratch space; each thread needs its own. */
typedef struct _PlaitRegexMatcher PlaitRegexMatcher;

/* In the second, as in JavaScript, \d and \w take only ASCII, and $ only the text's very end. */
PlaitRegex *plait_regex_new (PlaitSpan pattern, GError **error);
PlaitRegex *plait_regex_new_ecmascript (PlaitSpan pattern, GError **error);
void plait_regex_free (PlaitRegex *regex);

guint plait_regex_count_groups (const PlaitRegex *regex);

/* @cancellable may be NULL, and must outlive it. */
PlaitRegexMatcher *plait_regex_matcher_new (GCancellable *cancellable);
void plait_regex_matcher_free (PlaitRegexMatcher *matcher);

/* Returns the first match in @text after the @previous one, which is absent at first. The result is
 * absent if there is none, and if it gives up, which sets @error. */
PlaitSpan plait_regex_matcher_search (PlaitRegexMatcher *matcher,
                                      const PlaitRegex *regex,
                                      PlaitSpan text,
                                      PlaitSpan previous,
                                      GError **error);

/* What one of the regex's groups, up to the ninth, took in the last match, which was in @text. It
 * is absent if the group took no part. Number 0 is the whole match. */
PlaitSpan plait_regex_matcher_get_group (PlaitRegexMatcher *matcher, PlaitSpan text, guint number);
