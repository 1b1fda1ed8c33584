#include "engine/record/date.h"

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

static const char *
parse (const char *text, const char *format, struct tm *parts)
{
  /* The C library keeps this locale in static memory, so asking for it costs nothing. */
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL);
  const char *end = strptime_l (text, format, parts, plain);

  freelocale (plain);
  return end;
}

/* The first code in @format whose letter is one of @letters, or NULL. */
static const char *
find_code (const char *format, const char *letters)
{
  for (const char *code = strchr (format, '%'); code != NULL;)
    {
      const char *letter = code + 1 + strspn (code + 1, "_-^#0123456789EO");

      if (*letter == '\0')
        break;
      if (strchr (letters, *letter) != NULL)
        return code;
      code = strchr (letter + 1, '%');
    }

  return NULL;
}

/* Where such a code starts in @text, which fits @format; "" if there is none. */
static const char *
find_part (const char *text, const char *format, const char *letters)
{
  const char *code = find_code (format, letters);

  if (code == NULL)
    return "";

  g_autofree char *before = g_strndup (format, (gsize) (code - format));
  struct tm ignored = { .tm_mday = 1 };
  const char *part = parse (text, before, &ignored);

  return part != NULL ? part + strspn (part, " \t") : "";
}

static int
read_digits (const char *text, int most)
{
  int value = 0;

  for (int i = 0; i < most && g_ascii_isdigit (text[i]); i++)
    value = value * 10 + (text[i] - '0');
  return value;
}

/* strptime() reads %G and %V but ignores them, as it does %U and %W without a weekday, which would
 * put every week on 1 January. A week without a weekday stands for its first day. */
static gboolean
apply_week (const char *text, const char *format, struct tm *parts)
{
  gboolean is_iso = find_code (format, "V") != NULL;
  int first_weekday = find_code (format, "U") != NULL ? 0 : 1;
  gboolean has_weekday = find_code (format, "aAuw") != NULL;
  int weekday = has_weekday ? parts->tm_wday : first_weekday;
  int week = read_digits (find_part (text, format, "UVW"), 2);
  int year = find_code (format, "G") != NULL ? read_digits (find_part (text, format, "G"), 4)
                                             : parts->tm_year + 1900;
  GDate day;

  if (year < 1000 || year > 9999)
    return FALSE;

  /* The first week is the one that holds this day. */
  g_date_clear (&day, 1);
  g_date_set_dmy (&day, is_iso ? 4 : 7, G_DATE_JANUARY, (GDateYear) year);
  g_date_subtract_days (&day, (guint) (7 + ((int) g_date_get_weekday (&day) - first_weekday) % 7));
  g_date_add_days (&day, (guint) (7 * week + (weekday + 7 - first_weekday) % 7));

  /* Outside ISO 8601, week 0 starts with the year. */
  if (!is_iso && !has_weekday && g_date_get_year (&day) < year)
    g_date_set_dmy (&day, 1, G_DATE_JANUARY, (GDateYear) year);

  parts->tm_year = g_date_get_year (&day) - 1900;
  parts->tm_mon = (int) g_date_get_month (&day) - 1;
  parts->tm_mday = g_date_get_day (&day);
  return is_iso ? (int) g_date_get_iso8601_week_of_year (&day) == week
                : g_date_get_year (&day) == year;
}

/* strptime() passes over %Z. Only a zone that says its own offset is taken, as UTC and GMT+2 do:
 * the other short names stand for different offsets in different countries. */
static gboolean
apply_zone (const char *zone, struct tm *parts)
{
  static const char *const names[] = { "UTC", "GMT", "UT", "Z", "" };
  guint name = 0;

  while (g_ascii_strncasecmp (zone, names[name], strlen (names[name])) != 0)
    name++;
  zone += strlen (names[name]);

  /* %z wants two digits for the hours. */
  g_autofree char *offset = g_strndup (zone, strcspn (zone, " \t"));
  gboolean is_short = *offset != '\0' && strspn (offset + 1, "0123456789") == 1;
  g_autofree char *padded = g_strdup_printf ("%.1s%s%s", *offset != '\0' ? offset : "Z",
                                             is_short ? "0" : "", offset + (*offset != '\0'));
  struct tm read = { .tm_mday = 1 };
  const char *end = parse (padded, "%z", &read);

  parts->tm_gmtoff = read.tm_gmtoff;
  return end != NULL && *end == '\0';
}

/* strptime() ignores %p beside %H, and takes the 12 of %I for midnight unless it has %p. */
static void
apply_half_day (const char *text, const char *format, struct tm *parts)
{
  const char *half_day = find_part (text, format, "pP");

  if (*half_day != '\0' && parts->tm_hour <= 12)
    parts->tm_hour = parts->tm_hour % 12 + (g_ascii_tolower (*half_day) == 'p' ? 12 : 0);
  else if (parts->tm_hour == 0 && find_code (format, "Il") != NULL)
    parts->tm_hour = 12;
}

PlaitDateReading
plait_date_read_with_format (const char *text, const char *format, PlaitDate *date)
{
  struct tm parts = { .tm_year = -1900, .tm_mday = 1, .tm_gmtoff = UNSET };
  const char *end = parse (text, format, &parts);

  if (end == NULL || *end != '\0')
    return PLAIT_DATE_UNREADABLE;

  if (find_code (format, "UVW") != NULL && find_code (format, "cdDeFjsx") == NULL &&
      !apply_week (text, format, &parts))
    return PLAIT_DATE_UNREADABLE;

  const char *zone = find_part (text, format, "Z");

  if (*zone != '\0' && parts.tm_gmtoff == UNSET && !apply_zone (zone, &parts))
    return PLAIT_DATE_UNKNOWN_ZONE;

  apply_half_day (text, format, &parts);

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
  return plait_date_is_valid (date) && year_is_spelled_out (text, date->year)
             ? PLAIT_DATE_READ
             : PLAIT_DATE_UNREADABLE;
}
