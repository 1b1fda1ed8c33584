#include "engine/expr/decimal-private.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"

/* Any this many digits fit in a long. */
#define SMALL_DIGITS (GLIB_SIZEOF_LONG >= 8 ? 18 : 9)

/* No number's digits could bring an exponent this large back within the limit. */
#define HUGE_EXPONENT ((gint64) PLAIT_MAX_RECORD_BYTES * 4)

/* A number from its first digit that is not zero, and what its exponent does to it. */
typedef struct
{
  PlaitSpan whole;
  PlaitSpan fraction;
  gint64 count;   /* In those two together. */
  gint64 n_zeros; /* That follow them. */
  gint64 scale;
} Digits;

static long
power_of_ten (int exponent)
{
  long power = 1;

  while (exponent-- > 0)
    power *= 10;
  return power;
}

void
plait_decimal_init (PlaitDecimal *decimal)
{
  mpz_init (decimal->big);
  plait_decimal_set_integer (decimal, 0);
}

void
plait_decimal_clear (PlaitDecimal *decimal)
{
  mpz_clear (decimal->big);
}

void
plait_decimal_set_integer (PlaitDecimal *decimal, long value)
{
  decimal->small = value;
  decimal->scale = 0;
  decimal->is_big = FALSE;
}

void
plait_decimal_copy (PlaitDecimal *decimal, const PlaitDecimal *from)
{
  decimal->small = from->small;
  decimal->scale = from->scale;
  decimal->is_big = from->is_big;
  if (from->is_big)
    mpz_set (decimal->big, from->big);
}

static gboolean
multiply_small (long a, long b, long *product)
{
  return !__builtin_mul_overflow (a, b, product) && *product != LONG_MIN;
}

/* Multiplies the digits by ten to the power of @count, and leaves the scale alone. */
static void
append_zeros (PlaitDecimal *decimal, int count)
{
  for (; count > 0; count -= SMALL_DIGITS)
    {
      long factor = power_of_ten (MIN (count, SMALL_DIGITS));
      long product = 0;

      if (!decimal->is_big && multiply_small (decimal->small, factor, &product))
        {
          decimal->small = product;
          continue;
        }

      plait_decimal_make_big (decimal);
      mpz_mul_si (decimal->big, decimal->big, factor);
    }
}

/* The reverse, which cuts towards zero. Returns the highest digit that went, without its sign. */
static int
drop_digits (PlaitDecimal *decimal, int count)
{
  long highest = 0;

  for (; count > 0; count -= SMALL_DIGITS)
    {
      long divisor = power_of_ten (MIN (count, SMALL_DIGITS));
      long dropped = ABS (decimal->small % divisor);

      if (decimal->is_big)
        dropped = (long) mpz_tdiv_q_ui (decimal->big, decimal->big, (unsigned long) divisor);
      else
        decimal->small /= divisor;
      highest = dropped / (divisor / 10);
    }

  return (int) highest;
}

static void
raise_scale (PlaitDecimal *decimal, int scale)
{
  if (scale <= decimal->scale)
    return;

  append_zeros (decimal, scale - decimal->scale);
  decimal->scale = scale;
}

static void
align (PlaitDecimal *a, PlaitDecimal *b)
{
  raise_scale (a, b->scale);
  raise_scale (b, a->scale);
}

static gboolean
ends_in_zeros (const PlaitDecimal *decimal, int count)
{
  if (decimal->is_big)
    return mpz_divisible_ui_p (decimal->big, (unsigned long) power_of_ten (count));
  return decimal->small % power_of_ten (count) == 0;
}

static void
drop_trailing_zeros (PlaitDecimal *decimal)
{
  for (int count = 8; count > 0; count /= 2)
    while (decimal->scale >= count && ends_in_zeros (decimal, count))
      {
        drop_digits (decimal, count);
        decimal->scale -= count;
      }
}

static gint64
read_exponent (PlaitSpan text)
{
  gint64 exponent = 0;

  for (gsize i = 0; i < text.len && exponent < HUGE_EXPONENT; i++)
    if (g_ascii_isdigit (text.data[i]))
      exponent = exponent * 10 + (text.data[i] - '0');
  return text.len > 0 && text.data[0] == '-' ? -exponent : exponent;
}

static long
fold_digits (long value, PlaitSpan digits)
{
  for (gsize i = 0; i < digits.len; i++)
    value = value * 10 + (digits.data[i] - '0');
  return value;
}

static void
set_big_digits (PlaitDecimal *decimal, PlaitSpan whole, PlaitSpan fraction)
{
  char digits[PLAIT_MAX_DIGITS + 1] = "";

  if (whole.len > 0)
    memcpy (digits, whole.data, whole.len);
  if (fraction.len > 0)
    memcpy (digits + whole.len, fraction.data, fraction.len);
  mpz_set_str (decimal->big, digits, 10);
}

static Digits
read_digits (const PlaitNumber *number)
{
  PlaitSpan whole = plait_digits_skip_zeros (number->whole);
  PlaitSpan fraction = whole.len > 0 ? number->fraction
                                     : plait_digits_skip_zeros (number->fraction);
  gint64 count = (gint64) (whole.len + fraction.len);
  gint64 scale = (gint64) number->fraction.len - read_exponent (number->exponent);

  return (Digits){ whole, fraction, count, count > 0 ? MAX (-scale, 0) : 0, MAX (scale, 0) };
}

static gboolean
check_digits (const Digits *digits, GError **error)
{
  if (MAX (digits->count + digits->n_zeros, digits->scale) <= PLAIT_MAX_DIGITS)
    return TRUE;

  return plait_set_error (
      error, PLAIT_ERROR_LIMIT,
      _ ("A number has more than 1,000 digits, which is the limit for arithmetic."));
}

gboolean
plait_decimal_check (const PlaitNumber *number, GError **error)
{
  Digits digits = read_digits (number);

  return check_digits (&digits, error);
}

static inline void
set_digits (PlaitDecimal *decimal, const Digits *digits, gboolean negative)
{
  decimal->is_big = digits->count > SMALL_DIGITS;
  decimal->scale = (int) digits->scale;
  if (decimal->is_big)
    set_big_digits (decimal, digits->whole, digits->fraction);
  else
    decimal->small = fold_digits (fold_digits (0, digits->whole), digits->fraction);

  append_zeros (decimal, (int) digits->n_zeros);
  if (negative)
    plait_decimal_negate (decimal);
}

gboolean
plait_decimal_set (PlaitDecimal *decimal, const PlaitNumber *number, GError **error)
{
  Digits digits = read_digits (number);

  if (!check_digits (&digits, error))
    return FALSE;

  set_digits (decimal, &digits, number->negative);
  return TRUE;
}

void
plait_decimal_set_unchecked (PlaitDecimal *decimal, const PlaitNumber *number)
{
  Digits digits = read_digits (number);

  set_digits (decimal, &digits, number->negative);
}

static void
append_big_digits (const PlaitDecimal *decimal, GString *out)
{
  gsize start = out->len;
  mpz_t magnitude;

  mpz_roinit_n (magnitude, mpz_limbs_read (decimal->big), (mp_size_t) mpz_size (decimal->big));
  g_string_set_size (out, start + mpz_sizeinbase (magnitude, 10) + 1);
  mpz_get_str (out->str + start, 10, magnitude);
  g_string_truncate (out, start + strlen (out->str + start));
}

static void
append_small_digits (const PlaitDecimal *decimal, GString *out)
{
  char digits[SMALL_DIGITS + 1];
  char *end = digits + sizeof digits;
  char *start = end;

  for (long rest = ABS (decimal->small); rest > 0; rest /= 10)
    *--start = (char) ('0' + rest % 10);
  plait_append (out, plait_span_between (start, end));
}

void
plait_decimal_append (const PlaitDecimal *decimal, GString *out)
{
  gsize scale = (gsize) decimal->scale;

  if (plait_decimal_get_sign (decimal) < 0)
    g_string_append_c (out, '-');

  gsize start = out->len;

  if (decimal->is_big)
    append_big_digits (decimal, out);
  else
    append_small_digits (decimal, out);

  while (out->len - start <= scale)
    g_string_insert_c (out, (gssize) start, '0');
  if (scale > 0)
    g_string_insert_c (out, (gssize) (out->len - scale), '.');
}

char *
plait_decimal_to_text (const PlaitDecimal *decimal)
{
  GString *text = g_string_new (NULL);

  plait_decimal_append (decimal, text);
  return g_string_free (text, FALSE);
}

int
plait_decimal_get_sign (const PlaitDecimal *decimal)
{
  if (decimal->is_big)
    return mpz_sgn (decimal->big);
  return PLAIT_COMPARE (decimal->small, 0);
}

gboolean
plait_decimal_to_integer (PlaitDecimal *decimal, int *value)
{
  drop_trailing_zeros (decimal);

  if (!decimal->is_big)
    *value = (int) CLAMP (decimal->small, -G_MAXINT, G_MAXINT);
  else if (mpz_cmpabs_ui (decimal->big, G_MAXINT) <= 0)
    *value = (int) mpz_get_si (decimal->big);
  else
    *value = mpz_sgn (decimal->big) * G_MAXINT;

  return decimal->scale == 0;
}

void
plait_decimal_negate (PlaitDecimal *decimal)
{
  if (decimal->is_big)
    mpz_neg (decimal->big, decimal->big);
  else
    decimal->small = -decimal->small;
}

void
plait_decimal_round (PlaitDecimal *decimal, int decimals)
{
  int sign = plait_decimal_get_sign (decimal);

  raise_scale (decimal, decimals);
  if (drop_digits (decimal, decimal->scale - decimals) >= 5)
    {
      if (!decimal->is_big)
        decimal->small += sign;
      else if (sign > 0)
        mpz_add_ui (decimal->big, decimal->big, 1);
      else
        mpz_sub_ui (decimal->big, decimal->big, 1);
    }

  decimal->scale = decimals;
  raise_scale (decimal, 0);
}

void
plait_decimal_add (PlaitDecimal *a, PlaitDecimal *b)
{
  long sum = 0;

  align (a, b);
  if (!a->is_big && !b->is_big && !__builtin_add_overflow (a->small, b->small, &sum) &&
      sum != LONG_MIN)
    {
      a->small = sum;
      return;
    }

  plait_decimal_make_big (a);
  plait_decimal_make_big (b);
  mpz_add (a->big, a->big, b->big);
}

void
plait_decimal_subtract (PlaitDecimal *a, PlaitDecimal *b)
{
  plait_decimal_negate (b);
  plait_decimal_add (a, b);
}

void
plait_decimal_multiply (PlaitDecimal *a, PlaitDecimal *b)
{
  long product = 0;

  a->scale += b->scale;
  if (!a->is_big && !b->is_big && multiply_small (a->small, b->small, &product))
    {
      a->small = product;
      return;
    }

  plait_decimal_make_big (a);
  plait_decimal_make_big (b);
  mpz_mul (a->big, a->big, b->big);
}

void
plait_decimal_divide (PlaitDecimal *a, PlaitDecimal *b)
{
  align (a, b);
  a->scale = 0;
  if (!a->is_big && !b->is_big && a->small % b->small == 0)
    {
      a->small /= b->small;
      return;
    }

  /* One more decimal is all that rounding half away from zero looks at. */
  raise_scale (a, PLAIT_QUOTIENT_DECIMALS + 1);
  plait_decimal_make_big (a);
  plait_decimal_make_big (b);
  mpz_tdiv_q (a->big, a->big, b->big);
  plait_decimal_round (a, PLAIT_QUOTIENT_DECIMALS);
  drop_trailing_zeros (a);
}

void
plait_decimal_divide_to_mean (PlaitDecimal *sum, guint64 count)
{
  int decimals = sum->scale + 2;
  g_auto (PlaitDecimal) divisor;

  plait_decimal_init (&divisor);
  plait_decimal_set_integer (&divisor, (long) count);
  plait_decimal_divide (sum, &divisor);
  if (sum->scale > decimals)
    plait_decimal_round (sum, decimals);
}

void
plait_decimal_remainder (PlaitDecimal *a, PlaitDecimal *b)
{
  align (a, b);
  if (!a->is_big && !b->is_big)
    {
      a->small %= b->small;
      return;
    }

  plait_decimal_make_big (a);
  plait_decimal_make_big (b);
  mpz_tdiv_r (a->big, a->big, b->big);
}
