#include "engine/chart/bins.h"

#include <math.h>

#define MAX_MAGNITUDE 1e300
#define MIN_WIDTH 1e-290

/* Bins that are narrower than this share of their values would have edges that round alike. */
#define MIN_RELATIVE_WIDTH 1e-14

/* A double holds these many digits, and ten to this power, exactly. */
#define MAX_EXACT_DIGITS 15
#define MAX_EXACT_EXPONENT 22

/* An edge that needs more zeros is written with an exponent. */
#define MAX_ZEROS 15

/* It is rounded only once, so it equals what reading the same number from a text gives. */
static double
scale (gint64 digits, int exponent)
{
  char text[48];
  double power = 1;

  if (ABS (exponent) > MAX_EXACT_EXPONENT)
    {
      g_snprintf (text, sizeof text, "%" G_GINT64_FORMAT "e%d", digits, exponent);
      return g_ascii_strtod (text, NULL);
    }

  for (int i = 0; i < ABS (exponent); i++)
    power *= 10;
  return exponent < 0 ? (double) digits / power : (double) digits * power;
}

static gint64
append_digits (gint64 value, PlaitSpan digits)
{
  for (gsize i = 0; i < digits.len; i++)
    value = value * 10 + (digits.data[i] - '0');
  return value;
}

static double
read_long_magnitude (const PlaitNumber *number)
{
  g_autoptr (GString) text = g_string_new ("0");

  plait_append (text, number->whole);
  plait_append (g_string_append_c (text, '.'), number->fraction);
  plait_append (g_string_append_c (text, 'e'), number->exponent);
  return g_ascii_strtod (text->str, NULL);
}

gboolean
plait_number_to_double (const PlaitNumber *number, double *value)
{
  double magnitude =
      number->exponent.len == 0 && number->whole.len + number->fraction.len <= MAX_EXACT_DIGITS
          ? scale (append_digits (append_digits (0, number->whole), number->fraction),
                   -(int) number->fraction.len)
          : read_long_magnitude (number);

  *value = number->negative ? -magnitude : magnitude;
  return magnitude <= MAX_MAGNITUDE;
}

static double
get_multiple (const PlaitBins *bins, gint64 multiple)
{
  return scale (multiple * bins->step, bins->exponent);
}

/* How many widths fit below @value. The quotient alone would put 0.3 below the edge at 0.3. */
static gint64
count_widths (const PlaitBins *bins, double value)
{
  gint64 count = (gint64) floor (value / get_multiple (bins, 1));

  if (value < get_multiple (bins, count))
    return count - 1;
  return value >= get_multiple (bins, count + 1) ? count + 1 : count;
}

PlaitBins
plait_bins_choose (double least, double greatest, guint wanted, gboolean are_whole)
{
  double magnitude = MAX (fabs (least), fabs (greatest));
  double range = greatest > least ? greatest - least : are_whole || least == 0 ? 1 : magnitude;
  double width = MAX (range / MAX (wanted, 1), magnitude * MIN_RELATIVE_WIDTH);
  PlaitBins bins = { .step = 1 };

  width = MAX (width, are_whole ? 1 : MIN_WIDTH);
  bins.exponent = (int) floor (log10 (width)) - 1;
  while (get_multiple (&bins, 1) < width * (1 - MIN_RELATIVE_WIDTH))
    {
      bins.exponent += bins.step == 5;
      bins.step = bins.step == 1 ? 2 : bins.step == 2 ? 5 : 1;
    }

  bins.first = count_widths (&bins, least);
  bins.count = (guint) (count_widths (&bins, MAX (least, greatest)) - bins.first + 1);
  return bins;
}

guint
plait_bins_find (const PlaitBins *bins, double value)
{
  if (value < plait_bins_get_edge (bins, 0))
    return 0;
  if (value >= plait_bins_get_edge (bins, bins->count))
    return bins->count - 1;
  return (guint) (count_widths (bins, value) - bins->first);
}

double
plait_bins_get_edge (const PlaitBins *bins, guint edge)
{
  return get_multiple (bins, bins->first + edge);
}

char *
plait_bins_dup_edge_text (const PlaitBins *bins, guint edge)
{
  gint64 digits = (bins->first + edge) * bins->step;
  int decimals = MAX (-bins->exponent, 0);
  GString *text = g_string_new (digits < 0 ? "-" : "");

  if (ABS (bins->exponent) > MAX_ZEROS)
    g_string_append_printf (text, "%" G_GINT64_FORMAT, ABS (digits));
  else
    g_string_append_printf (text, "%0*" G_GINT64_FORMAT, decimals + 1, ABS (digits));

  if (ABS (bins->exponent) > MAX_ZEROS && digits != 0)
    g_string_append_printf (text, "e%d", bins->exponent);
  else if (ABS (bins->exponent) <= MAX_ZEROS && decimals > 0)
    g_string_insert_c (text, (gssize) text->len - decimals, '.');
  else if (digits != 0)
    g_string_append_printf (text, "%.*d", bins->exponent, 0);
  return g_string_free (text, FALSE);
}
