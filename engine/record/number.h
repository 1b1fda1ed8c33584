/* Numbers of any length, read from their digits and never through floating point. */
#pragma once

#include "engine/base/span.h"

/* The parts point into the text that was parsed. */
typedef struct
{
  gboolean negative;
  PlaitSpan whole;    /* The digits before the point; may be empty. */
  PlaitSpan fraction; /* The digits after it; may be empty. */
  PlaitSpan exponent; /* What follows the "e", sign included; may be empty. */
} PlaitNumber;

/* @digits without the zeros that lead them. */
static inline PlaitSpan
plait_digits_skip_zeros (PlaitSpan digits)
{
  while (digits.len > 0 && digits.data[0] == '0')
    digits = (PlaitSpan){ digits.data + 1, digits.len - 1 };
  return digits;
}

/* Reads numeric text, of which a JSON number is a case: an optional sign, digits with an optional
 * point, an optional exponent, and no spaces. */
gboolean plait_number_parse (PlaitSpan text, PlaitNumber *number);

/* Appends the one spelling that all equal numbers share: the plainest decimal form, or, where
 * that would take a long run of zeros, DIGITSeEXPONENT. Returns whether it is the plain form. */
gboolean plait_number_append_canonical (const PlaitNumber *number, GString *out);

/* Whether the number was written in its plainest decimal form. @text is what was parsed. */
gboolean plait_number_is_plainest (const PlaitNumber *number, PlaitSpan text);

/* Reads numeric @text whose value is whole and fits, however it is written: 2, 2.0 or 0.2e1. */
gboolean plait_number_parse_integer (PlaitSpan text, gint64 *value);

/* Appends bytes that order numbers by their absolute values. No such key is the start of another.
 * For zero it appends nothing, and returns FALSE. */
gboolean plait_number_append_order_key (const PlaitNumber *number, GString *out);

/* Orders by value: negative, zero or positive. */
int plait_number_compare (const PlaitNumber *a, const PlaitNumber *b);

/* Both are exact and quick, whatever the exponents. @divisor is not zero. */
gboolean plait_number_is_whole (const PlaitNumber *number);
gboolean plait_number_is_multiple (const PlaitNumber *number, const PlaitNumber *divisor);
