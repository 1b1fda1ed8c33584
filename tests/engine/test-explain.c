/* Near misses and suggested keys, on inputs too large or too many for a case file. */

#include "engine/explain/difference.h"
#include "engine/explain/neighbours.h"
#include "engine/explain/wording.h"
#include "tests/support/explaining.h"

static PlaitExplanation *
explain (const GString *a, const GString *b, const char *config)
{
  g_autoptr (PlaitPipeline) pipeline = plait_test_load_join (a->str, b->str, config);

  return plait_test_explain (pipeline, (PlaitRunOptions){ 0 });
}

static void
assert_first_suggestion (const PlaitExplanation *explanation, const char *expected)
{
  g_assert_cmpuint (explanation->suggestions->len, >, 0);

  g_autofree char *found =
      plait_suggestion_describe (&g_array_index (explanation->suggestions, PlaitSuggestion, 0));

  g_assert_cmpstr (found, ==, expected);
}

static void
test_marks (void)
{
  static const char *const examples[][4] = {
    { "[\"004\"]", "[\"4\"]", "[00]4", "4" },
    { "[\"Müller GmbH \"]", "[\"Muller GmbH\"]", "M[ü]ller GmbH[␣]", "M[u]ller GmbH" },
    { "[\"a\\u00a0b\\u200b\"]", "[\"a b\"]", "a[⟨NBSP⟩]b[⟨ZWSP⟩]", "a[␣]b" },
    { "[\"e\\u0301\"]", "[\"é\"]", "[e⟨U+0301⟩]", "[é]" },
    { "[\"\\u001b[2J\\u0000\"]", "[\"[2J\"]", "[⟨U+001B⟩][2J[⟨U+0000⟩]", "[2J" },
    { "[7]", "[\"7\"]", "7", "[\"]7[\"]" },
    { "[\"FR\",\"paris\"]", "[\"FR\",\"Paris\"]", "FR · [p]aris", "FR · [P]aris" },
    { "[\"AB-12 34\"]", "[\"AB1234\"]", "AB[-]12[␣]34", "AB1234" },
    { "[\"ACME CORP\"]", "[\"Acme Corp\"]", "A[CME] C[ORP]", "A[cme] C[orp]" },
    { "[\"Smith, John\"]", "[\"john smith\"]", "Smith, John", "john smith" },
    { "[\"Fredricksburg NMP\"]", "[\"Spotsylvania & Fredericksburg National Park\"]",
      "Fredricksburg [NMP]", "[Spotsylvania] & Fred[e]ricksburg [National Park]" },
    { "[\"New New York\",\"US\"]", "[\"York New\"]", "New [New] York · [US]", "York New" },
    { "[\"Jonh\"]", "[\"John\"]", "Jon[h]", "Jo[h]n" },
    { "[\"0123456789012345678901234567890123456789012345x\"]",
      "[\"0123456789012345678901234567890123456789012345\"]",
      "0123456789012345…0123456789012345[x]", "0123456789012345…0123456789012345" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    for (guint side = 0; side < PLAIT_N_SIDES; side++)
      {
        g_autofree char *marked = plait_key_mark (examples[i][side], examples[i][!side],
                                                  &(PlaitKeyMarks){ .open = "[", .close = "]" });

        g_assert_cmpstr (marked, ==, examples[i][2 + side]);
      }
}

static guint
distance_by_recursion (const char *a, const char *b)
{
  if (*a == '\0' || *b == '\0')
    return (guint) (strlen (a) + strlen (b));

  guint replaced = distance_by_recursion (a + 1, b + 1) + (*a != *b);
  guint removed = distance_by_recursion (a + 1, b) + 1;
  guint added = distance_by_recursion (a, b + 1) + 1;
  guint swapped = a[0] == b[1] && a[1] == b[0] ? distance_by_recursion (a + 2, b + 2) + 1 : added;

  return MIN (MIN (replaced, removed), MIN (added, swapped));
}

static void
note_found (gpointer item, gpointer is_found)
{
  *(gboolean *) is_found = TRUE;
}

static void
test_distance (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 2000; round++)
    {
      char words[2][8] = { 0 };
      guint limit = (guint) g_rand_int_range (random, 0, 5);
      PlaitNeighbours *neighbours = plait_neighbours_new ();
      gboolean is_found = FALSE;

      for (guint i = 0; i < G_N_ELEMENTS (words); i++)
        for (int length = g_rand_int_range (random, 0, 7); length-- > 0;)
          words[i][length] = (char) g_rand_int_range (random, 'a', 'd');

      PlaitSpan a = plait_span_of_text (words[0]);
      PlaitSpan b = plait_span_of_text (words[1]);
      guint expected = distance_by_recursion (words[0], words[1]);
      guint found = plait_edit_distance (a, b, limit);

      g_assert_cmpuint (MIN (found, limit + 1), ==, MIN (expected, limit + 1));

      plait_neighbours_add (neighbours, a, words[0]);
      plait_neighbours_find (neighbours, b, note_found, &is_found);
      plait_neighbours_free (neighbours);
      if (expected != 2)
        g_assert_cmpint (is_found, ==, expected < 2);
    }
}

static void
test_slip_in_long_input (void)
{
  g_autoptr (GString) a = g_string_new ("{\"k\":\"Jonh Smith\"}\n");
  g_autoptr (GString) b = g_string_new (NULL);

  for (guint i = 0; i < 5000; i++)
    g_string_append_printf (b, "{\"k\":\"Customer %u\"}\n", i);
  g_string_append (b, "{\"k\":\"john smith\"}\n");

  g_autoptr (PlaitExplanation) explanation = explain (a, b, "\"keys_a\":\"k\"");

  g_assert_cmpstr (g_array_index (explanation->near_misses, PlaitNearMiss, 0).nearest, ==,
                   "[\"john smith\"]");
  g_assert_cmpuint (explanation->near_misses->len, ==, 1 + PLAIT_MAX_NEAR_MISSES);
  g_assert_true (explanation->near_misses_are_sampled);
}

static void
test_explosion (void)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint i = 0; i < 100000; i++)
    g_string_append (rows, "{\"k\":1}\n");

  g_autoptr (PlaitExplanation) explanation = explain (rows, rows, "\"keys_a\":\"k\"");
  g_autoptr (PlaitExplanation) tamed = explain (rows, rows,
                                                "\"keys_a\":\"k\",\"partners\":\"first\"");

  g_assert_cmpuint (explanation->forecast.output_rows, ==, G_GUINT64_CONSTANT (10000000000));
  g_assert_true (explanation->forecast.explodes);
  g_assert_false (tamed->forecast.explodes);
}

static void
test_foreign_key_among_counters (void)
{
  g_autoptr (GString) a = g_string_new (NULL);
  g_autoptr (GString) b = g_string_new (NULL);

  for (guint i = 1; i <= 500; i++)
    g_string_append_printf (a, "{\"id\":%u,\"quantity\":%u,\"customer_id\":%u}\n", i, i % 9 + 1,
                            i * 7 % 50 + 1);
  for (guint i = 1; i <= 50; i++)
    g_string_append_printf (b, "{\"id\":%u,\"age\":%u}\n", i, 20 + i % 30);

  g_autoptr (PlaitExplanation) explanation = explain (a, b, "");

  assert_first_suggestion (explanation, "customer_id = id");
  g_assert_false (explanation->suggestions_are_sampled);
}

static void
test_composite_key (void)
{
  g_autoptr (GString) a = g_string_new (NULL);
  g_autoptr (GString) b = g_string_new (NULL);

  for (guint i = 0; i < 240; i++)
    {
      g_string_append_printf (a, "{\"shop\":\"S%u\",\"item\":\"I%u\",\"size\":\"Z%u\",\"n\":%u}\n",
                              i % 4, i / 4 % 20, i / 80, i % 7);
      g_string_append_printf (b, "{\"article\":\"I%u\",\"branch\":\"S%u\",\"size\":\"Z%u\"}\n",
                              i % 20, i / 20 % 4, i / 80);
    }

  g_autoptr (PlaitExplanation) explanation = explain (a, b, "");

  assert_first_suggestion (explanation, "size, item, shop = size, article, branch");
}

static void
test_wide_and_long (void)
{
  g_autoptr (GString) wide = g_string_new (NULL);
  g_autoptr (GString) long_one = g_string_new (NULL);

  for (guint row = 0; row < 40; row++)
    {
      for (guint column = 0; column < 2000; column++)
        g_string_append_printf (wide, "%c\"c%u\":%u", column == 0 ? '{' : ',', column,
                                (row + column) % 30);
      g_string_append_printf (wide, ",\"part_code\":\"P%u\"}\n", row);
    }
  for (guint row = 0; row < 30000; row++)
    g_string_append_printf (long_one, "{\"n\":%u,\"code\":\"P%u\"}\n", row % 100, row);

  g_autoptr (PlaitExplanation) both_wide = explain (wide, wide, "");
  g_autoptr (PlaitExplanation) one_long = explain (wide, long_one, "");

  assert_first_suggestion (both_wide, "part_code");
  assert_first_suggestion (one_long, "part_code = code");
  g_assert_true (both_wide->suggestions_are_sampled);
  g_assert_true (one_long->suggestions_are_sampled);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/explain/marks", test_marks);
  g_test_add_func ("/explain/distance", test_distance);
  g_test_add_func ("/explain/slip-in-long-input", test_slip_in_long_input);
  g_test_add_func ("/explain/explosion", test_explosion);
  g_test_add_func ("/explain/foreign-key-among-counters", test_foreign_key_among_counters);
  g_test_add_func ("/explain/composite-key", test_composite_key);
  g_test_add_func ("/explain/wide-and-long", test_wide_and_long);
  return g_test_run ();
}
