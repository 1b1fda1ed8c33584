#include "engine/nodes/common/similar/synonyms.h"

#include "engine/nodes/common/similar/words.h"
#include "engine/record/names.h"

/* A phrase is known by its letters alone, so that L.L.C. is LLC. */
struct _PlaitSynonyms
{
  PlaitNames *letters;
  GPtrArray *phrases; /* Numbered as @letters are. */
  GArray *leaders;    /* For each, the number of one that stands for it, or else its own. */
  gsize longest;
};

static guint
find_leader (const PlaitSynonyms *synonyms, guint number)
{
  while (g_array_index (synonyms->leaders, guint, number) != number)
    number = g_array_index (synonyms->leaders, guint, number);
  return number;
}

/* A word in full still resembles its misspellings. A sign such as & has no letters, so the words
 * that are its synonyms vanish with it. */
static gboolean
leads (const PlaitSynonyms *synonyms, guint one, guint other)
{
  gsize length = plait_names_get (synonyms->letters, one).len;
  gsize other_length = plait_names_get (synonyms->letters, other).len;

  return length == 0 || (other_length > 0 && length >= other_length);
}

static guint
add_phrase (PlaitSynonyms *synonyms, PlaitWords *words, PlaitSpan json)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) phrase = g_string_new (NULL);

  plait_words_append_phrase (words, plait_json_text (json, scratch), phrase);
  g_string_truncate (scratch, 0);
  for (const char *at = phrase->str; *at != '\0'; at++)
    if (!plait_is_word_break (*at))
      g_string_append_c (scratch, *at);

  guint number = plait_names_add (synonyms->letters, plait_span_of_string (scratch));

  if (number == synonyms->phrases->len)
    {
      g_ptr_array_add (synonyms->phrases, g_strdup (phrase->str));
      g_array_append_val (synonyms->leaders, number);
      synonyms->longest = MAX (synonyms->longest, scratch->len);
    }
  return find_leader (synonyms, number);
}

static void
add_set (PlaitSynonyms *synonyms, PlaitWords *words, PlaitSpan set)
{
  guint leader = PLAIT_NO_NAME;

  for (PlaitJsonIter iter = plait_json_iter (set); plait_json_iter_next (&iter);)
    {
      guint other = add_phrase (synonyms, words, iter.value);
      guint before = leader != PLAIT_NO_NAME ? leader : other;

      leader = leads (synonyms, before, other) ? before : other;
      g_array_index (synonyms->leaders, guint, before) = leader;
      g_array_index (synonyms->leaders, guint, other) = leader;
    }
}

PlaitSynonyms *
plait_synonyms_new (PlaitSpan sets)
{
  if (plait_json_count (sets) == 0)
    return NULL;

  g_autoptr (PlaitWords) words = plait_words_new (NULL);
  PlaitSynonyms *synonyms = g_new (PlaitSynonyms, 1);

  *synonyms = (PlaitSynonyms){ plait_names_new (), g_ptr_array_new_with_free_func (g_free),
                               .leaders = g_array_new (FALSE, FALSE, sizeof (guint)) };
  for (PlaitJsonIter iter = plait_json_iter (sets); plait_json_iter_next (&iter);)
    add_set (synonyms, words, iter.value);
  return synonyms;
}

void
plait_synonyms_free (PlaitSynonyms *synonyms)
{
  plait_names_free (synonyms->letters);
  g_ptr_array_unref (synonyms->phrases);
  g_array_unref (synonyms->leaders);
  g_free (synonyms);
}

/* Takes the longest synonym off the start of @rest, or else one word, and returns what replaces it.
 */
static PlaitSpan
take_words (const PlaitSynonyms *synonyms, PlaitSpan *rest, GString *letters)
{
  const char *end = plait_span_end (*rest);
  const char *taken_to = rest->data;
  PlaitSpan replacement = PLAIT_SPAN ("");
  gboolean is_first = TRUE;

  g_string_truncate (letters, 0);
  for (const char *at = rest->data; at < end && letters->len <= synonyms->longest; at += at < end)
    {
      while (at < end && !plait_is_word_break (*at))
        g_string_append_c (letters, *at++);

      guint number = plait_names_find (synonyms->letters, plait_span_of_string (letters));

      if (number != PLAIT_NO_NAME)
        replacement = plait_span_of_text (synonyms->phrases->pdata[find_leader (synonyms, number)]);
      else if (is_first)
        replacement = plait_span_between (rest->data, at);
      if (number != PLAIT_NO_NAME || is_first)
        taken_to = at;
      is_first = FALSE;
    }

  *rest = plait_span_between (taken_to, end);
  return replacement;
}

void
plait_synonyms_replace (const PlaitSynonyms *synonyms,
                        PlaitSpan phrase,
                        GString *scratch,
                        GString *out)
{
  gsize start = out->len;
  char pending = ' ';

  while (phrase.len > 0)
    {
      PlaitSpan words = take_words (synonyms, &phrase, scratch);

      if (words.len > 0 && out->len > start)
        g_string_append_c (out, pending);
      plait_append (out, words);
      if (phrase.len == 0)
        break;

      pending = words.len > 0 ? phrase.data[0] : ' ';
      phrase = (PlaitSpan){ phrase.data + 1, phrase.len - 1 };
    }
}
