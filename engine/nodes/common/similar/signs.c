#include "engine/nodes/common/similar/signs.h"

#define MINUS_SIGN 0x2212

#define GROUP_DIGITS 3

/* The byte that is @offset from @at, or a space beyond the ends of @text. */
static inline char
peek (PlaitSpan text, const char *at, gssize offset)
{
  gssize place = at - text.data + offset;

  return place >= 0 && (gsize) place < text.len ? text.data[place] : ' ';
}

/* How many digits there are from next to @at, going by @step. */
static gssize
count_digits (PlaitSpan text, const char *at, gssize step)
{
  gssize count = 0;

  while (g_ascii_isdigit (peek (text, at, step * (count + 1))))
    count++;
  return count;
}

static inline gboolean
is_point (char c)
{
  return c == '.' || c == ',';
}

gboolean
plait_may_be_decimal_mark (PlaitSpan text, const char *mark)
{
  gssize before = count_digits (text, mark, -1);
  gssize after = count_digits (text, mark, 1);

  if (!is_point (*mark) || before == 0 || after == 0 ||
      (is_point (peek (text, mark, after + 1)) && g_ascii_isdigit (peek (text, mark, after + 2))))
    return FALSE;
  if (is_point (peek (text, mark, -before - 1)) && g_ascii_isdigit (peek (text, mark, -before - 2)))
    return mark[-before - 1] != *mark;
  return after != GROUP_DIGITS || before > GROUP_DIGITS || mark[-before] == '0';
}

/* As in 1.5 and 0,125; but 555.0117 may just as well be a code. */
static gboolean
is_decimal_mark (PlaitSpan text, const char *mark)
{
  return plait_may_be_decimal_mark (text, mark) &&
         (count_digits (text, mark, 1) < GROUP_DIGITS ||
          (mark[-1] == '0' && count_digits (text, mark, -1) == 1));
}

/* As in A+, C++ and F#, where the sign is all that tells one from another. */
static gboolean
ends_lone_letter (PlaitSpan text, const char *sign)
{
  gssize letter = *sign == '+' && peek (text, sign, -1) == '+' ? -2 : -1;
  char before = peek (text, sign, letter - 1);

  return g_ascii_isalpha (peek (text, sign, letter)) && (before == ' ' || before == '(') &&
         !g_ascii_isalnum (peek (text, sign, 1));
}

char
plait_sign_read (PlaitSpan text, const char *at)
{
  switch (g_utf8_get_char (at))
    {
    case '.':
    case ',':
      return is_decimal_mark (text, at) ? PLAIT_DECIMAL_MARK : 0;
    case '-':
    case MINUS_SIGN:
      return peek (text, at, -1) == ' ' && g_ascii_isdigit (peek (text, g_utf8_next_char (at), 0))
                 ? PLAIT_MINUS
                 : 0;
    case '+':
    case '#':
      return ends_lone_letter (text, at) ? *at : 0;
    default:
      return 0;
    }
}
