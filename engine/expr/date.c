#include "engine/expr/date.h"

#include <locale.h>
#include <time.h>

/* What strptime() leaves in a member that the format did not set. */
#define UNSET G_MININT

gboolean
plait_date_is_valid (const PlaitDate *date)
{
  return date->year >= 1 && date->year <= 9999 && date->month >= 1 && date->month <= 12 &&
         date->day >= 1 &&
         date->day <= g_date_get_days_in_month ((GDateMonth) date->month, (GDateYear) date->year) &&
         date->hour < 24 && date->minute < 60 && date->second <= 60 && ABS (date->offset) < 24 * 60;
}

long
plait_date_get_day_number (const PlaitDate *date)
{
  GDate day;

  g_date_clear (&day, 1);
  g_date_set_dmy (&day, (GDateDay) date->day, (GDateMonth) date->month, (GDateYear) date->year);
  return (long) g_date_get_julian (&day);
}

/* Appends @mark, unless it is NUL, and the two last digits of @value. */
static void
append_part (GString *out, char mark, int value)
{
  if (mark != '\0')
    g_string_append_c (out, mark);
  g_string_append_c (out, (char) ('0' + value / 10 % 10));
  g_string_append_c (out, (char) ('0' + value % 10));
}

void
plait_date_append (const PlaitDate *date, GString *out)
{
  PlaitSpan fraction = date->fraction;

  while (fraction.len > 0 && fraction.data[fraction.len - 1] == '0')
    fraction.len--;

  append_part (out, '\0', date->year / 100);
  append_part (out, '\0', date->year);
  append_part (out, '-', date->month);
  append_part (out, '-', date->day);
  if (date->hour + date->minute + date->second == 0 && fraction.len == 0 && !date->has_offset)
    return;

  append_part (out, 'T', date->hour);
  append_part (out, ':', date->minute);
  append_part (out, ':', date->second);
  if (fraction.len > 0)
    plait_append (g_string_append_c (out, '.'), date->fraction);

  if (date->has_offset && date->offset == 0)
    g_string_append_c (out, 'Z');
  else if (date->has_offset)
    {
      append_part (out, date->offset < 0 ? '-' : '+', ABS (date->offset) / 60);
      append_part (out, ':', ABS (date->offset) % 60);
    }
}

/* %Y takes "26" for the year 26, which is never what was meant. */
static gboolean
year_is_spelled_out (const char *text, int year)
{
  char digits[16];

  if (year >= 1000)
    return TRUE;

  g_snprintf (digits, sizeof digits, "%04d", year);
  return strstr (text, digits) != NULL;
}

gboolean
plait_date_read_with_format (const char *text, const char *format, PlaitDate *date)
{
  /* The C library keeps this locale in static memory, so asking for it costs nothing. */
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL);
  struct tm parts = { .tm_year = -1900, .tm_mday = 1, .tm_gmtoff = UNSET };
  const char *end = strptime_l (text, format, &parts, plain);

  freelocale (plain);
  if (end == NULL || *end != '\0')
    return FALSE;

  /* Seconds since 1970 come back in the local time zone. */
  if (strstr (format, "%s") != NULL && parts.tm_gmtoff != UNSET)
    {
      time_t moment = -parts.tm_gmtoff;

      moment += timegm (&parts);
      gmtime_r (&moment, &parts);
    }

  *date = (PlaitDate){
    .year = MIN (parts.tm_year, 9999) + 1900,
    .month = parts.tm_mon + 1,
    .day = parts.tm_mday,
    .hour = parts.tm_hour,
    .minute = parts.tm_min,
    .second = parts.tm_sec,
    .has_offset = parts.tm_gmtoff != UNSET,
    .offset = parts.tm_gmtoff != UNSET ? (int) (parts.tm_gmtoff / 60) : 0,
  };
  return plait_date_is_valid (date) && year_is_spelled_out (text, date->year);
}
