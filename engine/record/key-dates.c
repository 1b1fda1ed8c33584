/* The key rule "dates". */
#include "engine/record/date.h"
#include "engine/record/key-rules-private.h"
#include "engine/record/key-rules.h"
#include "engine/record/number.h"

#define MINUTES_PER_DAY (24 * 60)
#define DAY_DIGITS 8
#define MIDNIGHT "000000"

#define MIN_BYTES 8
#define MAX_BYTES 128

/* Returns FALSE if that takes it out of the calendar. */
static gboolean
move_to_utc (PlaitDate *date)
{
  int minutes = date->hour * 60 + date->minute - date->offset;
  int n_days = minutes < 0 ? -1 : minutes / MINUTES_PER_DAY;

  minutes -= n_days * MINUTES_PER_DAY;
  date->hour = minutes / 60;
  date->minute = minutes % 60;
  if (n_days == 0)
    return TRUE;

  long number = plait_date_get_day_number (date) + n_days;
  GDate day;

  if (number < 1)
    return FALSE;

  g_date_clear (&day, 1);
  g_date_set_julian (&day, (guint32) number);
  date->year = g_date_get_year (&day);
  date->month = (int) g_date_get_month (&day);
  date->day = g_date_get_day (&day);
  return plait_date_is_valid (date);
}

static void
append_pairs (GString *out, const int *values, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      g_string_append_c (out, (char) ('0' + values[i] / 10));
      g_string_append_c (out, (char) ('0' + values[i] % 10));
    }
}

static void
append_digits (GString *out, const PlaitDate *date)
{
  PlaitSpan fraction = date->fraction;

  while (fraction.len > 0 && fraction.data[fraction.len - 1] == '0')
    fraction.len--;

  append_pairs (out, (int[]){ date->year / 100, date->year % 100, date->month, date->day }, 4);
  if (date->hour + date->minute + date->second > 0 || fraction.len > 0)
    append_pairs (out, (int[]){ date->hour, date->minute, date->second }, 3);
  if (fraction.len > 0)
    plait_append (g_string_append_c (out, '.'), fraction);
}

/* The @date points into @string, which has room for MAX_BYTES. */
static gboolean
read_date (PlaitSpan text, char *string, PlaitDate *date)
{
  if (text.len < MIN_BYTES || text.len >= MAX_BYTES || plait_span_holds_nul (text))
    return FALSE;

  memcpy (string, text.data, text.len);
  string[text.len] = '\0';
  return plait_date_read (string, date) == PLAIT_DATE_READ;
}

PlaitSpan
plait_key_spell_date (PlaitSpan text, GString *scratch)
{
  char string[MAX_BYTES];
  PlaitNumber number;
  PlaitDate date;

  text = plait_text_trim (text);
  if (plait_number_parse (text, &number) || !read_date (text, string, &date) ||
      !move_to_utc (&date))
    return PLAIT_ABSENT;

  append_digits (g_string_truncate (scratch, 0), &date);
  return plait_span_of_string (scratch);
}

PlaitSpan
plait_key_drop_midnight (PlaitSpan text)
{
  char string[MAX_BYTES];
  PlaitSpan rest = text;
  PlaitDate date;

  if (text.len != DAY_DIGITS + strlen (MIDNIGHT) || text.data[0] == '0' ||
      !plait_span_equal ((PlaitSpan){ text.data + DAY_DIGITS, strlen (MIDNIGHT) },
                         PLAIT_SPAN (MIDNIGHT)) ||
      plait_span_take_digits (&rest).len != text.len || !read_date (text, string, &date))
    return text;
  return (PlaitSpan){ text.data, DAY_DIGITS };
}
