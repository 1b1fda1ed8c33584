#include "engine/record/instant.h"

#include "engine/record/iso-time.h"

#define MINUTES_PER_DAY (24 * 60)
#define SHORTEST "20260403T0800Z"
#define MAX_DECIMALS 40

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

/* As in "2026-04-03 09:00-11:00", which is likelier a shift than a time with an offset. */
static gboolean
is_range (PlaitSpan text)
{
  return text.len > 16 && text.data[10] == ' ' && text.data[16] == '-';
}

/* Without the zeros at its end, or its point if those are all. */
static PlaitSpan
trim_fraction (PlaitSpan fraction)
{
  while (fraction.len > 0 && (fraction.len == 1 || fraction.data[fraction.len - 1] == '0'))
    fraction.len--;
  return fraction;
}

/* Without its marks, a time could be any two numbers, so it needs its T. */
static gboolean
take_day_and_clock (PlaitSpan *text, PlaitIsoTime *time)
{
  if (!plait_iso_take_day (text, time) || g_date_get_year (&time->day) < 2 ||
      g_date_get_year (&time->day) > 9998)
    return FALSE;

  gboolean has_t = plait_iso_take_mark (text, "Tt");

  return (has_t || plait_iso_take_mark (text, " ")) && plait_iso_take_clock (text, 2, time) &&
         time->hours <= 24 && (has_t || !time->lacks_marks);
}

static gboolean
read_offset (PlaitSpan text, int *minutes)
{
  plait_iso_take_mark (&text, " ");
  return plait_iso_take_offset (&text, minutes) && text.len == 0;
}

static PlaitSpan
read_instant (PlaitSpan text, gboolean needs_offset, PlaitInstant *instant)
{
  PlaitSpan rest = text;
  PlaitIsoTime time = { 0 };
  int offset = 0;

  if (text.len < strlen (SHORTEST) || !take_day_and_clock (&rest, &time))
    return PLAIT_ABSENT;

  /* A range has no offset, and goes by its start. Its end settles ties, as a fraction would. */
  PlaitSpan fraction = is_range (text) ? rest : trim_fraction (time.fraction);
  gboolean is_local = is_range (text) || (rest.len == 0 && !time.lacks_marks);

  if (fraction.len > MAX_DECIMALS || (is_local ? needs_offset : !read_offset (rest, &offset)))
    return PLAIT_ABSENT;

  int minutes = time.hours * 60 + time.minutes - offset;

  if (minutes < 0)
    g_date_subtract_days (&time.day, 1);
  else if (minutes >= MINUTES_PER_DAY)
    g_date_add_days (&time.day, (guint) (minutes / MINUTES_PER_DAY));
  return spell (&time.day, (minutes + MINUTES_PER_DAY) % MINUTES_PER_DAY, time.seconds, fraction,
                instant);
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

/* Takes one or two digits and a dot. Returns 0 if they are not there. */
static int
take_dotted_part (PlaitSpan *text)
{
  PlaitSpan digits = plait_span_take_digits (text);

  if (digits.len == 0 || digits.len > 2 || !plait_iso_take_mark (text, "."))
    return 0;
  return (digits.len == 2 ? 10 * (digits.data[0] - '0') : 0) + digits.data[digits.len - 1] - '0';
}

PlaitSpan
plait_instant_read_dotted (PlaitSpan text, PlaitInstant *instant)
{
  PlaitSpan rest = text;
  int day = take_dotted_part (&rest);
  int month = day > 0 ? take_dotted_part (&rest) : 0;
  PlaitSpan year = plait_span_take_digits (&rest);
  PlaitInstant iso;

  if (day > 31 || month == 0 || month > 12 || year.len != 4 || text.len > sizeof iso.text / 2)
    return PLAIT_ABSENT;

  char *start = rest.len == 0 ? instant->text : iso.text;
  char *at = put_pair (put_pair ((char *) memcpy (start, year.data, 4) + 4, '-', month), '-', day);

  if (rest.len == 0)
    return plait_span_between (start, at);

  plait_iso_take_mark (&rest, ",");
  *at++ = 'T';
  if (!plait_iso_take_mark (&rest, " "))
    return PLAIT_ABSENT;
  if (rest.len > 1 && rest.data[1] == ':')
    *at++ = '0';
  memcpy (at, rest.data, rest.len);
  return read_instant (plait_span_between (start, at + rest.len), FALSE, instant);
}
