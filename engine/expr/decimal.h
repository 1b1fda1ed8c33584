/* Exact decimal arithmetic, on a machine integer where the digits fit and on GMP beyond. A decimal
 * keeps its memory from one value to the next, so one that is reused soon stops allocating. */
#pragma once

#include <gmp.h>

#include "engine/record/number.h"

#define PLAIT_QUOTIENT_DECIMALS 20

/* Its value is its digits, read as an integer, over ten to the power of @scale. */
typedef struct
{
  /*< private >*/
  long small; /* The digits, unless @is_big. Never LONG_MIN, so it can always be negated. */
  mpz_t big;
  int scale; /* The count of decimals; never negative. */
  gboolean is_big;
} PlaitDecimal;

/* It starts as 0. */
void plait_decimal_init (PlaitDecimal *decimal);
void plait_decimal_clear (PlaitDecimal *decimal);

/* Both fail if the number, written without an exponent, has more than PLAIT_MAX_DIGITS digits. */
gboolean plait_decimal_check (const PlaitNumber *number, GError **error);
gboolean plait_decimal_set (PlaitDecimal *decimal, const PlaitNumber *number, GError **error);

/* For a number that passed the check, or that a decimal appended. */
void plait_decimal_set_unchecked (PlaitDecimal *decimal, const PlaitNumber *number);

void plait_decimal_set_integer (PlaitDecimal *decimal, long value);
void plait_decimal_copy (PlaitDecimal *decimal, const PlaitDecimal *from);

/* Appends it as a JSON number, with all of its decimals and no exponent. */
void plait_decimal_append (const PlaitDecimal *decimal, GString *out);

/* The same as a text, for the caller to free. */
char *plait_decimal_to_text (const PlaitDecimal *decimal);

/* Negative, zero or positive. */
int plait_decimal_get_sign (const PlaitDecimal *decimal);

/* Returns FALSE if it has a fraction. A value past an int's range gives the nearest int. */
gboolean plait_decimal_to_integer (PlaitDecimal *decimal, int *value);

void plait_decimal_negate (PlaitDecimal *decimal);

/* Rounds half away from zero, and leaves exactly @decimals decimals. A negative count rounds to
 * tens, hundreds and so on. The count is at most PLAIT_MAX_DIGITS from zero. */
void plait_decimal_round (PlaitDecimal *decimal, int decimals);

/* Rounds down to a whole number. */
void plait_decimal_floor (PlaitDecimal *decimal);

/* Multiplies it by itself, as a product does. The result is rounded as a quotient is if @exponent
 * is negative, for which it must not be zero, or if it has more than PLAIT_MAX_DIGITS digits.
 * Returns FALSE, and leaves any value, if it still has, or takes more than PLAIT_MAX_POWER_DIGITS.
 */
gboolean plait_decimal_raise (PlaitDecimal *decimal, int exponent);

/* Each leaves its result in @a, and overwrites @b. A divisor is not zero.
 * A sum and a remainder have the larger count of decimals, and a product their total. A quotient
 * is rounded to PLAIT_QUOTIENT_DECIMALS, and has no trailing zeros. A remainder has @a's sign. */
void plait_decimal_add (PlaitDecimal *a, PlaitDecimal *b);
void plait_decimal_subtract (PlaitDecimal *a, PlaitDecimal *b);
void plait_decimal_multiply (PlaitDecimal *a, PlaitDecimal *b);
void plait_decimal_divide (PlaitDecimal *a, PlaitDecimal *b);
void plait_decimal_remainder (PlaitDecimal *a, PlaitDecimal *b);

/* Makes the @sum of @count values their mean, for people: it has at most two more decimals, since a
 * quotient's twenty would hide its size. */
void plait_decimal_divide_to_mean (PlaitDecimal *sum, guint64 count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitDecimal, plait_decimal_clear)
