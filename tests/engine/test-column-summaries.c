/* What is worked out of a table's columns: their filling, totals, values and likely readings. */

#include "engine/inspect/column-hints.h"
#include "engine/inspect/column-values.h"
#include "engine/inspect/kind-readings.h"
#include "engine/inspect/profile.h"
#include "engine/inspect/table-summary.h"
#include "tests/support/listings.h"
#include "tests/support/sandbox.h"

static PlaitListing *
list_file (const char *name, const char *text)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *node = g_strdup_printf ("{'id':'s','type':'source','config':{'path':'%s'}}",
                                           name);
  g_autoptr (PlaitPortRecords) records = NULL;

  plait_sandbox_write (sandbox, name, text);
  records = plait_test_port_records_new (sandbox->path, node, "s", "success");
  return plait_test_listing_new (records, (PlaitQuery){ 0 }, NULL);
}

static void
assert_summary (PlaitListing *listing, const char *expected)
{
  g_autoptr (PlaitTableSummary) summary = plait_table_summary_new (listing, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < plait_listing_get_n_columns (listing); i++)
    {
      const PlaitColumn *column = plait_column_list_get (listing->columns, i);
      g_autofree char *filling = plait_column_summary_describe (&summary->columns[i], column);
      const char *sum = summary->columns[i].sum;

      g_string_append_printf (text, "%s|%s|%s|%s\n", column->path,
                              plait_column_get_kind_word (column), filling,
                              sum != NULL ? sum : "-");
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_summary_of_text (void)
{
  g_autoptr (PlaitListing) listing = list_file ("s.csv", "amount;day;zip;No.\n"
                                                         "0,10;2026-01-02;0150;a\n"
                                                         "0,2;3 April 2026;7010;1\n"
                                                         "n/a;soon;5003;\n"
                                                         "1.000,00;13/04/2026;9008;2\n"
                                                         ";;;\n"
                                                         ";;0150;b\n");

  assert_summary (listing, "amount|text|3 filled, 1 blank, 1 not a number|1000.30\n"
                           "day|text|3 filled, 1 blank, 1 not a date|-\n"
                           "zip|text|5 filled|-\n"
                           "`No.`|text|4 filled, 1 blank|-\n");
}

static void
test_summary_of_json (void)
{
  g_autoptr (PlaitListing) listing =
      list_file ("s.jsonl", "{\"n\":9007199254740993,\"a\":{\"b.c\":[1]},\"m\":1}\n"
                            "{\"n\":1e2,\"m\":\"x\"}\n"
                            "{\"n\":null,\"m\":true}\n");

  assert_summary (listing, "n|number|2 filled, 1 blank|9007199254741093\n"
                           "a.`b.c`|array|1 filled, 2 blank|-\n"
                           "m|mixed|3 filled|-\n");
}

static void
test_numbers_in_a_profile (void)
{
  g_autoptr (PlaitListing) listing =
      list_file ("s.csv", "n,k\n10.50,a\n-3,a\nnone,a\n7,a\n0.01,a\n2,a\n4,a\n");
  g_autoptr (PlaitProfile) profile = plait_profile_new (listing, 0, NULL, NULL);
  g_autoptr (PlaitProfile) of_text = plait_profile_new (listing, 1, NULL, NULL);
  const PlaitNumberProfile *numbers = &profile->numbers;
  g_autoptr (GString) counts = g_string_new (NULL);
  g_autofree char *first_edge = plait_bins_dup_edge_text (&numbers->bins, 0);

  for (guint i = 0; i < numbers->bins.count; i++)
    g_string_append_printf (counts, "%u", (guint) numbers->counts[i]);

  g_assert_cmpstr (numbers->sum, ==, "20.51");
  g_assert_cmpstr (numbers->mean, ==, "3.4183");
  g_assert_cmpstr (numbers->median, ==, "3");
  g_assert_cmpuint (profile->unreadable, ==, 1);
  g_assert_cmpstr (first_edge, ==, "-3");
  g_assert_cmpstr (counts->str, ==, "10010101001001");
  g_assert_null (of_text->numbers.sum);
}

static char *
describe_values (PlaitListing *listing, const char *search)
{
  g_autoptr (PlaitColumnValues) values = plait_column_values_new (listing, 0, search, NULL, NULL);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%u of %u, %u blank:", (guint) values->n_found, (guint) values->rows,
                   (guint) values->blank);
  for (guint i = 0; i < MIN (values->values->len, 4); i++)
    g_string_append_printf (text, " %s×%u",
                            g_array_index (values->values, PlaitColumnValue, i).text,
                            (guint) g_array_index (values->values, PlaitColumnValue, i).count);
  return g_string_free (text, FALSE);
}

static void
test_values (void)
{
  g_autoptr (PlaitListing) listing = list_file (
      "s.jsonl",
      "{\"v\":\"b\"}\n{\"v\":1.50}\n{\"v\":\"\"}\n{\"v\":\"Ab \"}\n{\"v\":\"1.5\"}\n{}\n");
  g_autofree char *all = describe_values (listing, NULL);
  g_autofree char *found = describe_values (listing, "B");

  g_assert_cmpstr (all, ==, "3 of 6, 2 blank: 1.5×2 Ab␣×1 b×1");
  g_assert_cmpstr (found, ==, "2 of 6, 2 blank: Ab␣×1 b×1");
}

static void
test_most_common_values (void)
{
  g_autoptr (GString) text = g_string_new ("v\n");
  g_autoptr (PlaitListing) listing = NULL;
  g_autoptr (PlaitColumnValues) values = NULL;

  for (guint i = 0; i < 5 * PLAIT_MAX_LISTED_VALUES; i++)
    g_string_append_printf (text, "%u\n", i);
  listing = list_file ("s.csv", g_string_append (text, "4999\n")->str);
  values = plait_column_values_new (listing, 0, NULL, NULL, NULL);

  g_assert_cmpuint (values->n_found, ==, 5000);
  g_assert_cmpuint (values->values->len, ==, PLAIT_MAX_LISTED_VALUES);
  g_assert_cmpstr (g_array_index (values->values, PlaitColumnValue, 998).text, ==, "998");
  g_assert_cmpstr (g_array_index (values->values, PlaitColumnValue, 999).text, ==, "4999");
}

static void
assert_readings (const char *cells, PlaitColumnKind kind, const char *expected)
{
  g_autofree char *file = g_strconcat ("v;w\n", cells, NULL);
  g_autoptr (PlaitListing) listing = list_file ("s.csv", file);
  g_autoptr (GArray) columns = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), 1);
  g_autoptr (GPtrArray) readings = plait_kind_readings_find (listing, columns, kind, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < readings->len; i++)
    {
      const PlaitKindReading *reading = readings->pdata[i];

      g_string_append_printf (text, "[%s%.1s",
                              reading->date_format != NULL ? reading->date_format : "",
                              &reading->decimal_mark);
      if (reading->example != NULL)
        g_string_append_printf (text, " %s=%s", reading->example, reading->result);
      for (guint u = 0; u < reading->unreadable->len; u++)
        g_string_append_printf (text, " !%s", (char *) reading->unreadable->pdata[u]);
      g_string_append_c (text, ']');
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_readings (void)
{
  assert_readings ("7;a\n$8;a\n", PLAIT_COLUMN_NUMBER, "[]");
  assert_readings ("1.200;a\n12,5;a\n-;a\n-;a\n", PLAIT_COLUMN_NUMBER, "[, !-]");
  assert_readings ("7;a\n1.200;a\n", PLAIT_COLUMN_NUMBER, "[. 1.200=1.200][, 1.200=1200]");

  assert_readings ("2026-04-03;a\n03.04.2026;a\n", PLAIT_COLUMN_DATE, "[]");
  assert_readings ("03/04/2026;a\n13/04/2026;a\n5 May 2026;a\n", PLAIT_COLUMN_DATE, "[%d/%m/%Y]");
  assert_readings ("04/04/2026;a\n03/04/2026;a\n", PLAIT_COLUMN_DATE,
                   "[%d/%m/%Y 03/04/2026=2026-04-03][%m/%d/%Y 03/04/2026=2026-03-04]");
  assert_readings ("13/04/26;a\n", PLAIT_COLUMN_DATE,
                   "[%d/%m/%y 13/04/26=2026-04-13][%y/%m/%d 13/04/26=2013-04-26]");
  assert_readings ("Yes;a\nperhaps;a\n", PLAIT_COLUMN_BOOLEAN, "[ !perhaps]");
}

/* The first rows must not decide for the rest. */
static void
test_late_date_decides (void)
{
  g_autoptr (GString) cells = g_string_new (NULL);

  for (guint i = 0; i < 2000; i++)
    g_string_append (cells, "03/04/2026;a\n");
  assert_readings (g_string_append (cells, "04/13/2026;a\n")->str, PLAIT_COLUMN_DATE, "[%m/%d/%Y]");

  g_string_truncate (cells, 0);
  for (guint i = 0; i < 2000; i++)
    g_string_append (cells, "01/01/2026;a\n");
  assert_readings (g_string_append (cells, "13/01/2026 10:11;a\n")->str, PLAIT_COLUMN_DATE,
                   "[%d/%m/%Y]");
}

static void
test_hints (void)
{
  g_autoptr (PlaitListing) people = list_file ("s.csv",
                                               "name;team\nLee, Ann-Mari;red\nKim, Bo, Jr;blue\n");
  g_autoptr (PlaitListing) teams = list_file ("s.csv", "team;colour\n1;RED \n2;Green\n");
  g_autoptr (GArray) splits = plait_listing_hint_splits (people, 0, NULL, NULL);
  PlaitPartnerHint partner;

  g_assert_cmpstr (g_array_index (splits, PlaitSplitHint, 0).separator, ==, ", ");
  g_assert_cmpuint (g_array_index (splits, PlaitSplitHint, 0).n_pieces, ==, 3);
  g_assert_cmpstr (g_array_index (splits, PlaitSplitHint, splits->len - 1).separator, ==, "-");

  g_assert_true (plait_listing_hint_partner (people, 1, teams, &partner, NULL, NULL));
  g_assert_cmpuint (partner.column, ==, 1);
  g_assert_true (plait_listing_hint_partner (people, 0, teams, &partner, NULL, NULL));
  g_assert_cmpuint (partner.score, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/column-summaries/text", test_summary_of_text);
  g_test_add_func ("/column-summaries/json", test_summary_of_json);
  g_test_add_func ("/column-summaries/profile", test_numbers_in_a_profile);
  g_test_add_func ("/column-summaries/values", test_values);
  g_test_add_func ("/column-summaries/most-common-values", test_most_common_values);
  g_test_add_func ("/column-summaries/readings", test_readings);
  g_test_add_func ("/column-summaries/late-date-decides", test_late_date_decides);
  g_test_add_func ("/column-summaries/hints", test_hints);
  return g_test_run ();
}
