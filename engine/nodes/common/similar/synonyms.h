/* Words and phrases that count as one. Immutable, so any thread may use it. */
#pragma once

#include "engine/base/span.h"

typedef struct _PlaitSynonyms PlaitSynonyms;

/* @sets is a JSON array of arrays of texts. Sets that share a phrase are one set. Returns NULL if
 * there are none. */
PlaitSynonyms *plait_synonyms_new (PlaitSpan sets);
void plait_synonyms_free (PlaitSynonyms *synonyms);

/* Appends a @phrase (words.h) with each synonym in it replaced by the one that stands for its set.
 * @scratch is overwritten. */
void plait_synonyms_replace (const PlaitSynonyms *synonyms,
                             PlaitSpan phrase,
                             GString *scratch,
                             GString *out);
