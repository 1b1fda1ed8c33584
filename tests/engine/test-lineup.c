/* How the columns of stacked tables line up. */
#include "engine/inspect/lineup.h"
#include "tests/support/model.h"

/* Each input is one record. */
static GArray *
line_up (const char *a, const char *b, const char *sets)
{
  g_autofree char *json_a = plait_model_json (a);
  g_autofree char *json_b = plait_model_json (b);
  g_autofree char *json_sets = plait_model_json (sets);
  g_autoptr (PlaitFields) in_a = plait_fields_new ();
  g_autoptr (PlaitFields) in_b = plait_fields_new ();

  plait_fields_add_record (in_a, plait_span_of_text (json_a));
  plait_fields_add_record (in_b, plait_span_of_text (json_b));
  return plait_lineup_new ((PlaitFields *[]){ in_a, in_b, NULL }, 3,
                           plait_span_of_text (json_sets));
}

/* Each column is its names, the bits of its inputs, and the place of any that it is like. */
static void
assert_lineup (const GArray *lineup, const char *expected)
{
  g_autoptr (GString) out = g_string_new (NULL);

  for (guint i = 0; i < lineup->len; i++)
    {
      const PlaitLinedColumn *column = &g_array_index (lineup, PlaitLinedColumn, i);

      for (guint j = 0; j < column->names->len; j++)
        g_string_append_printf (out, "%s/", (char *) column->names->pdata[j]);
      g_string_append_printf (out, "%u", column->inputs);
      if (column->likely != PLAIT_NO_LIKELY_COLUMN)
        g_string_append_printf (out, "~%u", column->likely);
      g_string_append_c (out, ';');
    }

  g_assert_cmpstr (out->str, ==, expected);
}

static void
test_likely (void)
{
  static const char *const cases[][3] = {
    { "{'id':1,'Amount':1}", "{'amount ':1,'id':1}", "id/3;Amount/1;amount /2~1;" },
    { "{'Unit Price':1,'Année':1}", "{'annee':1,'unit_price':1}",
      "Unit Price/1;Année/1;annee/2~1;unit_price/2~0;" },
    { "{'Address':1}", "{'Adress':1}", "Address/1;Adress/2~0;" },
    { "{'Sales 2025':1,'VAT':1,'Date':1}", "{'Sales 2026':1,'VAT %':1,'Rate':1}",
      "Sales 2025/1;VAT/1;Date/1;Sales 2026/2;VAT %/2;Rate/2;" },
    { "{'Order':1,'Older':1}", "{'Order date':1}", "Order/1;Older/1;Order date/2;" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GArray) lineup = line_up (cases[i][0], cases[i][1], "[]");

      assert_lineup (lineup, cases[i][2]);
    }
}

static void
test_kinds (void)
{
  g_autoptr (GArray) lineup = line_up ("{'a':1,'x':null,'y':'p'}", "{'b':'1 €','x':2,'y':'q'}",
                                       "[['a','b']]");
  g_autofree char *text =
      plait_lined_column_describe_kinds (&g_array_index (lineup, PlaitLinedColumn, 0), "A", "B");

  g_assert_cmpstr (text, ==, "Kinds differ: number in A, text in B");
  g_assert_cmpuint (g_array_index (lineup, PlaitLinedColumn, 0).odd.input, ==, 1);
  g_assert_cmpuint (g_array_index (lineup, PlaitLinedColumn, 1).odd.kinds, ==, 0);
  g_assert_cmpuint (g_array_index (lineup, PlaitLinedColumn, 2).odd.kinds, ==, 0);
}

static void
test_uniting (void)
{
  g_autoptr (GArray) lineup = line_up ("{'a':1,'x':1}", "{'b':1,'y':1}", "[['p','q'],['b','a']]");
  g_autofree char *united = plait_lineup_dup_united (lineup, 1, 0);
  g_autofree char *parted = plait_lineup_dup_parted (lineup, 0);

  assert_lineup (lineup, "b/a/3;x/1;y/2;p/q/0;");
  g_assert_cmpstr (united, ==, "[[\"x\",\"b\",\"a\"],[\"p\",\"q\"]]");
  g_assert_cmpstr (parted, ==, "[[\"p\",\"q\"]]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/lineup/likely", test_likely);
  g_test_add_func ("/lineup/kinds", test_kinds);
  g_test_add_func ("/lineup/uniting", test_uniting);

  return g_test_run ();
}
