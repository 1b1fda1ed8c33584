#include "engine/nodes/merge/join/index/point.h"

#include <arpa/inet.h>
#include <glib/gi18n.h>
#include <math.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/expr/date-order.h"
#include "engine/expr/decimal.h"
#include "engine/record/iso-time.h"
#include "engine/record/key-rules.h"
#include "engine/record/order.h"

/* A double holds any integer of this many digits, and so dividing it rounds just once. */
#define EXACT_DIGITS 15

/* No time or address is spelled in more. */
#define MAX_TEXT_BYTES 96

#define MAX_HOUR_DIGITS 5

void
plait_point_reader_clear (PlaitPointReader *reader)
{
  if (reader->text != NULL)
    g_string_free (reader->text, TRUE);
  if (reader->number != NULL)
    g_string_free (reader->number, TRUE);
}

/* @digits spell @number, and end in a NUL. */
static double
round_number (const PlaitNumber *number, const char *digits)
{
  double value = 0;
  double divisor = 1;

  if (number->exponent.len > 0 || number->whole.len + number->fraction.len > EXACT_DIGITS)
    return g_ascii_strtod (digits, NULL);

  for (gsize i = 0; i < number->whole.len; i++)
    value = 10 * value + (number->whole.data[i] - '0');
  for (gsize i = 0; i < number->fraction.len; i++, divisor *= 10)
    value = 10 * value + (number->fraction.data[i] - '0');
  return (number->negative ? -value : value) / divisor;
}

static void
append_number (GString *out, const PlaitNumber *number)
{
  gsize start = out->len;
  double approximation = 0;

  plait_append (out, (PlaitSpan){ (const char *) &approximation, sizeof approximation });
  if (number->negative)
    g_string_append_c (out, '-');
  plait_append (out, number->whole.len > 0 ? number->whole : PLAIT_SPAN ("0"));
  if (number->fraction.len > 0)
    plait_append (g_string_append_c (out, '.'), number->fraction);
  if (number->exponent.len > 0)
    plait_append (g_string_append_c (out, 'e'), number->exponent);

  approximation = round_number (number, out->str + start + sizeof approximation);
  memcpy (out->str + start, &approximation, sizeof approximation);
}

static void
append_whole (GString *out, unsigned __int128 whole, PlaitSpan fraction)
{
  char digits[sizeof "340282366920938463463374607431768211455"];
  char *end = digits + sizeof digits;
  char *start = end;
  guint64 small;

  for (; whole > G_MAXUINT64; whole /= 10)
    *--start = (char) ('0' + (int) (whole % 10));
  for (small = (guint64) whole; small > 0; small /= 10)
    *--start = (char) ('0' + small % 10);

  while (fraction.len > 0 && fraction.data[fraction.len - 1] == '0')
    fraction.len--;
  append_number (out,
                 &(PlaitNumber){ .whole = plait_span_between (start, end), .fraction = fraction });
}

static gint64
count_seconds (gint64 days, gint64 hours, gint64 minutes, gint64 seconds)
{
  return days * PLAIT_SECONDS_PER_DAY + (hours * 60 + minutes) * 60 + seconds;
}

static PlaitSpan
skip_mark (PlaitSpan fraction)
{
  return fraction.len > 0 ? (PlaitSpan){ fraction.data + 1, fraction.len - 1 } : fraction;
}

/* Nearly all times are written this way, which is much quicker to read. */
static gboolean
read_plain_iso (PlaitSpan text, GString *out)
{
  PlaitIsoTime time = { 0 };

  if (!plait_text_starts_as_iso (text) || !plait_iso_take_day (&text, &time) ||
      (plait_iso_take_mark (&text, "T ") && !plait_iso_take_clock (&text, 2, &time)) ||
      text.len > 0 || time.lacks_marks || time.hours > 23 ||
      (time.fraction.len > 0 && !time.has_seconds))
    return FALSE;

  append_whole (out,
                (guint64) count_seconds (g_date_get_julian (&time.day), time.hours, time.minutes,
                                         time.seconds),
                skip_mark (time.fraction));
  return TRUE;
}

static PlaitDateReading
read_time (const char *text, GString *out)
{
  PlaitDate date;
  PlaitDateReading reading = plait_date_read_for_order (text, &date);

  if (reading == PLAIT_DATE_READ)
    append_whole (out,
                  (guint64) count_seconds (plait_date_get_day_number (&date), date.hour,
                                           date.minute - date.offset, date.second),
                  date.fraction);
  return reading;
}

static gboolean
read_clock (const char *text, GString *out)
{
  char padded[1 + MAX_TEXT_BYTES] = "0";
  gboolean has_one_digit = text[0] != '\0' && text[1] == ':';
  PlaitIsoTime time = { 0 };

  g_strlcpy (padded + has_one_digit, text, MAX_TEXT_BYTES);

  PlaitSpan rest = plait_span_of_text (padded);

  if (!plait_iso_take_clock (&rest, MAX_HOUR_DIGITS, &time) || rest.len > 0 || time.lacks_marks ||
      (time.fraction.len > 0 && !time.has_seconds))
    return FALSE;

  append_whole (out, (guint64) count_seconds (0, time.hours, time.minutes, time.seconds),
                skip_mark (time.fraction));
  return TRUE;
}

/* An IPv4 address that is spelled as an IPv6 one is still that address. */
static PlaitPointKind
read_address (const char *text, GString *out)
{
  struct in6_addr address = { .s6_addr = { [10] = 0xff, [11] = 0xff } };
  const gsize ipv4_start = sizeof address - sizeof (struct in_addr);
  gboolean is_ipv6 = strchr (text, ':') != NULL;
  unsigned __int128 value = 0;

  if (inet_pton (is_ipv6 ? AF_INET6 : AF_INET, text,
                 address.s6_addr + (is_ipv6 ? 0 : ipv4_start)) != 1)
    return PLAIT_POINT_UNREADABLE;

  is_ipv6 = !IN6_IS_ADDR_V4MAPPED (&address);
  for (gsize i = is_ipv6 ? 0 : ipv4_start; i < sizeof address; i++)
    value = value << 8 | address.s6_addr[i];
  append_whole (out, value, PLAIT_SPAN (""));
  return is_ipv6 ? PLAIT_POINT_IPV6 : PLAIT_POINT_IPV4;
}

static PlaitPointKind
accept_number (const PlaitNumber *number, GString *out, GError **error)
{
  if (!plait_decimal_check (number, error))
    return PLAIT_POINT_UNREADABLE;

  append_number (out, number);
  return PLAIT_POINT_NUMBER;
}

/* Whether the JSON @value is text that may be meant as a date or a number, and yet spells none. */
static gboolean
is_misspelled (PlaitSpan value)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan text = plait_json_text (value, scratch);

  if (plait_json_kind (value) != PLAIT_KIND_TEXT || plait_is_spelled_number (text))
    return FALSE;

  for (gsize i = 0; i < text.len; i++)
    if (g_ascii_isdigit (text.data[i]))
      return TRUE;
  return FALSE;
}

/* The usual advice, to list it in null_values, would blank a value that is wanted. */
static void
set_misspelling_error (GError **error, const char *format, PlaitSpan value, const char *field)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree char *shown = plait_message_excerpt (plait_json_text (value, scratch));
  g_autofree char *name = plait_message_excerpt (plait_span_of_text (field));
  g_autofree char *cause = g_strdup_printf (format, shown);
  g_autofree char *advice = g_strdup_printf (
      _ ("Correct it or, if “%s” is written in another way, tell its source how: give its kind and "
         "any date ‘format’ in ‘columns’, or set ‘decimal_mark’."),
      name);

  plait_set_error (error, PLAIT_ERROR_DATA, "%s %s", cause, advice);
}

static PlaitPointKind
refuse (const PlaitPointReader *reader,
        PlaitSpan value,
        const PlaitTypedField *field,
        GError **error)
{
  if (error == NULL)
    return PLAIT_POINT_UNREADABLE;

  const char *format = reader->takes_addresses
                           ? _ ("%s cannot be read as a number, a date, a time or an address.")
                           : _ ("%s cannot be read as a number, a date or a time.");

  if (field->name != NULL && is_misspelled (value))
    set_misspelling_error (error, format, value, field->name);
  else
    plait_set_number_error (error, format, value, field);
  return PLAIT_POINT_UNREADABLE;
}

/* @text is what the JSON @value holds, without the space around it. */
static PlaitPointKind
read_text (PlaitPointReader *reader,
           PlaitSpan value,
           PlaitSpan text,
           const PlaitTypedField *field,
           GString *out,
           GError **error)
{
  char string[MAX_TEXT_BYTES] = "";
  PlaitNumber number;
  PlaitPointKind kind;

  if (text.len < sizeof string && !plait_span_holds_nul (text))
    memcpy (string, text.data, text.len);

  /* 192.168.100.200 is a number only where dots are known to part thousands. */
  if (reader->takes_addresses && field->type.decimal_mark != ',' &&
      (kind = read_address (string, out)) != PLAIT_POINT_UNREADABLE)
    return kind;

  PlaitNumberSpelling spelling = plait_spelled_number_read (text, &field->type,
                                                            g_string_truncate (reader->number, 0));

  if (spelling == PLAIT_SPELLS_ONE_NUMBER &&
      plait_number_parse (plait_span_of_string (reader->number), &number))
    return accept_number (&number, out, error);
  if (reader->takes_addresses && (kind = read_address (string, out)) != PLAIT_POINT_UNREADABLE)
    return kind;
  if (spelling == PLAIT_SPELLS_TWO_NUMBERS || plait_number_parse (text, &number))
    return refuse (reader, value, field, error);
  if (read_clock (string, out))
    return PLAIT_POINT_CLOCK;

  PlaitDateReading reading = read_time (string, out);

  if (reading == PLAIT_DATE_READ)
    return PLAIT_POINT_TIME;
  if (reading != PLAIT_DATE_AMBIGUOUS || error == NULL)
    return refuse (reader, value, field, error);

  plait_set_two_dates_error (error, text, field->name);
  return PLAIT_POINT_UNREADABLE;
}

PlaitPointKind
plait_point_read (PlaitPointReader *reader,
                  PlaitSpan value,
                  const PlaitTypedField *field,
                  GString *out,
                  GError **error)
{
  PlaitKind kind = plait_json_kind (value);
  PlaitNumber number;

  if (kind == PLAIT_KIND_ABSENT || kind == PLAIT_KIND_NULL)
    return PLAIT_POINT_BLANK;
  if (kind != PLAIT_KIND_TEXT)
    return plait_number_parse (value, &number) ? accept_number (&number, out, error)
                                               : refuse (reader, value, field, error);

  if (read_plain_iso (plait_json_inside (value), out))
    return PLAIT_POINT_TIME;
  if (plait_number_parse (plait_json_inside (value), &number) &&
      plait_number_is_plain_in (&number, &field->type))
    return accept_number (&number, out, error);

  if (reader->text == NULL)
    *reader = (PlaitPointReader){ reader->takes_addresses, g_string_new (NULL),
                                  g_string_new (NULL) };

  PlaitSpan text = plait_text_trim (plait_json_text (value, reader->text));

  return text.len > 0 ? read_text (reader, value, text, field, out, error) : PLAIT_POINT_BLANK;
}

void
plait_point_append_infinity (GString *out, gboolean is_above)
{
  double approximation = is_above ? INFINITY : -INFINITY;

  plait_append (out, (PlaitSpan){ (const char *) &approximation, sizeof approximation });
}

int
plait_point_compare (PlaitPoint a, PlaitPoint b)
{
  PlaitNumber number_a;
  PlaitNumber number_b;

  if (a.approximation != b.approximation)
    return PLAIT_COMPARE (a.approximation, b.approximation);
  if (plait_span_equal (a.digits, b.digits))
    return 0;

  /* A number too great for a double is still short of infinity. */
  if (!plait_number_parse (a.digits, &number_a))
    return a.approximation > 0 ? 1 : -1;
  if (!plait_number_parse (b.digits, &number_b))
    return b.approximation > 0 ? -1 : 1;
  return plait_number_compare (&number_a, &number_b);
}

void
plait_point_append_order (PlaitPoint point, GString *scratch, GString *out)
{
  if (point.digits.len == 0)
    g_string_append_c (out, point.approximation > 0 ? '\xff' : '\0');
  else
    plait_order_append_key (point.digits, &PLAIT_UNKNOWN_TYPE, PLAIT_ORDER_ASCENDING, scratch, out);
}

const char *
plait_point_kind_get_label (PlaitPointKind kind)
{
  if (kind == PLAIT_POINT_NUMBER)
    return _ ("numbers");
  if (kind == PLAIT_POINT_TIME)
    return _ ("dates");
  return kind == PLAIT_POINT_CLOCK ? _ ("times of day") : _ ("addresses");
}
