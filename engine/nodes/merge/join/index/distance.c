#include "engine/nodes/merge/join/index/distance.h"

#include "engine/record/key-rules.h"

static const struct
{
  const char *name;
  long seconds;
} units[] = {
  { "", 1 },        { "s", 1 },       { "sec", 1 },       { "second", 1 },  { "m", 60 },
  { "min", 60 },    { "minute", 60 }, { "h", 3600 },      { "hour", 3600 }, { "d", 86400 },
  { "day", 86400 }, { "w", 604800 },  { "week", 604800 },
};

/* 0 if it is no unit. A name in full may be a plural. "M" is more likely months than minutes. */
static long
find_unit (PlaitSpan name)
{
  if (name.len > strlen ("ms") && g_ascii_tolower (name.data[name.len - 1]) == 's')
    name.len--;

  for (guint i = 0; i < G_N_ELEMENTS (units) && !plait_span_equal (name, PLAIT_SPAN ("M")); i++)
    if (name.len == strlen (units[i].name) &&
        g_ascii_strncasecmp (name.data, units[i].name, name.len) == 0)
      return units[i].seconds;
  return 0;
}

PlaitTolerance
plait_tolerance_parse (const char *text)
{
  PlaitSpan whole = plait_text_trim (plait_span_of_text (text != NULL ? text : ""));
  PlaitSpan amount = whole;
  g_auto (PlaitDecimal) value;
  g_auto (PlaitDecimal) factor;
  PlaitNumber number;

  plait_decimal_init (&value);
  plait_decimal_init (&factor);
  while (amount.len > 0 && g_ascii_isalpha (amount.data[amount.len - 1]))
    amount.len--;

  PlaitSpan unit = plait_span_between (plait_span_end (amount), plait_span_end (whole));
  long seconds = find_unit (unit);

  if (seconds == 0 || !plait_number_parse (plait_text_trim (amount), &number) || number.negative ||
      !plait_decimal_set (&value, &number, NULL))
    return (PlaitTolerance){ .digits = NULL };

  GString *digits = g_string_new (NULL);

  plait_decimal_set_integer (&factor, seconds);
  plait_decimal_multiply (&value, &factor);
  plait_decimal_append (&value, digits);
  return (PlaitTolerance){ g_string_free (digits, FALSE), unit.len > 0 };
}

void
plait_distances_init (PlaitDistances *distances, const PlaitTolerance *tolerance)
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
