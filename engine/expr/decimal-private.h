/* What the files of decimal arithmetic share. */
#pragma once

#include "engine/expr/decimal.h"

/* Moves the digits to GMP. */
static inline void
plait_decimal_make_big (PlaitDecimal *decimal)
{
  if (!decimal->is_big)
    mpz_set_si (decimal->big, decimal->small);
  decimal->is_big = TRUE;
}
