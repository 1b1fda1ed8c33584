#include "engine/formats/xlsx/xlsx-values.h"

#include <math.h>

#include "engine/record/number.h"
#include "engine/record/spelled-number.h"

#define EXACT_DIGITS 15
#define SMALLEST 1e-307
#define LARGEST 9.99999999999999e307

/* A spreadsheet shows no finer a time, and below it a serial holds only rounding errors. */
#define MS_PER_DAY 86400000
#define DAY_OF_1900 693594 /* Day 0 of each date system, as GDate counts days. */
#define DAY_OF_1904 695056
#define LAST_DAY 3652059  /* The end of 9999. */
#define FALSE_LEAP_DAY 60 /* Spreadsheets count a 29 February in 1900. */

#define ESCAPE_BYTES 7

PlaitXlsxStyle
plait_xlsx_style_of_builtin (guint64 id)
{
  if (id == 46)
    return PLAIT_XLSX_DURATION;
  if ((id >= 18 && id <= 21) || id == 45 || id == 47)
    return PLAIT_XLSX_TIME;

  /* The later ranges are East Asian and Thai. */
  if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ||
      (id >= 71 && id <= 81))
    return PLAIT_XLSX_DATE;
  return PLAIT_XLSX_NUMBER;
}

/* Returns the last byte of the literal text, colour or condition at @at, or @at if it is none. */
static const char *
skip_literal (const char *at)
{
  const char *last = at;

  if (*at == '"' || *at == '[')
    last = strchrnul (at + 1, *at == '[' ? ']' : '"');
  else if (*at == '\\' || *at == '_' || *at == '*')
    last = at + 1;
  return *last != '\0' ? last : last - 1;
}

PlaitXlsxStyle
plait_xlsx_style_of_code (const char *code)
{
  gboolean has_day = FALSE;
  gboolean has_clock = FALSE;
  gboolean has_month_or_minute = FALSE;

  for (const char *at = code; *at != '\0' && *at != ';'; at = skip_literal (at) + 1)
    {
      char letter = g_ascii_tolower (*at);

      if (*at == '[' && at[1] != ']' && at[1 + strspn (at + 1, "hmsHMS")] == ']')
        return PLAIT_XLSX_DURATION;

      has_day |= letter == 'y' || letter == 'd';
      has_clock |= letter == 'h' || letter == 's';
      has_month_or_minute |= letter == 'm';
    }

  if (has_clock && !has_day)
    return PLAIT_XLSX_TIME;
  return has_day || has_month_or_minute ? PLAIT_XLSX_DATE : PLAIT_XLSX_NUMBER;
}

static gboolean
parse_double (const char *text, double *value)
{
  PlaitNumber number;

  *value = g_ascii_strtod (text, NULL);
  return plait_number_parse (plait_span_of_text (text), &number) && isfinite (*value);
}

gboolean
plait_xlsx_append_number (const char *text, GString *out)
{
  char rounded[G_ASCII_DTOSTR_BUF_SIZE];
  PlaitNumber number;
  double value;

  /* Only programs other than spreadsheets write longer whole numbers, and they mean each digit. */
  if (strpbrk (text, ".eE, '") == NULL)
    return plait_spelled_number_append (plait_span_of_text (text), '.', out);
  if (!parse_double (text, &value))
    return FALSE;

  g_ascii_formatd (rounded, sizeof rounded, "%." G_STRINGIFY (EXACT_DIGITS) "g", value);
  plait_number_parse (plait_span_of_text (rounded), &number);
  plait_number_append_canonical (&number, out);
  return TRUE;
}

static void
append_clock (GString *out, gint64 milliseconds)
{
  gint64 seconds = milliseconds / 1000;

  g_string_append_printf (out, "%02d:%02d:%02d", (int) (seconds / 3600), (int) (seconds / 60 % 60),
                          (int) (seconds % 60));
  if (milliseconds % 1000 != 0)
    g_string_append_printf (out, ".%03d", (int) (milliseconds % 1000));
}

static gboolean
append_day (GString *out, gint64 serial, gboolean from_1904)
{
  gint64 day = from_1904 ? DAY_OF_1904 + serial : DAY_OF_1900 + serial + (serial < FALSE_LEAP_DAY);
  GDate date;

  if (day > LAST_DAY || (!from_1904 && serial == FALSE_LEAP_DAY))
    return FALSE;

  g_date_clear (&date, 1);
  g_date_set_julian (&date, (guint32) day);
  g_string_append_printf (out, "%04d-%02d-%02d", g_date_get_year (&date), g_date_get_month (&date),
                          g_date_get_day (&date));
  return TRUE;
}

gboolean
plait_xlsx_append_date (const char *text, PlaitXlsxStyle style, gboolean from_1904, GString *out)
{
  double days;

  if (style == PLAIT_XLSX_NUMBER || !parse_double (text, &days) || days < 0 || days > LAST_DAY)
    return FALSE;

  gint64 milliseconds = llround (days * MS_PER_DAY);
  if (style == PLAIT_XLSX_DURATION ||
      (milliseconds < MS_PER_DAY && (style == PLAIT_XLSX_TIME || !from_1904)))
    {
      append_clock (out, milliseconds);
      return TRUE;
    }

  if (!append_day (out, milliseconds / MS_PER_DAY, from_1904))
    return FALSE;
  if (milliseconds % MS_PER_DAY != 0)
    append_clock (g_string_append_c (out, 'T'), milliseconds % MS_PER_DAY);
  return TRUE;
}

static gsize
count_significant_digits (PlaitSpan number)
{
  gsize count = 0;
  gsize zeros = 0;

  for (gsize i = 0; i < number.len && g_ascii_tolower (number.data[i]) != 'e'; i++)
    {
      if (number.data[i] == '0')
        {
          zeros += count > 0;
        }
      else if (g_ascii_isdigit (number.data[i]))
        {
          count += zeros + 1;
          zeros = 0;
        }
    }

  return count;
}

gboolean
plait_xlsx_holds_number (PlaitSpan number, double *value)
{
  gsize digits = count_significant_digits (number);

  /* In a batch, whatever follows a number is no part of one. */
  *value = g_ascii_strtod (number.data, NULL);
  return digits == 0 ||
         (digits <= EXACT_DIGITS && fabs (*value) >= SMALLEST && fabs (*value) <= LARGEST);
}

/* The UTF-16 unit that an escape at the start of @text stands for, or -1. */
static int
read_escape (PlaitSpan text)
{
  int unit = 0;

  if (text.len < ESCAPE_BYTES || text.data[0] != '_' || text.data[1] != 'x' ||
      text.data[ESCAPE_BYTES - 1] != '_')
    return -1;

  for (guint i = 2; i < ESCAPE_BYTES - 1; i++)
    {
      if (!g_ascii_isxdigit (text.data[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (text.data[i]);
    }

  return unit;
}

void
plait_xlsx_escape (PlaitSpan text, GString *out)
{
  const char *end = plait_span_end (text);

  for (const char *at = text.data; at < end; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      gboolean is_banned = (c < ' ' && c != '\t' && c != '\n') || c == 0xFFFE || c == 0xFFFF;

      /* libxlsxwriter would take text that starts with <r> for markup. */
      gboolean opens_markup = at == text.data && text.len > 2 && memcmp (at, "<r>", 3) == 0;

      if (is_banned || opens_markup ||
          (c == '_' && end - at > 2 && at[1] == 'x' && g_ascii_isxdigit (at[2])))
        g_string_append_printf (out, "_x%04X_", c);
      else
        g_string_append_unichar (out, c);
    }
}

void
plait_xlsx_unescape (PlaitSpan text, GString *out)
{
  const char *end = plait_span_end (text);

  for (const char *at = text.data; at < end;)
    {
      int unit = read_escape (plait_span_between (at, end));

      if (unit >= 0 && g_unichar_validate ((gunichar) unit))
        {
          g_string_append_unichar (out, (gunichar) unit);
          at += ESCAPE_BYTES;
        }
      else
        {
          g_string_append_c (out, *at++);
        }
    }
}
