#include "engine/record/duration.h"

#include "engine/record/iso-time.h"
#include "engine/record/number.h"

#define MAX_HOUR_DIGITS 12
#define MAX_DECIMALS 30

/* Follows "99:", and so stands before the hours that take more than two digits. */
#define PAST_TWO_DIGITS "99;"

static gboolean
is_below_sixty (PlaitSpan digits)
{
  return digits.len == 2 && digits.data[0] < '6';
}

/* Puts a @mark, unless that is 0, and @digits with zeros before them up to @width. */
static char *
put (char *at, char mark, PlaitSpan digits, gsize width)
{
  if (mark != 0)
    *at++ = mark;
  memset (at, '0', width - digits.len);
  memcpy (at + width - digits.len, digits.data, digits.len);
  return at + width;
}

/* The greater the size, the earlier it comes. */
static PlaitSpan
negate (char *start, char *end)
{
  for (char *at = start + 1; at < end; at++)
    *at = (char) ('z' - (*at - '.'));
  *start = '-';
  *end = '~';
  return plait_span_between (start, end + 1);
}

PlaitSpan
plait_duration_read (PlaitSpan text, PlaitInstant *room)
{
  gboolean is_negative = plait_iso_take_mark (&text, "-");
  PlaitSpan hours = plait_span_take_digits (&text);

  if (hours.len == 0 || hours.len > MAX_HOUR_DIGITS || !plait_iso_take_mark (&text, ":"))
    return PLAIT_ABSENT;

  PlaitSpan minutes = plait_span_take_digits (&text);
  gboolean has_seconds = plait_iso_take_mark (&text, ":");
  PlaitSpan seconds = has_seconds ? plait_span_take_digits (&text) : PLAIT_SPAN ("00");
  PlaitSpan fraction = has_seconds && plait_iso_take_mark (&text, ".")
                           ? plait_span_take_digits (&text)
                           : PLAIT_SPAN ("");

  if (text.len > 0 || !is_below_sixty (minutes) || !is_below_sixty (seconds) ||
      fraction.len > MAX_DECIMALS)
    return PLAIT_ABSENT;

  char *at = room->text + is_negative;

  hours = plait_digits_skip_zeros (hours);
  while (fraction.len > 0 && fraction.data[fraction.len - 1] == '0')
    fraction.len--;
  if (hours.len > 2)
    at = g_stpcpy (at, PAST_TWO_DIGITS);
  at = put (at, 0, hours, hours.len > 2 ? MAX_HOUR_DIGITS : 2);
  at = put (at, ':', minutes, 2);
  at = put (at, ':', seconds, 2);
  at = put (at, '.', fraction, fraction.len);
  return is_negative ? negate (room->text, at) : plait_span_between (room->text, at);
}
