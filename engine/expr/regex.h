/* Perl-style regular expressions whose search can be cancelled, which GRegex's cannot.
 * Private to this folder. */
#pragma once

#include <gio/gio.h>

#include "engine/base/span.h"

/* Immutable. */
typedef struct _PlaitRegex PlaitRegex;

/* Scratch space; each thread needs its own. */
typedef struct _PlaitRegexMatcher PlaitRegexMatcher;

PlaitRegex *plait_regex_new (PlaitSpan pattern, GError **error);
void plait_regex_free (PlaitRegex *regex);

/* @cancellable may be NULL, and must outlive it. */
PlaitRegexMatcher *plait_regex_matcher_new (GCancellable *cancellable);
void plait_regex_matcher_free (PlaitRegexMatcher *matcher);

/* Returns whether @regex matches anywhere in @text. It sets @error if it gives up.
 * On a match, @found is the part of @text that the first group took, or the whole match if there is
 * no group. It is absent if that group took no part. */
gboolean plait_regex_matcher_search (PlaitRegexMatcher *matcher,
                                     const PlaitRegex *regex,
                                     PlaitSpan text,
                                     PlaitSpan *found,
                                     GError **error);
