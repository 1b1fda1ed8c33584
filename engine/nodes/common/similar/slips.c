#include "engine/nodes/common/similar/slips.h"

/* How long a word must be to have one slip, and to have two. */
#define LETTERS_FOR_ONE 4
#define LETTERS_FOR_TWO 6

#define TOO_MANY PLAIT_TOO_MANY_SLIPS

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
  gboolean slips_a = plait_may_slip (get_first (a));
  gboolean slips_b = plait_may_slip (get_first (b));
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

guint
plait_slips_count (PlaitSpan word, PlaitSpan other)
{
  guint n_letters = MAX (plait_count_letters (word), plait_count_letters (other));

  return count_slips (
      word, other, (guint) (n_letters >= LETTERS_FOR_ONE) + (guint) (n_letters >= LETTERS_FOR_TWO));
}
