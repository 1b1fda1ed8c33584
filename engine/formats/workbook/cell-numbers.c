#include "engine/formats/workbook/cell-numbers.h"

#include <math.h>

#include "engine/record/number.h"
#include "engine/record/spelled-number.h"

/* The nearest double is within this many units of a number's 17th digit. */
#define DOUBLE_ERROR 13

/* Room for 17 digits, and the zeros before them in a number that needs no exponent. */
#define MAX_PLAIN_BYTES 24

/* The point of a number such as -12.5 or 0.25, or its end if it has none. NULL for other text. */
static const char *
find_point (PlaitSpan text)
{
  const char *end = plait_span_end (text);
  const char *first = text.data + (text.len > 0 && text.data[0] == '-');
  const char *point = end;

  for (const char *at = first; at < end; at++)
    if (*at == '.' && point == end)
      point = at;
    else if (*at < '0' || *at > '9')
      return NULL;

  return point == first || point + 1 == end || (*first == '0' && point > first + 1) ? NULL : point;
}

gboolean
plait_cell_is_plain_number (PlaitSpan text)
{
  const char *end = plait_span_end (text);
  const char *point = text.len <= PLAIT_CELL_DIGITS + 1 ? find_point (text) : NULL;

  return point == end || (point != NULL && end[-1] != '0');
}

void
plait_digits_append (guint64 count, int width, GString *out)
{
  char digits[20];
  char *end = digits + sizeof digits;
  char *at = end;

  for (; count > 0 || end - at < width; count /= 10)
    *--at = (char) ('0' + count % 10);
  plait_append (out, plait_span_between (at, end));
}

gboolean
plait_digits_round_up (char *text, gsize len)
{
  for (gsize i = len; i-- > 0;)
    if (text[i] == '9')
      {
        text[i] = '0';
      }
    else if (g_ascii_isdigit (text[i]))
      {
        text[i]++;
        return TRUE;
      }

  return FALSE;
}

/* Rounds the digits themselves, which is many times quicker than a trip through a double. It
 * declines where the two could differ. */
static gboolean
append_rounded (PlaitSpan text, GString *out)
{
  char digits[MAX_PLAIN_BYTES + 2] = { 0 };
  const char *point = text.len <= MAX_PLAIN_BYTES ? find_point (text) : NULL;

  if (point == NULL || point == plait_span_end (text))
    return FALSE;

  memcpy (digits, text.data, text.len);
  gsize n_whole = (gsize) (point - text.data);
  gsize first = strspn (digits, "-0.");
  gsize len = MIN (text.len, first + PLAIT_CELL_DIGITS + (first < n_whole));
  int rest = (MAX (digits[len], '0') - '0') * 10 + MAX (digits[len + 1], '0') - '0';

  if (first == text.len || len <= n_whole + 1 || ABS (rest - 50) <= DOUBLE_ERROR ||
      (rest > 50 && !plait_digits_round_up (digits, len)))
    return FALSE;

  while (digits[len - 1] == '0')
    len--;
  plait_append (out, (PlaitSpan){ digits, len - (digits[len - 1] == '.') });
  return TRUE;
}

gboolean
plait_cell_append_number (PlaitSpan text, GString *out)
{
  char rounded[G_ASCII_DTOSTR_BUF_SIZE];
  PlaitNumber number;

  if (append_rounded (text, out))
    return TRUE;
  if (!plait_number_parse (text, &number))
    return FALSE;

  /* Only programs other than spreadsheets write longer whole numbers, and they mean each digit. */
  if (number.exponent.len == 0 && memchr (text.data, '.', text.len) == NULL)
    return plait_spelled_number_append (text, '.', out);

  g_autofree char *copy = plait_span_dup (text);
  double value = g_ascii_strtod (copy, NULL);
  if (!isfinite (value))
    return FALSE;

  g_ascii_formatd (rounded, sizeof rounded, "%." G_STRINGIFY (PLAIT_CELL_DIGITS) "g", value);
  plait_number_parse (plait_span_of_text (rounded), &number);
  plait_number_append_canonical (&number, out);
  return TRUE;
}
