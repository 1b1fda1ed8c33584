/* Tells signs that mean something from punctuation: 1.5 is not 15, -3 is not 3, and C++ is not C#.
 * Such a sign stays in a normal text (words.h), as a part of its word. */
#pragma once

#include "engine/base/span.h"

/* What two of them become, which is no break between words. */
#define PLAIT_DECIMAL_MARK '.'
#define PLAIT_MINUS '~'

/* What the character that is @at in the plain @text becomes, or 0 if it is no such sign. */
char plait_sign_read (PlaitSpan text, const char *at);

/* Whether the @mark in @text may start a fraction. It does not in 13.4.2026, and 1,500 is likelier
 * to be a whole number. */
gboolean plait_may_be_decimal_mark (PlaitSpan text, const char *mark);

static inline gboolean
plait_is_in_number (char c)
{
  return g_ascii_isdigit (c) || c == PLAIT_DECIMAL_MARK || c == PLAIT_MINUS;
}
