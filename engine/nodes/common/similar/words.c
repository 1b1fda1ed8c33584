#include "engine/nodes/common/similar/words.h"

#include "engine/nodes/common/similar/signs.h"
#include "engine/record/key-rules.h"

#define FOLDING (PLAIT_KEY_UNICODE | PLAIT_KEY_IGNORE_CASE | PLAIT_KEY_IGNORE_ACCENTS)

#define LEFT_QUOTE 0x2018
#define RIGHT_QUOTE 0x2019
#define LETTER_APOSTROPHE 0x2BC
#define TATWEEL 0x640

struct _PlaitWords
{
  const PlaitSynonyms *synonyms;
  GString *plain;
  GString *phrase; /* The words so far, as they stand. */
  GString *changed;
  GArray *spans;
};

PlaitWords *
plait_words_new (const PlaitSynonyms *synonyms)
{
  PlaitWords *words = g_new (PlaitWords, 1);

  *words = (PlaitWords){ synonyms, g_string_new (NULL), g_string_new (NULL), g_string_new (NULL),
                         g_array_new (FALSE, FALSE, sizeof (PlaitSpan)) };
  return words;
}

void
plait_words_free (PlaitWords *words)
{
  g_string_free (words->plain, TRUE);
  g_string_free (words->phrase, TRUE);
  g_string_free (words->changed, TRUE);
  g_array_unref (words->spans);
  g_free (words);
}

/* The break that @c stands for, or 0 for a part of a word. */
static inline char
classify (gunichar c)
{
  if (c == '\'' || c == '.' || c == '`' || c == LEFT_QUOTE || c == RIGHT_QUOTE ||
      c == LETTER_APOSTROPHE)
    return PLAIT_WEAK_MARK;
  if (c < 0x80 ? g_ascii_isalnum (c) : g_unichar_isalnum (c) || g_unichar_ismark (c))
    return 0;
  return g_unichar_isspace (c) || g_unichar_iscntrl (c) ? ' ' : PLAIT_STRONG_MARK;
}

/* Hebrew and Arabic are mostly written without their vowels, and Arabic may be stretched. */
static inline gboolean
is_optional (gunichar c)
{
  return c >= 0x591 && c <= 0x6FF && (c == TATWEEL || g_unichar_ismark (c));
}

void
plait_words_append_phrase (PlaitWords *words, PlaitSpan text, GString *out)
{
  char pending = ' '; /* The strongest break since the last letter. */

  text = plait_key_rules_apply (FOLDING, text, words->plain);
  for (const char *at = text.data, *next; at < plait_span_end (text); at = next)
    {
      gunichar c = (guchar) *at < 0x80 ? (gunichar) *at : g_utf8_get_char (at);
      char kind = classify (c);
      char sign = kind != 0 ? plait_sign_read (text, at) : 0;

      next = g_utf8_next_char (at);
      if (kind != 0 && sign == 0)
        {
          if (pending != ' ' && (pending != PLAIT_STRONG_MARK || kind == ' '))
            pending = kind;
          continue;
        }
      if (is_optional (c))
        continue;

      if (pending != 0 && out->len > 0)
        g_string_append_c (out, pending);
      pending = 0;
      if (sign != 0)
        g_string_append_c (out, sign);
      for (const char *byte = at; byte < next && sign == 0; byte++)
        g_string_append_c (out, *byte);
    }
}

static void
add_value (PlaitWords *words, PlaitSpan value, const PlaitJsonIter *outer)
{
  PlaitKind kind = plait_json_kind (value);

  if (kind == PLAIT_KIND_ARRAY || kind == PLAIT_KIND_OBJECT)
    {
      g_auto (PlaitJsonIter) iter = plait_json_iter_within (outer, value);

      while (plait_json_iter_next (&iter))
        add_value (words, iter.value, &iter);
    }
  else if (kind != PLAIT_KIND_ABSENT && kind != PLAIT_KIND_NULL)
    plait_words_append_phrase (words, plait_json_text (value, words->plain), words->phrase);
}

static int
compare_words (gconstpointer a, gconstpointer b)
{
  return plait_span_compare (*(const PlaitSpan *) a, *(const PlaitSpan *) b);
}

static void
append_in_order (PlaitWords *words, PlaitSpan phrase, GString *out)
{
  const char *end = plait_span_end (phrase);

  g_array_set_size (words->spans, 0);
  for (const char *at = phrase.data; at < end;)
    {
      const char *space = memchr (at, ' ', (gsize) (end - at));
      PlaitSpan word = plait_span_between (at, space != NULL ? space : end);

      g_array_append_val (words->spans, word);
      at += word.len + (space != NULL);
    }

  g_array_sort (words->spans, compare_words);
  for (guint i = 0; i < words->spans->len; i++)
    plait_append (i > 0 ? g_string_append_c (out, ' ') : out,
                  g_array_index (words->spans, PlaitSpan, i));
}

static void
append_normal (PlaitWords *words, GString *out)
{
  PlaitSpan phrase = plait_span_of_string (words->phrase);

  if (words->synonyms != NULL)
    {
      plait_synonyms_replace (words->synonyms, phrase, words->plain,
                              g_string_truncate (words->changed, 0));
      phrase = plait_span_of_string (words->changed);
    }

  append_in_order (words, phrase, out);
}

void
plait_words_append_value (PlaitWords *words, PlaitSpan value, GString *out)
{
  g_string_truncate (words->phrase, 0);
  add_value (words, value, NULL);
  append_normal (words, out);
}

void
plait_words_append_row (PlaitWords *words, const GPtrArray *paths, PlaitSpan row, GString *out)
{
  g_string_truncate (words->phrase, 0);
  for (guint i = 0; i < paths->len; i++)
    add_value (words, plait_path_read (paths->pdata[i], row), NULL);
  append_normal (words, out);
}

guint
plait_words_count_forms (PlaitSpan text)
{
  gboolean has_weak = memchr (text.data, PLAIT_WEAK_MARK, text.len) != NULL;
  gboolean has_strong = memchr (text.data, PLAIT_STRONG_MARK, text.len) != NULL;

  return 1 + (guint) has_weak + (guint) has_strong;
}

PlaitSpan
plait_words_get_form (PlaitWords *words, PlaitSpan text, PlaitTextForm form)
{
  if (plait_words_count_forms (text) == 1)
    return text;

  g_string_truncate (words->phrase, 0);
  for (const char *at = text.data; at < plait_span_end (text); at++)
    if (*at == ' ' || !plait_is_word_break (*at))
      g_string_append_c (words->phrase, *at);
    else if (form == PLAIT_TEXT_PARTED || (form == PLAIT_TEXT_MIXED && *at == PLAIT_STRONG_MARK))
      g_string_append_c (words->phrase, ' ');

  append_in_order (words, plait_span_of_string (words->phrase),
                   g_string_truncate (words->changed, 0));
  return plait_span_of_string (words->changed);
}

static inline gboolean
is_between_digits (PlaitSpan text, gsize place)
{
  return text.data[place] != ' ' && plait_is_word_break (text.data[place]) && place > 0 &&
         place + 1 < text.len && g_ascii_isdigit (text.data[place - 1]) &&
         g_ascii_isdigit (text.data[place + 1]);
}

/* Counts the marks between digits, and sums a hash of the two numbers at each. */
static guint
survey_marked_numbers (PlaitSpan text, guint64 *sum)
{
  guint count = 0;

  *sum = 0;
  for (gsize place = 0; place < text.len; place++)
    {
      if (!is_between_digits (text, place))
        continue;

      gsize start = place;
      guint64 hash = 0;

      while (start > 0 && g_ascii_isdigit (text.data[start - 1]))
        start--;
      for (gsize i = start; i < text.len && (i == place || g_ascii_isdigit (text.data[i])); i++)
        hash = (hash ^ (i == place ? ' ' : (guchar) text.data[i])) * 0x100000001b3U;
      *sum += hash;
      count++;
    }

  return count;
}

gboolean
plait_marked_numbers_differ (PlaitSpan text, PlaitSpan other)
{
  guint64 sum;
  guint64 other_sum;
  guint count = survey_marked_numbers (text, &sum);

  return count > 0 && count == survey_marked_numbers (other, &other_sum) && sum != other_sum;
}

gboolean
plait_words_are_equal (PlaitWords *words, PlaitSpan text, PlaitSpan other)
{
  if (plait_span_equal (text, other))
    return TRUE;

  for (guint i = 0; i < plait_words_count_forms (text); i++)
    {
      plait_append (g_string_truncate (words->plain, 0), plait_words_get_form (words, text, i));
      for (guint j = 0; j < plait_words_count_forms (other); j++)
        if (plait_span_equal (plait_span_of_string (words->plain),
                              plait_words_get_form (words, other, j)))
          return !plait_marked_numbers_differ (text, other);
    }

  return FALSE;
}
