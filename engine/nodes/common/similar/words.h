/* Reduces values to the words by which their text is compared.
 *
 * A normal text has neither case nor accents, and its words are in order, with a space between
 * them. Punctuation inside a word is kept as a mark, since it may part two words or stand for
 * nothing. Each way to take the marks gives a form, and texts that share a form are equal. */
#pragma once

#include "engine/nodes/common/similar/synonyms.h"
#include "engine/record/path.h"

#define PLAIT_WEAK_MARK '\'' /* For apostrophes and full stops. */
#define PLAIT_STRONG_MARK '-'

typedef enum
{
  PLAIT_TEXT_PARTED,
  PLAIT_TEXT_JOINED,
  PLAIT_TEXT_MIXED, /* Only strong marks part words. */
  PLAIT_N_TEXT_FORMS,
} PlaitTextForm;

static inline gboolean
plait_is_word_break (char c)
{
  return c == ' ' || c == PLAIT_WEAK_MARK || c == PLAIT_STRONG_MARK;
}

/* Scratch space; each thread needs its own. */
typedef struct _PlaitWords PlaitWords;

/* @synonyms may be NULL, and must outlive it. */
PlaitWords *plait_words_new (const PlaitSynonyms *synonyms);
void plait_words_free (PlaitWords *words);

/* Both append a normal text, which is empty if there is no word: that of all that the JSON @value
 * holds, and that of all the fields of @row at @paths. */
void plait_words_append_value (PlaitWords *words, PlaitSpan value, GString *out);
void
plait_words_append_row (PlaitWords *words, const GPtrArray *paths, PlaitSpan row, GString *out);

/* Appends the words of the plain @text as they stand, and not in order. */
void plait_words_append_phrase (PlaitWords *words, PlaitSpan text, GString *out);

/* How many of the forms of a normal @text there are to try, from the first. */
guint plait_words_count_forms (PlaitSpan text);

/* The result is @text itself, or is valid until @words is next used. */
PlaitSpan plait_words_get_form (PlaitWords *words, PlaitSpan text, PlaitTextForm form);

/* Whether two normal texts share a form, and their numbers do not tell them apart. */
gboolean plait_words_are_equal (PlaitWords *words, PlaitSpan text, PlaitSpan other);

/* Whether both have as many marks between digits, but not the same digits at each: 1/2 and 2/1. */
gboolean plait_marked_numbers_differ (PlaitSpan text, PlaitSpan other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitWords, plait_words_free)
