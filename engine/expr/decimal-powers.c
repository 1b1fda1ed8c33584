/* What is done to a decimal by multiplying or dividing over and over. */
#include "engine/base/limits.h"
#include "engine/expr/decimal.h"

/* A decimal digit takes fewer bits than this. */
#define DIGIT_BITS 4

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

gboolean
plait_decimal_raise (PlaitDecimal *decimal, guint exponent)
{
  if (!decimal->is_big)
    mpz_set_si (decimal->big, decimal->small);
  decimal->is_big = TRUE;

  /* The first test keeps GMP from starting on a number that would not fit in memory. */
  if ((guint64) (mpz_sizeinbase (decimal->big, 2) - 1) * exponent >
          (guint64) PLAIT_MAX_DIGITS * DIGIT_BITS ||
      (guint64) decimal->scale * exponent > PLAIT_MAX_DIGITS)
    return FALSE;

  mpz_pow_ui (decimal->big, decimal->big, exponent);
  decimal->scale = (int) (decimal->scale * exponent);
  return !has_too_many_digits (decimal->big);
}
