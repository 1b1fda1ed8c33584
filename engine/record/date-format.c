#include "engine/record/date-format.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <time.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/record/calendar.h"

#define FLAGS "-_0^"
#define LETTERS "aAbBcCdDeFgGhHIjklmMnpPrRsStTuUVwWxXyYzZ%"

static gboolean
is_among (const char *at, const char *end, const char *characters)
{
  return at < end && *at != '\0' && strchr (characters, *at) != NULL;
}

static struct tm
get_parts (const PlaitDate *date)
{
  PlaitDate new_year = { .year = date->year, .month = 1, .day = 1 };

  return (struct tm){
    .tm_year = date->year - 1900,
    .tm_mon = date->month - 1,
    .tm_mday = date->day,
    .tm_hour = date->hour,
    .tm_min = date->minute,
    .tm_sec = date->second,
    .tm_wday = plait_date_get_weekday (date) % 7,
    .tm_yday = (int) (plait_date_get_day_number (date) - plait_date_get_day_number (&new_year)),
  };
}

/* A date without an offset has nothing to show. */
static void
append_offset (const PlaitDate *date, gboolean as_name, GString *out)
{
  if (date->has_offset && as_name)
    g_string_append (out, "UTC");
  if (date->has_offset && (!as_name || date->offset != 0))
    g_string_append_printf (out, "%c%02d%02d", date->offset < 0 ? '-' : '+',
                            ABS (date->offset) / 60, ABS (date->offset) % 60);
}

static void
append_by_library (const struct tm *parts, PlaitSpan code, GString *out)
{
  /* The C library keeps this locale in static memory, so asking for it costs nothing. */
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL);
  char format[4] = { 0 };
  char text[64];

  memcpy (format, code.data, code.len);
  plait_append (out, (PlaitSpan){ text, strftime_l (text, sizeof text, format, parts, plain) });
  freelocale (plain);
}

/* The library would go by the computer's time zone for the first three. */
static void
append_code (const PlaitDate *date, const struct tm *parts, PlaitSpan code, GString *out)
{
  char letter = code.data[code.len - 1];

  if (letter == 's')
    g_string_append_printf (out, "%" G_GINT64_FORMAT, plait_date_get_epoch (date));
  else if (letter == 'z' || letter == 'Z')
    append_offset (date, letter == 'Z', out);
  else if (plait_span_equal (code, PLAIT_SPAN ("%Y")) && date->year < 1000)
    g_string_append_printf (out, "%04d", date->year);
  else
    append_by_library (parts, code, out);
}

static gboolean
refuse_format (PlaitSpan format, GError **error)
{
  g_autofree char *shown = plait_message_excerpt (format);

  return plait_set_error (error, PLAIT_ERROR_SYNTAX,
                          _ ("“%s” is not a format for dates. Write one with codes such as %s."),
                          shown, "'%d.%m.%Y %H:%M:%S'");
}

/* Shows the @code with whatever other languages put before its letter, as in %:z or %3N. */
static gboolean
refuse_code (const char *code, const char *end, GError **error)
{
  const char *letter = code + 1;

  while (is_among (letter, end, FLAGS ":.#+123456789EO"))
    letter++;

  g_autofree char *shown = plait_message_excerpt (
      plait_span_between (code, letter < end ? g_utf8_next_char (letter) : end));

  return plait_set_error (
      error, PLAIT_ERROR_SYNTAX,
      _ ("“%s” is not a code for dates. Use codes such as those in %s, or %s for a percent sign."),
      shown, "'%d.%m.%Y %H:%M:%S %z'", "%%");
}

gboolean
plait_date_format (const PlaitDate *date, PlaitSpan format, GString *out, GError **error)
{
  const char *end = plait_span_end (format);
  const char *rest = format.data;
  struct tm parts = get_parts (date);

  for (const char *code; (code = memchr (rest, '%', (gsize) (end - rest))) != NULL;)
    {
      const char *letter = code + 1 + is_among (code + 1, end, FLAGS);

      if (!is_among (letter, end, LETTERS))
        return refuse_code (code, end, error);
      if (out->len > PLAIT_MAX_RECORD_BYTES)
        {
          plait_set_record_size_error (error);
          return FALSE;
        }

      plait_append (out, plait_span_between (rest, code));
      rest = letter + 1;
      append_code (date, &parts, plait_span_between (code, rest), out);
    }

  plait_append (out, plait_span_between (rest, end));
  return rest > format.data || refuse_format (format, error);
}
