#include "engine/formats/workbook/serial-dates.h"

#include <math.h>

#include "engine/formats/workbook/cell-numbers.h"
#include "engine/record/number.h"

#define MS_PER_SECOND 1000
#define MS_PER_MINUTE 60000
#define MS_PER_HOUR 3600000

#define DAY_OF_1900 693594 /* Day 0 of each date system, as GDate counts days. */
#define DAY_OF_1904 695056
#define LAST_DAY 3652059  /* The end of 9999. */
#define FALSE_LEAP_DAY 60 /* Spreadsheets count a 29 February in 1900. */

#define DAYS_PER_LEAP_YEAR 366
#define MAX_WHOLE_DIGITS 12

/* Appends @before, unless it is NUL, and at least @width digits. */
static void
append_field (GString *out, char before, gint64 value, int width)
{
  if (before != '\0')
    g_string_append_c (out, before);
  plait_digits_append ((guint64) value, width, out);
}

static void
append_clock (GString *out, char before, gint64 time)
{
  append_field (out, before, time / MS_PER_HOUR, 2);
  append_field (out, ':', time / MS_PER_MINUTE % 60, 2);
  append_field (out, ':', time / MS_PER_SECOND % 60, 2);
  if (time % MS_PER_SECOND != 0)
    append_field (out, '.', time % MS_PER_SECOND, 3);
}

static gboolean
append_duration (GString *out, gint64 time)
{
  append_clock (out, time < 0 ? '-' : '\0', ABS (time));
  return TRUE;
}

/* @time is since the start of @day, and may reach past its end. */
static gboolean
append_moment (GString *out, gint64 day, gint64 time)
{
  GDate date;

  day += time / PLAIT_MS_PER_DAY;
  if (day > LAST_DAY)
    return FALSE;

  g_date_clear (&date, 1);
  g_date_set_julian (&date, (guint32) day);
  append_field (out, '\0', g_date_get_year (&date), 4);
  append_field (out, '-', g_date_get_month (&date), 2);
  append_field (out, '-', g_date_get_day (&date), 2);
  if (time % PLAIT_MS_PER_DAY != 0)
    append_clock (out, 'T', time % PLAIT_MS_PER_DAY);
  return TRUE;
}

static double
add_up (PlaitSpan whole, PlaitSpan fraction)
{
  double value = 0;
  double digits = 0;
  double scale = 1;

  for (gsize i = 0; i < whole.len; i++)
    value = value * 10 + (whole.data[i] - '0');
  for (gsize i = 0; i < MIN (fraction.len, PLAIT_CELL_DIGITS); i++)
    {
      digits = digits * 10 + (fraction.data[i] - '0');
      scale *= 10;
    }

  return value + digits / scale;
}

static gboolean
parse_days (PlaitSpan text, double *days)
{
  PlaitNumber number;

  if (!plait_number_parse (text, &number))
    return FALSE;

  g_autofree char *copy = number.exponent.len > 0 ? plait_span_dup (text) : NULL;
  *days = copy != NULL ? g_ascii_strtod (copy, NULL)
                       : add_up (number.whole, number.fraction) * (number.negative ? -1 : 1);
  return fabs (*days) <= LAST_DAY;
}

/* A time of day that is a year or more past day 0 is a moment whose date is not shown. */
static gboolean
is_duration (PlaitShownAs shown_as, gint64 serial)
{
  return shown_as == PLAIT_SHOWN_AS_DURATION ||
         (shown_as == PLAIT_SHOWN_AS_TIME && serial < DAYS_PER_LEAP_YEAR);
}

gboolean
plait_cell_append_serial (PlaitSpan text, PlaitShownAs shown_as, gboolean from_1904, GString *out)
{
  double days;

  if (!parse_days (text, &days) || (days < 0 && shown_as == PLAIT_SHOWN_AS_DATE))
    return FALSE;

  gint64 time = llround (days * PLAIT_MS_PER_DAY);
  gint64 serial = time / PLAIT_MS_PER_DAY;

  if (is_duration (shown_as, serial) || (serial == 0 && !from_1904))
    return append_duration (out, time);
  if (from_1904)
    return append_moment (out, DAY_OF_1904, time);
  return serial != FALSE_LEAP_DAY &&
         append_moment (out, DAY_OF_1900 + (serial < FALSE_LEAP_DAY), time);
}

gint64
plait_serial_of_day (const GDate *day)
{
  gint64 serial = (gint64) g_date_get_julian (day) - DAY_OF_1900;

  return serial - (serial <= FALSE_LEAP_DAY);
}

/* @fraction has its point, or is empty. */
static double
add_fraction (PlaitSpan whole, PlaitSpan fraction)
{
  plait_iso_take_mark (&fraction, ".,");
  return add_up (whole, fraction);
}

gint64
plait_serial_count_milliseconds (const PlaitIsoTime *time)
{
  return (gint64) time->hours * MS_PER_HOUR + (gint64) time->minutes * MS_PER_MINUTE +
         llround ((time->seconds + add_fraction (PLAIT_ABSENT, time->fraction)) * MS_PER_SECOND);
}

/* Adds to @time an amount of @unit, if that comes next. */
static void
take_amount (PlaitSpan *text, const char *unit, double unit_time, double *time)
{
  PlaitSpan rest = *text;
  PlaitSpan whole = plait_span_take_digits (&rest);
  double amount = add_fraction (whole, plait_iso_take_fraction (&rest));

  /* Years and months have no fixed length, so only none will do. */
  if (whole.len > 0 && whole.len <= MAX_WHOLE_DIGITS && plait_iso_take_mark (&rest, unit) &&
      (unit_time > 0 || amount == 0))
    {
      *time += amount * unit_time;
      *text = rest;
    }
}

static gboolean
append_iso_duration (PlaitSpan text, GString *out)
{
  int sign = plait_iso_take_mark (&text, "-") ? -1 : 1;
  double time = 0;

  if (!plait_iso_take_mark (&text, "P") || text.len == 0)
    return FALSE;

  take_amount (&text, "Y", 0, &time);
  take_amount (&text, "M", 0, &time);
  take_amount (&text, "D", PLAIT_MS_PER_DAY, &time);
  if (plait_iso_take_mark (&text, "T"))
    {
      take_amount (&text, "H", MS_PER_HOUR, &time);
      take_amount (&text, "M", MS_PER_MINUTE, &time);
      take_amount (&text, "S", MS_PER_SECOND, &time);
    }

  return text.len == 0 && time <= (double) LAST_DAY * PLAIT_MS_PER_DAY &&
         append_duration (out, sign * llround (time));
}

/* A cell has no time zone, and programs that write a Z mean nothing by it. */
static gboolean
is_whole (const PlaitIsoTime *time, PlaitSpan rest)
{
  plait_iso_take_mark (&rest, "Z");
  return rest.len == 0 && !time->lacks_marks && time->hours <= 24 &&
         (time->has_seconds || time->fraction.len == 0);
}

static gboolean
append_iso_time (PlaitSpan text, GString *out)
{
  PlaitIsoTime time = { 0 };

  plait_iso_take_mark (&text, "T");
  return plait_iso_take_clock (&text, 2, &time) && is_whole (&time, text) &&
         append_duration (out, plait_serial_count_milliseconds (&time));
}

static gboolean
append_iso_moment (PlaitSpan text, PlaitShownAs shown_as, GString *out)
{
  PlaitIsoTime moment = { 0 };

  if (!plait_iso_take_day (&text, &moment) ||
      (plait_iso_take_mark (&text, "T") && !plait_iso_take_clock (&text, 2, &moment)) ||
      !is_whole (&moment, text))
    return FALSE;

  gint64 serial = plait_serial_of_day (&moment.day);
  gint64 time = plait_serial_count_milliseconds (&moment);

  /* Programs disagree on whether day 0 is 30 or 31 December 1899. */
  if (is_duration (shown_as, ABS (serial)))
    return append_duration (out, (serial == -1 ? 0 : serial) * PLAIT_MS_PER_DAY + time);
  return append_moment (out, g_date_get_julian (&moment.day), time);
}

gboolean
plait_cell_append_iso (PlaitSpan text, PlaitShownAs shown_as, GString *out)
{
  return text.len > 0 && (append_iso_moment (text, shown_as, out) || append_iso_time (text, out) ||
                          append_iso_duration (text, out));
}
