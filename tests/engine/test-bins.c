#include "engine/chart/bins.h"

static char *
list_edges (const PlaitBins *bins)
{
  GString *edges = g_string_new (NULL);

  for (guint i = 0; i <= bins->count; i++)
    {
      g_autofree char *text = plait_bins_dup_edge_text (bins, i);

      g_assert_cmpfloat (g_ascii_strtod (text, NULL), ==, plait_bins_get_edge (bins, i));
      g_string_append_printf (edges, i > 0 ? " %s" : "%s", text);
    }
  return g_string_free (edges, FALSE);
}

static void
test_edges (void)
{
  static const struct
  {
    double least, greatest;
    guint wanted;
    gboolean are_whole;
    const char *edges;
  } cases[] = {
    { 3, 97, 5, TRUE, "0 20 40 60 80 100" },
    { 0, 100, 5, TRUE, "0 20 40 60 80 100 120" },
    { 1, 3, 20, TRUE, "1 2 3 4" },
    { -0.12, 0.07, 4, FALSE, "-0.15 -0.10 -0.05 0.00 0.05 0.10" },
    { 0.3, 0.6, 3, FALSE, "0.3 0.4 0.5 0.6 0.7" },
    { 7, 7, 10, TRUE, "7 8" },
    { 0, 0, 10, FALSE, "0.0 0.1" },
    { -1e300, 9e299, 2, FALSE, "-1e300 0 1e300" },
    { 1e-20, 2.5e-20, 2, FALSE, "1e-20 2e-20 3e-20" },
    { 1e18, 1e18 + 128, 10, TRUE, "1000000000000000000 1000000000000010000" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      PlaitBins bins = plait_bins_choose (cases[i].least, cases[i].greatest, cases[i].wanted,
                                          cases[i].are_whole);
      g_autofree char *edges = list_edges (&bins);

      g_assert_cmpstr (edges, ==, cases[i].edges);
    }
}

static void
test_value_on_an_edge (void)
{
  PlaitBins bins = plait_bins_choose (-5, 4.99, 1000, FALSE);

  g_assert_cmpuint (bins.count, ==, 1000);
  for (guint i = 0; i < bins.count; i++)
    {
      g_autofree char *text = plait_bins_dup_edge_text (&bins, i);
      PlaitNumber number;
      double value = 0;

      g_assert_true (plait_number_parse (plait_span_of_text (text), &number));
      g_assert_true (plait_number_to_double (&number, &value));
      g_assert_cmpuint (plait_bins_find (&bins, value), ==, i);
    }

  g_assert_cmpuint (plait_bins_find (&bins, -1e300), ==, 0);
  g_assert_cmpuint (plait_bins_find (&bins, 1e300), ==, 999);
}

static void
test_long_numbers (void)
{
  PlaitNumber number;
  double value = 0;

  plait_number_parse (PLAIT_SPAN ("-12345678901234567890.5"), &number);
  g_assert_true (plait_number_to_double (&number, &value));
  g_assert_cmpfloat (value, ==, -12345678901234567890.5);

  plait_number_parse (PLAIT_SPAN ("1e301"), &number);
  g_assert_false (plait_number_to_double (&number, &value));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bins/edges", test_edges);
  g_test_add_func ("/bins/value-on-an-edge", test_value_on_an_edge);
  g_test_add_func ("/bins/long-numbers", test_long_numbers);
  return g_test_run ();
}
