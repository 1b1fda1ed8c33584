#include "engine/record/instant.h"

#define MINUTES_PER_DAY (24 * 60)
#define SHORTEST "20260403T0800Z"
#define MAX_DECIMALS 40

typedef struct
{
  const char *at;
  const char *end;
  gboolean has_failed;
} Cursor;

static gboolean
accept (Cursor *cursor, const char *characters)
{
  gboolean is_there = cursor->at < cursor->end && *cursor->at != '\0' &&
                      strchr (characters, *cursor->at) != NULL;

  cursor->at += is_there;
  return is_there;
}

static gboolean
is_at_digit (const Cursor *cursor)
{
  return cursor->at < cursor->end && g_ascii_isdigit (*cursor->at);
}

/* Takes @n_digits, after a @mark that may be left out. */
static int
take_number (Cursor *cursor, const char *mark, int n_digits, int most)
{
  int value = 0;

  accept (cursor, mark);
  for (; n_digits > 0 && is_at_digit (cursor); n_digits--)
    value = value * 10 + (*cursor->at++ - '0');

  cursor->has_failed |= n_digits > 0 || value > most;
  return value;
}

static int
take_optional_number (Cursor *cursor, int most)
{
  return accept (cursor, ":") || is_at_digit (cursor) ? take_number (cursor, "", 2, most) : 0;
}

/* With its point, and without zeros at its end. */
static PlaitSpan
take_fraction (Cursor *cursor)
{
  const char *start = cursor->at;
  const char *end = start;

  if (accept (cursor, ".,"))
    while (is_at_digit (cursor))
      end = *cursor->at++ != '0' ? cursor->at : end;

  cursor->has_failed |= end - start > MAX_DECIMALS;
  return plait_span_between (start, end);
}

/* In minutes. */
static int
take_offset (Cursor *cursor)
{
  accept (cursor, " ");
  if (accept (cursor, "Zz"))
    return 0;

  int sign = accept (cursor, "-") ? -1 : 1;

  cursor->has_failed |= sign > 0 && !accept (cursor, "+");

  int hours = take_number (cursor, "", 2, 23);

  return sign * (hours * 60 + take_optional_number (cursor, 59));
}

static char *
put_pair (char *at, char mark, int value)
{
  *at++ = mark;
  *at++ = (char) ('0' + value / 10 % 10);
  *at++ = (char) ('0' + value % 10);
  return at;
}

static PlaitSpan
spell (const GDate *day, int minutes, int second, PlaitSpan fraction, PlaitInstant *instant)
{
  int year = g_date_get_year (day);
  char *at = instant->text;

  *at++ = (char) ('0' + year / 1000);
  at = put_pair (at, (char) ('0' + year / 100 % 10), year);
  at = put_pair (at, '-', (int) g_date_get_month (day));
  at = put_pair (at, '-', g_date_get_day (day));
  at = put_pair (at, 'T', minutes / 60);
  at = put_pair (at, ':', minutes % 60);
  at = put_pair (at, ':', second);

  memcpy (at, fraction.data, fraction.len);
  *at = '.';
  return plait_span_between (instant->text, at + fraction.len);
}

/* Without its marks, a time could be any two numbers. */
static gboolean
is_extended (PlaitSpan text)
{
  return text.data[4] == '-' && text.data[7] == '-' && text.data[13] == ':';
}

/* As in "2026-04-03 09:00-11:00", which is likelier a shift than a time with an offset. */
static gboolean
is_range (PlaitSpan text)
{
  return text.len > 16 && text.data[10] == ' ' && text.data[16] == '-';
}

/* A range has no offset, and goes by its start. Its end settles ties, as a fraction would. */
static PlaitSpan
take_end_of_range (Cursor *cursor, gboolean needs_offset)
{
  PlaitSpan end = plait_span_between (cursor->at, cursor->end);

  cursor->has_failed |= needs_offset || end.len > MAX_DECIMALS;
  cursor->at = cursor->end;
  return end;
}

static PlaitSpan
read_instant (PlaitSpan text, gboolean needs_offset, PlaitInstant *instant)
{
  if (text.len < strlen (SHORTEST) || !g_ascii_isdigit (text.data[0]))
    return PLAIT_ABSENT;

  Cursor cursor = { text.data, plait_span_end (text), FALSE };
  int year = take_number (&cursor, "", 4, 9998);
  int month = take_number (&cursor, "-", 2, 12);
  int day = take_number (&cursor, "-", 2, 31);

  if (cursor.has_failed || year < 2 || !accept (&cursor, is_extended (text) ? "Tt " : "Tt"))
    return PLAIT_ABSENT;

  int hour = take_number (&cursor, "", 2, 24);
  int minutes = hour * 60 + take_number (&cursor, ":", 2, 59);
  int second = take_optional_number (&cursor, 60);
  PlaitSpan fraction = take_fraction (&cursor);
  GDate date;

  if (is_range (text))
    fraction = take_end_of_range (&cursor, needs_offset);
  else if (needs_offset || cursor.at < cursor.end || !is_extended (text))
    minutes -= take_offset (&cursor);
  if (cursor.has_failed || cursor.at < cursor.end ||
      !g_date_valid_dmy ((GDateDay) day, (GDateMonth) month, (GDateYear) year))
    return PLAIT_ABSENT;

  g_date_clear (&date, 1);
  g_date_set_dmy (&date, (GDateDay) day, (GDateMonth) month, (GDateYear) year);
  if (minutes < 0)
    g_date_subtract_days (&date, 1);
  else if (minutes >= MINUTES_PER_DAY)
    g_date_add_days (&date, (guint) (minutes / MINUTES_PER_DAY));
  return spell (&date, (minutes + MINUTES_PER_DAY) % MINUTES_PER_DAY, second, fraction, instant);
}

PlaitSpan
plait_instant_read (PlaitSpan text, PlaitInstant *instant)
{
  return read_instant (text, TRUE, instant);
}

PlaitSpan
plait_instant_read_assuming_utc (PlaitSpan text, PlaitInstant *instant)
{
  return read_instant (text, FALSE, instant);
}
