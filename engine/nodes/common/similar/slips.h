/* Counts slips of the hand between two words of a normal text (words.h): letters that are added,
 * dropped, changed or swapped. One slip spoils up to four grams, which is most of a short name, so
 * grams alone would miss such pairs. */
#pragma once

#include "engine/base/span.h"

#define PLAIT_MAX_SLIPS 3
#define PLAIT_TOO_MANY_SLIPS (PLAIT_MAX_SLIPS + 1)

/* Returns PLAIT_TOO_MANY_SLIPS if they are more than words of that length may have. A digit, an
 * ideograph or a very short word never slips. */
guint plait_slips_count (PlaitSpan word, PlaitSpan other);

static inline gboolean
plait_may_slip (gunichar c)
{
  return c < 0x80 ? g_ascii_isalpha (c) : !g_unichar_isdigit (c) && !g_unichar_iswide (c);
}

/* In characters, not bytes. */
static inline guint
plait_count_letters (PlaitSpan word)
{
  guint count = 0;

  for (gsize i = 0; i < word.len; i++)
    count += (word.data[i] & 0xc0) != 0x80;
  return count;
}
