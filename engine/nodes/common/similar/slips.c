#include "engine/nodes/common/similar/slips.h"

#include "engine/nodes/common/similar/words.h"

/* A text may have one slip in this many letters. */
#define LETTERS_PER_SLIP 5

/* How long a word must be to have one slip, and to have two. */
#define LETTERS_FOR_ONE 4
#define LETTERS_FOR_TWO 6

#define MAX_WORDS 32
#define TOO_MANY (PLAIT_MAX_SLIPS + 1)

typedef struct
{
  PlaitSpan words[MAX_WORDS]; /* Those that are accounted for are absent. */
  guint count;
  guint n_letters;
} Words;

static guint
count_letters (PlaitSpan word)
{
  guint count = 0;

  for (gsize i = 0; i < word.len; i++)
    count += (word.data[i] & 0xc0) != 0x80;
  return count;
}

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

  words->n_letters = count_letters (text) + 1 - words->count;
  return TRUE;
}

/* 0 if it is empty. */
static inline gunichar
get_first (PlaitSpan word)
{
  if (word.len == 0)
    return 0;
  return (guchar) *word.data < 0x80 ? (gunichar) *word.data : g_utf8_get_char (word.data);
}

static inline PlaitSpan
skip_first (PlaitSpan word)
{
  return word.len > 0 ? plait_span_between (g_utf8_next_char (word.data), plait_span_end (word))
                      : word;
}

static inline gboolean
may_slip (gunichar c)
{
  return c < 0x80 ? g_ascii_isalpha (c) : !g_unichar_isdigit (c) && !g_unichar_iswide (c);
}

/* How many slips make one word into the other, if that is at most @limit; else TOO_MANY. */
static guint
count_slips (PlaitSpan a, PlaitSpan b, guint limit)
{
  while (a.len > 0 && get_first (a) == get_first (b))
    {
      a = skip_first (a);
      b = skip_first (b);
    }

  if (a.len + b.len == 0 || limit == 0)
    return a.len + b.len == 0 ? 0 : TOO_MANY;

  PlaitSpan rest_a = skip_first (a);
  PlaitSpan rest_b = skip_first (b);
  gboolean slips_a = may_slip (get_first (a));
  gboolean slips_b = may_slip (get_first (b));
  guint counts[] = {
    slips_a ? count_slips (rest_a, b, limit - 1) : TOO_MANY,
    slips_b ? count_slips (a, rest_b, limit - 1) : TOO_MANY,
    slips_a && slips_b ? count_slips (rest_a, rest_b, limit - 1) : TOO_MANY,
    slips_a && slips_b && get_first (a) == get_first (rest_b) && get_first (b) == get_first (rest_a)
        ? count_slips (skip_first (rest_a), skip_first (rest_b), limit - 1)
        : TOO_MANY,
  };
  guint least = TOO_MANY;

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    least = MIN (least, counts[i] + 1);
  return least;
}

/* Takes the word out of @others that @word is fewest slips from, up to @limit, and returns how
 * many. */
static guint
take_word (Words *others, PlaitSpan word, guint limit)
{
  guint least = TOO_MANY;
  guint found = 0;

  for (guint i = 0; i < others->count && least > 0; i++)
    {
      if (plait_span_is_absent (others->words[i]))
        continue;

      guint n_letters = limit > 0 ? MAX (count_letters (word), count_letters (others->words[i]))
                                  : 0;
      guint allowed = (guint) (n_letters >= LETTERS_FOR_ONE) +
                      (guint) (n_letters >= LETTERS_FOR_TWO);
      guint count = count_slips (word, others->words[i], MIN (allowed, limit));

      found = count < least ? i : found;
      least = MIN (least, count);
    }

  if (least < TOO_MANY)
    others->words[found] = PLAIT_ABSENT;
  return least;
}

float
plait_slips_compare (PlaitSpan text, PlaitSpan other)
{
  Words own;
  Words others;
  guint count = 0;

  if (!split (text, &own) || !split (other, &others) || own.count != others.count)
    return 0;

  guint n_letters = MAX (own.n_letters, others.n_letters);
  guint limit = MIN (n_letters / LETTERS_PER_SLIP, PLAIT_MAX_SLIPS);

  /* The words that both have go first, so that no other takes their place. */
  for (guint i = 0; i < own.count; i++)
    if (take_word (&others, own.words[i], 0) == 0)
      own.words[i] = PLAIT_ABSENT;
  for (guint i = 0; i < own.count && count <= limit; i++)
    if (!plait_span_is_absent (own.words[i]))
      count += take_word (&others, own.words[i], limit - count);

  return count <= limit && n_letters > 0 ? 1 - (float) count / (float) n_letters : 0;
}
