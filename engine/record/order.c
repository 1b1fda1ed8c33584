#include "engine/record/order.h"

#include <gmp.h>

#include "engine/record/instant.h"
#include "engine/record/json.h"
#include "engine/record/number.h"

/* A key's first byte. Inverting it for a descending key still leaves it below a blank. */
enum
{
  RANK_NEGATIVE = 1,
  RANK_ZERO,
  RANK_POSITIVE,
  RANK_TEXT,
  RANK_BLANK = 0xff,
};

/* A magnitude up to this far from zero takes one byte. Others start with 0x00 or 0xff. */
#define NEAR_MAGNITUDE 126

/* Only text with escapes needs scratch space, and a comparison should not pay for it otherwise. */
static PlaitSpan
plain_text (PlaitSpan value, GString **scratch)
{
  if (plait_json_kind (value) != PLAIT_KIND_TEXT)
    return value;
  if (memchr (value.data, '\\', value.len) == NULL)
    return plait_json_inside (value);

  *scratch = g_string_new (NULL);
  return plait_json_text (value, *scratch);
}

static PlaitSpan
in_utc (PlaitSpan text, PlaitInstant *instant)
{
  PlaitSpan utc = plait_instant_read_assuming_utc (text, instant);

  return plait_span_is_absent (utc) ? text : utc;
}

static int
compare_filled (PlaitSpan a, PlaitSpan b)
{
  g_autoptr (GString) scratch_a = NULL;
  g_autoptr (GString) scratch_b = NULL;
  PlaitSpan text_a = plain_text (a, &scratch_a);
  PlaitSpan text_b = plain_text (b, &scratch_b);
  PlaitNumber number_a;
  PlaitNumber number_b;
  PlaitInstant instant_a;
  PlaitInstant instant_b;
  gboolean a_is_number = plait_number_parse (text_a, &number_a);
  gboolean b_is_number = plait_number_parse (text_b, &number_b);

  if (a_is_number != b_is_number)
    return a_is_number ? -1 : 1;
  if (a_is_number)
    return plait_number_compare (&number_a, &number_b);
  return plait_span_compare (in_utc (text_a, &instant_a), in_utc (text_b, &instant_b));
}

int
plait_order_compare (PlaitSpan a, PlaitSpan b, gboolean descending)
{
  gboolean a_is_blank = plait_json_is_blank (a);
  gboolean b_is_blank = plait_json_is_blank (b);

  if (a_is_blank || b_is_blank)
    return !b_is_blank - !a_is_blank;
  return descending ? compare_filled (b, a) : compare_filled (a, b);
}

static void
invert_from (GString *out, gsize start)
{
  for (gsize i = start; i < out->len; i++)
    out->str[i] = (char) ~out->str[i];
}

/* Its length comes first, so that a longer one is a greater one. */
static void
append_far_magnitude (mpz_srcptr magnitude, GString *out)
{
  gsize start = out->len;
  gsize n_bytes = (mpz_sizeinbase (magnitude, 2) + 7) / 8;
  guint32 length = GUINT32_TO_BE ((guint32) n_bytes);

  g_string_append_c (out, '\xff');
  g_string_append_len (out, (const char *) &length, sizeof length);
  g_string_set_size (out, out->len + n_bytes);
  mpz_export (out->str + out->len - n_bytes, NULL, 1, 1, 0, 0, magnitude);
  if (mpz_sgn (magnitude) < 0)
    invert_from (out, start);
}

/* The magnitude is how many places the first digit that counts stands before the point. */
static void
append_magnitude (long places, PlaitSpan exponent, GString *out)
{
  if (exponent.len == 0 && ABS (places) <= NEAR_MAGNITUDE)
    {
      g_string_append_c (out, (char) (0x80 + places));
      return;
    }

  g_autofree char *digits = exponent.len > 0 ? plait_span_dup (exponent) : g_strdup ("0");
  mpz_t magnitude;

  mpz_init_set_str (magnitude, digits + (digits[0] == '+'), 10);
  if (places < 0)
    mpz_sub_ui (magnitude, magnitude, (unsigned long) -places);
  else
    mpz_add_ui (magnitude, magnitude, (unsigned long) places);

  if (mpz_cmpabs_ui (magnitude, NEAR_MAGNITUDE) <= 0)
    g_string_append_c (out, (char) (0x80 + mpz_get_si (magnitude)));
  else
    append_far_magnitude (magnitude, out);
  mpz_clear (magnitude);
}

static int
digit_at (const PlaitNumber *number, gsize index)
{
  if (index < number->whole.len)
    return number->whole.data[index] - '0';

  index -= number->whole.len;
  return index < number->fraction.len ? number->fraction.data[index] - '0' : 0;
}

static void
append_number_key (const PlaitNumber *number, GString *out)
{
  gsize first = 0;
  gsize end = number->whole.len + number->fraction.len;

  while (first < end && digit_at (number, first) == 0)
    first++;
  while (first < end && digit_at (number, end - 1) == 0)
    end--;

  if (first == end)
    {
      g_string_append_c (out, RANK_ZERO);
      return;
    }

  g_string_append_c (out, number->negative ? RANK_NEGATIVE : RANK_POSITIVE);

  gsize start = out->len;

  append_magnitude ((long) number->whole.len - (long) first, number->exponent, out);
  for (gsize i = first; i < end; i += 2)
    g_string_append_c (out, (char) (1 + 10 * digit_at (number, i) + digit_at (number, i + 1)));
  g_string_append_c (out, '\0');
  if (number->negative)
    invert_from (out, start);
}

/* UTF-8 never holds 0xff, so raising each byte by one frees zero to mark the end. */
static void
append_text_key (PlaitSpan text, GString *out)
{
  g_string_append_c (out, RANK_TEXT);
  plait_append (out, text);
  for (gsize i = out->len - text.len; i < out->len; i++)
    out->str[i] = (char) (out->str[i] + 1);
  g_string_append_c (out, '\0');
}

void
plait_order_append_key (PlaitSpan value, gboolean descending, GString *scratch, GString *out)
{
  if (plait_json_is_blank (value))
    {
      g_string_append_c (out, (char) RANK_BLANK);
      return;
    }

  gsize start = out->len;
  PlaitSpan text = plait_json_text (value, scratch);
  PlaitNumber number;
  PlaitInstant instant;

  if (plait_number_parse (text, &number))
    append_number_key (&number, out);
  else
    append_text_key (in_utc (text, &instant), out);

  if (descending)
    invert_from (out, start);
}
