/* What is done to a decimal by multiplying or dividing over and over. */
#include <math.h>

#include "engine/base/limits.h"
#include "engine/expr/decimal-private.h"

void
plait_decimal_floor (PlaitDecimal *decimal)
{
  for (; decimal->scale > 0; decimal->scale--)
    if (decimal->is_big)
      mpz_fdiv_q_ui (decimal->big, decimal->big, 10);
    else
      decimal->small = decimal->small / 10 - (decimal->small % 10 < 0);
}

static gboolean
has_too_many_digits (const mpz_t digits)
{
  mpz_t bound;

  if (mpz_sizeinbase (digits, 10) <= PLAIT_MAX_DIGITS)
    return FALSE;

  /* That count may be one too high. */
  mpz_init (bound);
  mpz_ui_pow_ui (bound, 10, PLAIT_MAX_DIGITS);

  gboolean is_past = mpz_cmpabs (digits, bound) >= 0;

  mpz_clear (bound);
  return is_past;
}

/* An estimate, which keeps GMP from starting on a number that would take it long. */
static gboolean
is_too_much_work (const PlaitDecimal *base, guint exponent)
{
  long n_bits = 0;
  double fraction = fabs (mpz_get_d_2exp (&n_bits, base->big));
  double n_digits = fraction > 0 ? log10 (fraction) + (double) n_bits * log10 (2) : 0;

  return MAX (n_digits, base->scale) * exponent > PLAIT_MAX_POWER_DIGITS;
}

gboolean
plait_decimal_raise (PlaitDecimal *decimal, int exponent)
{
  guint count = (guint) ABS (exponent);
  g_auto (PlaitDecimal) divisor;

  plait_decimal_init (&divisor);
  plait_decimal_make_big (decimal);
  if (is_too_much_work (decimal, count))
    return FALSE;

  mpz_pow_ui (decimal->big, decimal->big, count);
  decimal->scale *= (int) count;
  if (exponent >= 0 && decimal->scale <= PLAIT_MAX_DIGITS && !has_too_many_digits (decimal->big))
    return TRUE;

  /* As a quotient of two whole numbers, it is rounded in one division. */
  plait_decimal_make_big (&divisor);
  mpz_ui_pow_ui (divisor.big, 10, (unsigned long) decimal->scale);
  decimal->scale = 0;
  if (exponent < 0)
    mpz_swap (decimal->big, divisor.big);
  plait_decimal_divide (decimal, &divisor);
  return !has_too_many_digits (decimal->big);
}
