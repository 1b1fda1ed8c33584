#include "engine/nodes/merge/join/index/distance.h"

void
plait_distances_init (PlaitDistances *distances, const PlaitInterval *tolerance)
{
  distances->tolerance = tolerance;
  for (guint i = 0; i < G_N_ELEMENTS (distances->decimals); i++)
    plait_decimal_init (&distances->decimals[i]);
}

void
plait_distances_clear (PlaitDistances *distances)
{
  for (guint i = 0; i < G_N_ELEMENTS (distances->decimals); i++)
    plait_decimal_clear (&distances->decimals[i]);
}

static PlaitDecimal *
load (PlaitDecimal *decimal, PlaitSpan digits)
{
  PlaitNumber number;

  if (plait_number_parse (digits, &number))
    plait_decimal_set_unchecked (decimal, &number);
  return decimal;
}

/* The result is in the first of the two @decimals. */
static PlaitDecimal *
subtract (PlaitDecimal *decimals, PlaitSpan from, PlaitSpan to)
{
  plait_decimal_subtract (load (&decimals[0], to), load (&decimals[1], from));
  return &decimals[0];
}

gboolean
plait_distances_are_within (PlaitDistances *distances, PlaitSpan low, PlaitSpan high)
{
  if (distances->tolerance->digits == NULL)
    return TRUE;

  PlaitDecimal *excess = subtract (distances->decimals, low, high);

  plait_decimal_subtract (
      excess, load (&distances->decimals[1], plait_span_of_text (distances->tolerance->digits)));
  return plait_decimal_get_sign (excess) <= 0;
}

int
plait_distances_compare (PlaitDistances *distances, PlaitSpan low, PlaitSpan middle, PlaitSpan high)
{
  PlaitDecimal *below = subtract (distances->decimals, low, middle);

  plait_decimal_subtract (below, subtract (distances->decimals + 1, middle, high));
  return plait_decimal_get_sign (below);
}

void
plait_distances_append (PlaitDistances *distances, PlaitSpan from, PlaitSpan to, GString *out)
{
  plait_decimal_append (subtract (distances->decimals, from, to), out);
}
