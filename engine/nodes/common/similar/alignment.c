#include "engine/nodes/common/similar/alignment.h"

#include "engine/nodes/common/similar/slips.h"
#include "engine/nodes/common/similar/words.h"

/* A text may have one slip in this many letters. */
#define LETTERS_PER_SLIP 5

/* What likeness is lost for each word that is shortened, and for spaces that only one text has. */
#define COST_OF_SHORTENING 0.15f
#define COST_OF_SPACING 0.05f

/* So that XL is not short for XXL, nor II for III. */
#define LEAST_LETTERS_SAVED 2
#define LEAST_LETTERS_IN_FULL 4

#define MAX_WORDS 32

typedef struct
{
  PlaitSpan words[MAX_WORDS];
  guint count;
  guint n_left; /* The words without a counterpart come first. */
  guint n_letters;
} Words;

/* Returns how far @word is from @other, or PLAIT_TOO_MANY_SLIPS if it is another word. */
typedef guint (*DistanceFunc) (PlaitSpan word, PlaitSpan other);

/* Returns FALSE if it has too many. */
static gboolean
split (PlaitSpan text, Words *words)
{
  const char *start = text.data;

  words->count = 0;
  for (const char *at = start; at <= plait_span_end (text); at++)
    if (at == plait_span_end (text) || plait_is_word_break (*at))
      {
        if (words->count == MAX_WORDS)
          return FALSE;
        words->words[words->count++] = plait_span_between (start, at);
        start = at + 1;
      }

  words->n_left = words->count;
  words->n_letters = plait_count_letters (text) + 1 - words->count;
  return TRUE;
}

static void
set_aside (Words *words, guint place)
{
  PlaitSpan word = words->words[place];

  words->words[place] = words->words[--words->n_left];
  words->words[words->n_left] = word;
}

/* Pairs each word that is left with the nearest of the others, and returns the sum of distances. */
static inline guint
pair_off (Words *own, Words *others, DistanceFunc measure)
{
  guint sum = 0;

  for (guint i = own->n_left; i-- > 0;)
    {
      guint least = PLAIT_TOO_MANY_SLIPS;
      guint found = 0;

      for (guint j = 0; j < others->n_left && least > 0; j++)
        {
          guint distance = measure (own->words[i], others->words[j]);

          found = distance < least ? j : found;
          least = MIN (least, distance);
        }

      if (least == PLAIT_TOO_MANY_SLIPS)
        continue;

      set_aside (own, i);
      set_aside (others, found);
      sum += least;
    }

  return sum;
}

static guint
measure_equal (PlaitSpan word, PlaitSpan other)
{
  return plait_span_equal (word, other) ? 0 : PLAIT_TOO_MANY_SLIPS;
}

static gboolean
is_plain_word (PlaitSpan word)
{
  for (const char *at = word.data; at < plait_span_end (word); at = g_utf8_next_char (at))
    if (!plait_may_slip (g_utf8_get_char (at)))
      return FALSE;
  return TRUE;
}

/* Whether @word starts as @full does, and has some more of its letters in order: Corp, Ltd, Blvd.
 */
static gboolean
is_short_for (PlaitSpan word, PlaitSpan full)
{
  const char *at = word.data;

  if (*at != *full.data || g_utf8_get_char (at) != g_utf8_get_char (full.data) ||
      !is_plain_word (full) ||
      plait_count_letters (full) <
          MAX (plait_count_letters (word) + LEAST_LETTERS_SAVED, LEAST_LETTERS_IN_FULL))
    return FALSE;

  for (const char *in_full = full.data;
       in_full < plait_span_end (full) && at < plait_span_end (word);
       in_full = g_utf8_next_char (in_full))
    if (g_utf8_get_char (in_full) == g_utf8_get_char (at))
      at = g_utf8_next_char (at);
  return at == plait_span_end (word);
}

static guint
measure_shortened (PlaitSpan word, PlaitSpan other)
{
  return (word.len < other.len ? is_short_for (word, other) : is_short_for (other, word))
             ? 1
             : PLAIT_TOO_MANY_SLIPS;
}

/* Sets aside words of @parts that spell @whole when they are run together. */
static gboolean
take_parts (Words *parts, PlaitSpan whole)
{
  Words rest = *parts;

  while (whole.len > 0)
    {
      guint found = 0;
      gsize longest = 0;

      for (guint i = 0; i < rest.n_left; i++)
        if (rest.words[i].len > longest && rest.words[i].len <= whole.len &&
            memcmp (rest.words[i].data, whole.data, rest.words[i].len) == 0)
          longest = rest.words[found = i].len;
      if (longest == 0)
        return FALSE;

      set_aside (&rest, found);
      whole = (PlaitSpan){ whole.data + longest, whole.len - longest };
    }

  *parts = rest;
  return TRUE;
}

/* Returns how many words of @wholes are several of @parts. */
static guint
pair_run_together (Words *wholes, Words *parts)
{
  guint before = wholes->n_left;

  for (guint i = wholes->n_left; i-- > 0 && parts->n_left > 1;)
    if (take_parts (parts, wholes->words[i]))
      set_aside (wholes, i);
  return before - wholes->n_left;
}

static gboolean
is_code (PlaitSpan word)
{
  gboolean is_numeral = TRUE;

  for (gsize i = 0; i < word.len; i++)
    {
      if (g_ascii_isgraph (word.data[i]) && !g_ascii_isalpha (word.data[i]))
        return TRUE;
      is_numeral &= strchr ("ivxl", word.data[i]) != NULL;
    }

  return is_numeral || word.len == 1;
}

/* Chinese or Thai has no spaces, so what looks like one word may be a whole name. */
static gboolean
is_unspaced (PlaitSpan word)
{
  for (const char *at = word.data; at < plait_span_end (word); at = g_utf8_next_char (at))
    {
      GUnicodeBreakType type = (guchar) *at < 0x80 ? G_UNICODE_BREAK_ALPHABETIC
                                                   : g_unichar_break_type (g_utf8_get_char (at));

      if (type == G_UNICODE_BREAK_IDEOGRAPHIC || type == G_UNICODE_BREAK_COMPLEX_CONTEXT)
        return TRUE;
    }

  return FALSE;
}

static gboolean
has_left (const Words *words, gboolean (*test) (PlaitSpan word))
{
  for (guint i = 0; i < words->n_left; i++)
    if (test (words->words[i]))
      return TRUE;
  return FALSE;
}

PlaitAlignment
plait_align_words (PlaitSpan text, PlaitSpan other)
{
  Words own;
  Words others;

  if (text.len == 0 || other.len == 0 || !split (text, &own) || !split (other, &others))
    return (PlaitAlignment){ 0 };

  /* The surest pairs go first, so that no other word takes their place. */
  pair_off (&own, &others, measure_equal);

  gboolean is_respaced = pair_run_together (&own, &others) + pair_run_together (&others, &own) > 0;
  guint n_slips = pair_off (&own, &others, plait_slips_count);
  guint n_shortened = pair_off (&own, &others, measure_shortened);
  guint n_letters = MAX (own.n_letters, others.n_letters);

  if (has_left (&own, is_unspaced) && has_left (&others, is_unspaced))
    return (PlaitAlignment){ 0 };
  if (own.n_left + others.n_left > 0)
    return (PlaitAlignment){
      .conflict = MIN ((float) own.n_left / (float) own.count,
                       (float) others.n_left / (float) others.count),
      .n_unpaired = MAX (own.n_left, others.n_left),
      .codes_differ = has_left (&own, is_code) && has_left (&others, is_code),
    };
  if (plait_marked_numbers_differ (text, other))
    return (PlaitAlignment){ 0, 1 / (float) MIN (own.count, others.count), 1, TRUE };
  if (n_slips > MIN (n_letters / LETTERS_PER_SLIP, PLAIT_MAX_SLIPS) || 2 * n_shortened > own.count)
    return (PlaitAlignment){ 0 };

  float loss = (float) n_slips / (float) n_letters + COST_OF_SHORTENING * (float) n_shortened +
               (is_respaced ? COST_OF_SPACING : 0);

  return (PlaitAlignment){ .likeness = MAX (1 - loss, 0) };
}
