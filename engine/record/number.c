#include "engine/record/number.h"

#include <gmp.h>

/* A plain spelling may add this many zeros to the digits that matter. */
#define MAX_PADDING 32

/* An exponent of up to this many characters fits a machine integer with room to spare. */
#define MAX_SMALL_EXPONENT 18

/* A point up to this far from zero takes one byte of a key. Others start with 0x00 or 0xff. */
#define NEAR_POINT 126

/* The value is 0.DIGITS × 10^(@point + exponent), and the digits have no zero at either end. */
typedef struct
{
  PlaitSpan head;
  PlaitSpan tail;
  gsize n_digits;
  gint64 point;
} Digits;

static gboolean
take_one_of (const char **at, const char *end, char one, char other)
{
  if (*at == end || (**at != one && **at != other))
    return FALSE;

  (*at)++;
  return TRUE;
}

gboolean
plait_number_parse (PlaitSpan text, PlaitNumber *number)
{
  if (text.len == 0)
    return FALSE;

  const char *at = text.data;
  const char *end = plait_span_end (text);

  number->negative = *at == '-';
  take_one_of (&at, end, '-', '+');
  number->whole = plait_take_digits (&at, end);
  number->fraction = take_one_of (&at, end, '.', '.') ? plait_take_digits (&at, end)
                                                      : (PlaitSpan){ at, 0 };
  number->exponent = (PlaitSpan){ at, 0 };

  if (take_one_of (&at, end, 'e', 'E'))
    {
      number->exponent = plait_span_between (at, end);
      take_one_of (&at, end, '-', '+');
      if (plait_take_digits (&at, end).len == 0)
        return FALSE;
    }

  return at == end && number->whole.len + number->fraction.len > 0;
}

static PlaitSpan
without_trailing_zeros (PlaitSpan digits)
{
  while (digits.len > 0 && digits.data[digits.len - 1] == '0')
    digits.len--;
  return digits;
}

static inline Digits
digits_of (const PlaitNumber *number)
{
  Digits digits = { .head = plait_digits_skip_zeros (number->whole), .tail = number->fraction };

  digits.point = (gint64) digits.head.len;
  if (digits.head.len == 0)
    {
      digits.tail = plait_digits_skip_zeros (number->fraction);
      digits.point = -(gint64) (number->fraction.len - digits.tail.len);
    }

  digits.tail = without_trailing_zeros (digits.tail);
  if (digits.tail.len == 0)
    digits.head = without_trailing_zeros (digits.head);

  digits.n_digits = digits.head.len + digits.tail.len;
  return digits;
}

static inline char
digit_at (const Digits *digits, gint64 index)
{
  if (index < 0 || (gsize) index >= digits->n_digits)
    return '0';
  if ((gsize) index < digits->head.len)
    return digits->head.data[index];
  return digits->tail.data[(gsize) index - digits->head.len];
}

/* Where the point stands once the exponent is counted. FALSE if that takes a big integer. */
static inline gboolean
find_small_point (const PlaitNumber *number, const Digits *digits, gint64 *point)
{
  PlaitSpan exponent = number->exponent;
  gboolean negative = exponent.len > 0 && exponent.data[0] == '-';
  gint64 shift = 0;

  if (exponent.len > 0 && !g_ascii_isdigit (exponent.data[0]))
    exponent = (PlaitSpan){ exponent.data + 1, exponent.len - 1 };

  exponent = plait_digits_skip_zeros (exponent);
  if (exponent.len > MAX_SMALL_EXPONENT)
    return FALSE;

  for (gsize i = 0; i < exponent.len; i++)
    shift = shift * 10 + (exponent.data[i] - '0');
  *point = digits->point + (negative ? -shift : shift);
  return TRUE;
}

/* Initialises @result to the exponent plus @offset. */
static void
init_big_exponent (mpz_t result, const PlaitNumber *number, gint64 offset)
{
  g_autofree char *text = plait_span_dup (number->exponent);

  mpz_init (result);
  if (number->exponent.len > 0)
    mpz_set_str (result, text + (*text == '+'), 10);

  if (offset < 0)
    mpz_sub_ui (result, result, (gulong) -offset);
  else
    mpz_add_ui (result, result, (gulong) offset);
}

static void
append_scientific (GString *out, const PlaitNumber *number, const Digits *digits)
{
  mpz_t exponent;

  init_big_exponent (exponent, number, digits->point - (gint64) digits->n_digits);

  g_autofree char *text = g_malloc (mpz_sizeinbase (exponent, 10) + 2);

  plait_append (out, digits->head);
  plait_append (out, digits->tail);
  g_string_append_c (out, 'e');
  g_string_append (out, mpz_get_str (text, 10, exponent));
  mpz_clear (exponent);
}

gboolean
plait_number_append_canonical (const PlaitNumber *number, GString *out)
{
  Digits digits = digits_of (number);
  gint64 n_digits = (gint64) digits.n_digits;
  gint64 point = 0;

  if (n_digits == 0)
    {
      g_string_append_c (out, '0');
      return TRUE;
    }

  if (number->negative)
    g_string_append_c (out, '-');

  if (!find_small_point (number, &digits, &point) || point < -MAX_PADDING ||
      point > n_digits + MAX_PADDING)
    {
      append_scientific (out, number, &digits);
      return FALSE;
    }

  for (gint64 i = MIN (0, point - 1); i < MAX (point, n_digits); i++)
    {
      if (i == point)
        g_string_append_c (out, '.');
      g_string_append_c (out, digit_at (&digits, i));
    }

  return TRUE;
}

gboolean
plait_number_is_plainest (const PlaitNumber *number, PlaitSpan text)
{
  PlaitSpan whole = number->whole;
  char last = text.data[text.len - 1];

  if (text.data[0] == '+' || number->exponent.len > 0 || whole.len == 0 || last == '.')
    return FALSE;
  if (whole.data[0] == '0' && whole.len > 1)
    return FALSE;
  if (number->fraction.len > 0)
    return last != '0';
  return !number->negative || whole.data[0] != '0';
}

/* Its length comes first, so that a longer one is a greater one. */
static void
append_far_point (const PlaitNumber *number, const Digits *digits, GString *out)
{
  mpz_t point;

  init_big_exponent (point, number, digits->point);

  gsize start = out->len;
  gsize n_bytes = (mpz_sizeinbase (point, 2) + 7) / 8;
  guint32 length = GUINT32_TO_BE ((guint32) n_bytes);

  g_string_append_c (out, '\xff');
  g_string_append_len (out, (const char *) &length, sizeof length);
  g_string_set_size (out, out->len + n_bytes);
  mpz_export (out->str + out->len - n_bytes, NULL, 1, 1, 0, 0, point);
  for (gsize i = start; mpz_sgn (point) < 0 && i < out->len; i++)
    out->str[i] = (char) ~out->str[i];
  mpz_clear (point);
}

static inline void
append_point_key (const PlaitNumber *number, const Digits *digits, GString *out)
{
  gint64 point;

  if (find_small_point (number, digits, &point) && ABS (point) <= NEAR_POINT)
    g_string_append_c (out, (char) (0x80 + point));
  else
    append_far_point (number, digits, out);
}

gboolean
plait_number_append_order_key (const PlaitNumber *number, GString *out)
{
  Digits digits = digits_of (number);

  if (digits.n_digits == 0)
    return FALSE;

  append_point_key (number, &digits, out);
  for (gint64 i = 0; (gsize) i < digits.n_digits; i += 2)
    g_string_append_c (
        out, (char) (1 + 10 * (digit_at (&digits, i) - '0') + digit_at (&digits, i + 1) - '0'));
  g_string_append_c (out, '\0');
  return TRUE;
}

static int
compare_points (const PlaitNumber *a, const Digits *in_a, const PlaitNumber *b, const Digits *in_b)
{
  gint64 small_a = 0;
  gint64 small_b = 0;

  if (find_small_point (a, in_a, &small_a) && find_small_point (b, in_b, &small_b))
    return PLAIT_COMPARE (small_a, small_b);

  g_autoptr (GString) key_a = g_string_new (NULL);
  g_autoptr (GString) key_b = g_string_new (NULL);

  append_point_key (a, in_a, key_a);
  append_point_key (b, in_b, key_b);
  return plait_span_compare (plait_span_of_string (key_a), plait_span_of_string (key_b));
}

static int
sign_of (const PlaitNumber *number, const Digits *digits)
{
  if (digits->n_digits == 0)
    return 0;
  return number->negative ? -1 : 1;
}

int
plait_number_compare (const PlaitNumber *a, const PlaitNumber *b)
{
  Digits in_a = digits_of (a);
  Digits in_b = digits_of (b);
  int sign = sign_of (a, &in_a);

  if (sign == 0 || sign != sign_of (b, &in_b))
    return sign - sign_of (b, &in_b);

  int order = compare_points (a, &in_a, b, &in_b);

  for (gint64 i = 0; order == 0 && (gsize) i < MAX (in_a.n_digits, in_b.n_digits); i++)
    order = digit_at (&in_a, i) - digit_at (&in_b, i);
  return sign * order;
}

gboolean
plait_number_parse_integer (PlaitSpan text, gint64 *value)
{
  g_autoptr (GString) plainest = g_string_new (NULL);
  PlaitNumber number;

  return plait_number_parse (text, &number) && plait_number_append_canonical (&number, plainest) &&
         g_ascii_string_to_signed (plainest->str, 10, G_MININT64, G_MAXINT64, value, NULL);
}

gboolean
plait_number_is_whole (const PlaitNumber *number)
{
  Digits digits = digits_of (number);
  gint64 point;

  if (digits.n_digits == 0)
    return TRUE;
  if (!find_small_point (number, &digits, &point))
    return number->exponent.data[0] != '-';
  return point >= (gint64) digits.n_digits;
}

/* Initialises both, so that the number's size is @significand times ten to the power of @exponent.
 * The first ends in no zero. */
static void
init_big_parts (mpz_t significand, mpz_t exponent, const PlaitNumber *number)
{
  Digits digits = digits_of (number);
  g_autoptr (GString) text = g_string_new ("0");

  plait_append (text, digits.head);
  plait_append (text, digits.tail);
  mpz_init_set_str (significand, text->str, 10);
  init_big_exponent (exponent, number, digits.point - (gint64) digits.n_digits);
}

gboolean
plait_number_is_multiple (const PlaitNumber *number, const PlaitNumber *divisor)
{
  mpz_t digits, shift, divisor_digits, divisor_shift;

  init_big_parts (digits, shift, number);
  init_big_parts (divisor_digits, divisor_shift, divisor);
  mpz_sub (shift, shift, divisor_shift);

  gboolean is_multiple = mpz_sgn (digits) == 0;

  if (mpz_sgn (shift) >= 0)
    {
      /* The divisor has fewer twos and fives in it than it has bits, so more tens add nothing. */
      gulong n_bits = mpz_sizeinbase (divisor_digits, 2);

      mpz_ui_pow_ui (shift, 10, mpz_cmp_ui (shift, n_bits) < 0 ? mpz_get_ui (shift) : n_bits);
      mpz_mul (digits, digits, shift);
      is_multiple = mpz_divisible_p (digits, divisor_digits) != 0;
    }

  mpz_clears (digits, shift, divisor_digits, divisor_shift, NULL);
  return is_multiple;
}
