/* The panels of a join that is not matched by equal keys alone: its bars, threshold and review. */

#include "tests/support/widgets.h"
#include "tests/ui/dialog-fixture.h"
#include "ui/join/histogram.h"

#define TABLE(id, rows)                                                                            \
  "{'id':'" id "','type':'source','config':{'format':'csv','text':'" rows "'}},"
#define MERGE "{'id':'n','type':'merge','inputs':{'a':'a','b':'b'},'config':{"

#define NAMES(config)                                                                              \
  TABLE ("a", "k,n\\nHolm Foods,1\\nAdeyemi Tradng,2\\nKowalska Bakery,3\\n,4\\nZzz,5\\n")         \
  TABLE ("b", "k\\nHolm Foods\\nAdeyemi Trading\\nKowalska Bakery Ltd\\nKowalski Bakers\\n")       \
  MERGE config "}}"

#define SIMILAR "'match':'similar','similar_a':['k']"

static void
open_review (Fixture *fixture, const char *nodes, const char *tab)
{
  open_node (fixture, nodes);
  plait_wait_until (search (fixture->dialog, says, tab) != NULL);
  click (fixture, tab);
}

static void
test_blank_values (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, TABLE ("a", "k,n\\n5,1\\n,2\\n1,3\\n") TABLE ("b", "k\\n4\\n") MERGE
             "'match':'nearest','value_a':'k'}}");
  await_text (&fixture, "1 matched, 1 unmatched, 1 blank");
  g_assert_null (search (fixture.dialog, says, "blank key"));
  g_assert_null (search (fixture.dialog, is_named, "Similarity threshold"));

  click (&fixture, "1 row of A with a blank value");
  await_text (&fixture, "1 row of A with a blank value");
  end_dialog (&fixture, "window.close");
}

static void
test_threshold (void)
{
  g_auto (Fixture) fixture = { 0 };
  PlaitHistogram *histogram;
  int chosen;

  open_node (&fixture, NAMES (SIMILAR));
  await_text (&fixture, "3 of 5 rows match");
  histogram = find (&fixture, "Similarity threshold");
  chosen = plait_histogram_get_threshold (histogram);

  /* The count is there before the join is explained again. */
  plait_histogram_set_threshold (histogram, 100);
  g_assert_nonnull (search (fixture.dialog, says, "1 of 5 rows matches"));
  g_assert_cmpstr (gtk_editable_get_text (find (&fixture, "Threshold")), ==, "1.00");
  await_text (&fixture, "1 row out");

  g_signal_emit_by_name (gtk_widget_get_parent (search (fixture.dialog, says, "Back to")),
                         "clicked");
  g_assert_cmpint (plait_histogram_get_threshold (histogram), ==, chosen);
  g_assert_nonnull (search (fixture.dialog, says, "chosen from the data"));

  gtk_editable_set_text (find (&fixture, "Threshold"), "0.07");
  g_assert_cmpint (plait_histogram_get_threshold (histogram), ==, 7);
  plait_histogram_set_threshold (histogram, 35);
  apply_and_expect (&fixture, "{" SIMILAR ",'threshold':0.35}");
}

/* Nothing here lets the main loop run between one decision and the next. */
static void
test_quick_decisions (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_review (&fixture, NAMES ("'keys_a':['k']"), "Near Misses");
  click (&fixture, "Match “Adeyemi Tradng” with “Adeyemi Trading”");
  click (&fixture, "Never match “Kowalska Bakery” with “Kowalska Bakery Ltd”");
  click (&fixture, "Match “Kowalska Bakery” with “Kowalski Bakers”");
  g_assert_nonnull (search (fixture.dialog, says, "2 of 2 decided"));

  await_text (&fixture, "3 rows out");
  g_assert_nonnull (search (fixture.dialog, says, "2 of 2 decided"));
  click (&fixture, "Undo Decision");
  click (&fixture, "Match “Adeyemi Tradng” with “Adeyemi Trading”");
  apply_and_expect (&fixture, "{'keys_a':['k'],'pairs':[{'a':['Kowalska Bakery'],"
                              "'b':['Kowalska Bakery Ltd'],'match':false}]}");
}

static void
test_going_on_and_undoing (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_review (&fixture, NAMES ("'keys_a':['k']"), "Near Misses");
  click (&fixture, "Accept Pair");
  click (&fixture, "Accept Pair");
  await_text (&fixture, "3 rows out");

  click (&fixture, "Undo Decision");
  click (&fixture, "Undo Decision");
  g_assert_false (gtk_widget_get_sensitive (find (&fixture, "Undo Decision")));
  g_assert_null (search (fixture.dialog, says, "Settled"));
  await_text (&fixture, "1 row out");
  apply_and_expect (&fixture, "{'keys_a':['k']}");
}

/* Its pairs are values of the fields that were compared. */
static void
test_disabled_while_outdated (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_review (&fixture, NAMES ("'keys_a':['k']"), "Near Misses");
  g_assert_true (gtk_widget_is_sensitive (find (&fixture, "Doubtful pairs")));
  gtk_editable_set_text (find (&fixture, "Input A key"), "n");
  g_assert_false (gtk_widget_is_sensitive (find (&fixture, "Doubtful pairs")));
  end_dialog (&fixture, "window.close");
}

static void
test_offer (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_review (&fixture, NAMES ("'keys_a':['k']"), "Near Misses");
  await_text (&fixture, "2 more rows match by similar text");
  find (&fixture, "“Zzz”, in 1 row, is like no other key");
  g_signal_emit_by_name (
      gtk_widget_get_parent (search (fixture.dialog, says, "Match Similar Text")), "clicked");
  await_text (&fixture, "3 rows out");
  find (&fixture, "Review");
  apply_and_expect (&fixture, "{" SIMILAR "}");
}

static void
test_slow_condition (void)
{
  g_auto (Fixture) fixture = { 0 };
  g_autoptr (GString) rows = g_string_new ("k,n\\n");
  g_autofree char *nodes = NULL;

  for (guint i = 0; i < 4000; i++)
    g_string_append_printf (rows, "x,%u\\n", i);
  nodes = g_strdup_printf (TABLE ("a", "%s") TABLE ("b", "%s") MERGE
                           "'keys_a':['k'],'where':'a.n == b.n'}}",
                           rows->str, rows->str);

  open_node (&fixture, nodes);
  await_text (&fixture, "before the condition");
  g_assert_nonnull (search (find (&fixture, "Advice"), says, "“Only where”"));
  g_assert_null (search (find (&fixture, "Advice"), says, "‘"));
  end_dialog (&fixture, "window.close");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

  g_test_add_func ("/review/blank-values", test_blank_values);
  g_test_add_func ("/review/threshold", test_threshold);
  g_test_add_func ("/review/quick-decisions", test_quick_decisions);
  g_test_add_func ("/review/going-on-and-undoing", test_going_on_and_undoing);
  g_test_add_func ("/review/disabled-while-outdated", test_disabled_while_outdated);
  g_test_add_func ("/review/offer", test_offer);
  g_test_add_func ("/review/slow-condition", test_slow_condition);

  return g_test_run ();
}
