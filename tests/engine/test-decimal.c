/* Holds decimal arithmetic against GMP's rationals, above all where machine integers give out. */
#include "engine/expr/decimal.h"

#define N_ROUNDS 20000

typedef struct
{
  char *text;
  mpq_t value;
  int scale;
} Sample;

typedef enum
{
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  ROUND,
  N_OPERATIONS,
} Operation;

static void
shift (mpq_t value, int places)
{
  mpz_ptr part = places >= 0 ? mpq_numref (value) : mpq_denref (value);

  for (int i = 0; i < ABS (places); i++)
    mpz_mul_ui (part, part, 10);
  mpq_canonicalize (value);
}

/* @text has no exponent. Returns its count of decimals. */
static int
read_exactly (mpq_t value, const char *text)
{
  const char *point = strchr (text, '.');
  int scale = point != NULL ? (int) strlen (point + 1) : 0;
  g_autoptr (GString) digits = g_string_new (text);

  g_string_replace (digits, ".", "", 0);
  g_assert_cmpint (mpq_set_str (value, digits->str, 10), ==, 0);
  shift (value, -scale);
  return scale;
}

static void
sample_init (Sample *sample, GRand *rand)
{
  static const char *const edges[] = {
    "9223372036854775807",
    "9223372036854775808",
    "4611686018427387904",
    "999999999999999999",
    "4294967296",
    "2147483648",
    "5",
    "0",
  };
  GString *text = g_string_new (NULL);

  if (g_rand_int_range (rand, 0, 4) == 0)
    g_string_append (text, edges[g_rand_int_range (rand, 0, G_N_ELEMENTS (edges))]);
  else
    for (int n = g_rand_int_range (rand, 1, g_rand_boolean (rand) ? 12 : 45); n > 0; n--)
      g_string_append_c (text, "0123456789000999"[g_rand_int_range (rand, 0, 16)]);

  if (g_rand_boolean (rand))
    g_string_insert_c (text, g_rand_int_range (rand, 0, (int) text->len), '.');
  if (g_rand_boolean (rand))
    g_string_prepend_c (text, '-');

  mpq_init (sample->value);
  sample->scale = read_exactly (sample->value, text->str);
  if (g_rand_int_range (rand, 0, 5) == 0)
    {
      int exponent = g_rand_int_range (rand, -25, 25);

      g_string_append_printf (text, "e%d", exponent);
      shift (sample->value, exponent);
      sample->scale = MAX (sample->scale - exponent, 0);
    }

  sample->text = g_string_free (text, FALSE);
}

static void
sample_clear (Sample *sample)
{
  mpq_clear (sample->value);
  g_free (sample->text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

static void
cut_to_integer (mpq_t value)
{
  mpz_tdiv_q (mpq_numref (value), mpq_numref (value), mpq_denref (value));
  mpz_set_ui (mpq_denref (value), 1);
}

static void
round_exactly (mpq_t value, int decimals)
{
  mpq_t half;

  mpq_init (half);
  mpq_set_si (half, mpq_sgn (value) < 0 ? -1 : 1, 2);
  shift (value, decimals);
  mpq_add (value, value, half);
  cut_to_integer (value);
  shift (value, -decimals);
  mpq_clear (half);
}

/* Returns the count of decimals that the result should have, or -1 for as few as it can. */
static int
calculate_exactly (mpq_t result,
                   Operation operation,
                   const Sample *a,
                   const Sample *b,
                   int decimals)
{
  switch (operation)
    {
    case ADD:
      mpq_add (result, a->value, b->value);
      return MAX (a->scale, b->scale);
    case SUBTRACT:
      mpq_sub (result, a->value, b->value);
      return MAX (a->scale, b->scale);
    case MULTIPLY:
      mpq_mul (result, a->value, b->value);
      return a->scale + b->scale;
    case DIVIDE:
      mpq_div (result, a->value, b->value);
      round_exactly (result, 20);
      return -1;
    case REMAINDER:
      mpq_div (result, a->value, b->value);
      cut_to_integer (result);
      mpq_mul (result, result, b->value);
      mpq_sub (result, a->value, result);
      return MAX (a->scale, b->scale);
    default:
      mpq_set (result, a->value);
      round_exactly (result, decimals);
      return MAX (decimals, 0);
    }
}

static void
set_decimal (PlaitDecimal *decimal, const char *text)
{
  PlaitNumber number;

  g_assert_true (plait_number_parse (plait_span_of_text (text), &number));
  g_assert_true (plait_decimal_set (decimal, &number, NULL));
}

static void
assert_result (const PlaitDecimal *result, mpq_t expected, int scale, const char *sum)
{
  g_autoptr (GString) text = g_string_new (NULL);
  mpq_t actual;

  plait_decimal_append (result, text);
  mpq_init (actual);

  int actual_scale = read_exactly (actual, text->str);
  gboolean has_right_scale = scale >= 0 ? actual_scale == scale
                                        : actual_scale == 0 || !g_str_has_suffix (text->str, "0");

  if (!mpq_equal (actual, expected) || !has_right_scale)
    g_error ("%s gave %s", sum, text->str);

  g_assert_cmpint (text->str[0] == '-', ==, mpq_sgn (expected) < 0);
  g_assert_true (g_regex_match_simple ("^-?(0|[1-9][0-9]*)(\\.[0-9]+)?$", text->str, 0, 0));
  mpq_clear (actual);
}

static void
test_against_rationals (void)
{
  static void (*const functions[]) (PlaitDecimal *, PlaitDecimal *) = {
    plait_decimal_add,    plait_decimal_subtract,  plait_decimal_multiply,
    plait_decimal_divide, plait_decimal_remainder,
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_auto (PlaitDecimal) left;
  g_auto (PlaitDecimal) right;
  mpq_t expected;

  plait_decimal_init (&left);
  plait_decimal_init (&right);
  mpq_init (expected);
  for (guint i = 0; i < N_ROUNDS; i++)
    {
      Operation operation = i % N_OPERATIONS;
      int decimals = g_rand_int_range (rand, -25, 25);
      g_auto (Sample) a;
      g_auto (Sample) b;

      sample_init (&a, rand);
      sample_init (&b, rand);
      if ((operation == DIVIDE || operation == REMAINDER) && mpq_sgn (b.value) == 0)
        continue;

      g_autofree char *sum = g_strdup_printf ("%s %c %s (%d)", a.text, "+-*/%~"[operation], b.text,
                                              decimals);

      set_decimal (&left, a.text);
      set_decimal (&right, b.text);
      if (operation == ROUND)
        plait_decimal_round (&left, decimals);
      else
        functions[operation](&left, &right);
      assert_result (&left, expected, calculate_exactly (expected, operation, &a, &b, decimals),
                     sum);
    }

  mpq_clear (expected);
}

/* The one 64-bit integer that cannot be negated. */
static void
test_least_integer (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (PlaitDecimal) a;
  g_auto (PlaitDecimal) b;

  plait_decimal_init (&a);
  plait_decimal_init (&b);
  set_decimal (&a, "-4294967296");
  set_decimal (&b, "2147483648");
  plait_decimal_multiply (&a, &b);
  set_decimal (&b, "-1");
  plait_decimal_divide (&a, &b);
  plait_decimal_append (&a, text);
  g_assert_cmpstr (text->str, ==, "9223372036854775808");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decimal/against-rationals", test_against_rationals);
  g_test_add_func ("/decimal/least-integer", test_least_integer);
  return g_test_run ();
}
