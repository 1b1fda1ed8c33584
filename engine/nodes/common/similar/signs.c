#include "engine/nodes/common/similar/signs.h"

#define MINUS_SIGN 0x2212

/* With more, the mark may just as well group thousands or the parts of a code. */
#define MAX_DECIMALS 2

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

/* As in 1.5, 0,125 and 1,234.50; but not in 1,500, 1.2.3 or 14.03.26. */
static gboolean
is_decimal_mark (PlaitSpan text, const char *mark)
{
  gssize before = count_digits (text, mark, -1);
  gssize after = count_digits (text, mark, 1);
  char next_mark = peek (text, mark, after + 1);

  if (before == 0 || after == 0 ||
      (peek (text, mark, -before - 1) == *mark &&
       g_ascii_isdigit (peek (text, mark, -before - 2))) ||
      ((next_mark == '.' || next_mark == ',') && g_ascii_isdigit (peek (text, mark, after + 2))))
    return FALSE;
  return after <= MAX_DECIMALS || (before == 1 && mark[-1] == '0');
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
