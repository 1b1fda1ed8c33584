/* The editors for the settings of matching, and what choosing another match carries over. */

#include "tests/support/widgets.h"
#include "tests/ui/dialog-fixture.h"
#include "ui/dialogs/value-line.h"

#define JOIN(config)                                                                               \
  "{'id':'t','type':'source','config':{'text':"                                                    \
  "'{\\'who\\':\\'Ann\\',\\'day\\':\\'2026-01-02\\',\\'at\\':{\\'city\\':\\'Oslo\\'}}'}},"         \
  "{'id':'n','type':'merge','inputs':{'a':'t','b':'t'},'config':{" config "}}"

#define SIMILAR "'match':'similar','similar_a':['who']"

static void
type_in (Fixture *fixture, const char *name, const char *text)
{
  gtk_editable_set_text (find (fixture, name), text);
}

static void
unfold (Fixture *fixture)
{
  gtk_toggle_button_set_active (find (fixture, "More Settings"), TRUE);
}

static gpointer
await_control (Fixture *fixture, const char *name)
{
  plait_wait_until (search (fixture->dialog, is_named, name) != NULL);
  return find (fixture, name);
}

static void
test_value_lines (void)
{
  static const char *const examples[][2] = {
    { "[\"Acme Inc\",\"007\",7.50,null]", "Acme Inc, 007, 7.50, null" },
    { "[\"7\",\"true\",\"\",\" x\"]", "\"7\", \"true\", \"\", \" x\"" },
    { "[\"Smith, J\",\"\\u00e9\",\"é\"]", "\"Smith, J\", \"\\u00e9\", é" },
    { "[\"[1\",\"2]\",[1,2],{\"a\":1}]", "\"[1\", 2], [1,2], {\"a\":1}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *line = plait_value_line_format (plait_span_of_text (examples[i][0]),
                                                       PLAIT_LINE_OF_VALUES);
      g_autofree char *values = plait_value_line_parse (line, PLAIT_LINE_OF_VALUES);

      g_assert_cmpstr (line, ==, examples[i][1]);
      g_assert_cmpstr (values, ==, examples[i][0]);
    }

  g_assert_null (plait_value_line_parse (" , ", PLAIT_LINE_OF_VALUES));
}

static void
test_keys_become_text (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, JOIN ("'keys_a':['who'],'keys_b':['at.city']"));
  click (&fixture, "Similar text");
  apply_and_expect (&fixture, "{" SIMILAR ",'similar_b':['at.city']}");
}

static void
test_a_date_becomes_the_value (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, JOIN ("'keys_a':['day','who']"));
  await_text (&fixture, "1 row out");
  gtk_menu_button_popup (find (&fixture, "Pick Input A key"));
  await_text (&fixture, "2026-01-02");
  gtk_menu_button_popdown (find (&fixture, "Pick Input A key"));

  click (&fixture, "Similar text");
  click (&fixture, "Nearest date or number");
  apply_and_expect (&fixture, "{'match':'nearest','value_a':'day','keys_a':['who']}");
}

static void
test_text_stays_a_key (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, JOIN ("'keys_a':['who']"));
  await_text (&fixture, "Such as Ann");
  click (&fixture, "Within a range");
  apply_and_expect (&fixture, "{'match':'range','keys_a':['who']}");
}

static void
test_going_back (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, JOIN ("'keys_a':['day'],'keys_b':['who']"));
  await_text (&fixture, "Such as 2026-01-02");
  click (&fixture, "Within a range");
  click (&fixture, "Similar text");
  click (&fixture, "Equal");
  apply_and_expect (&fixture, "{'keys_a':['day'],'keys_b':['who']}");
}

static void
test_similar_duplicates (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'dedupe','inputs':{'in':'s'},'config':{'by':['n']}}");
  gtk_drop_down_set_selected (find (&fixture, "Match"), 1);
  type_in (&fixture, "Threshold", ",75");

  unfold (&fixture);
  gtk_menu_button_popup (find (&fixture, "Decisions"));
  type_in (&fixture, "One row", "Ann, 1.50");
  g_assert_false (gtk_widget_get_sensitive (find (&fixture, "Reject the Typed Pair")));
  type_in (&fixture, "The other row", "Anne");
  click (&fixture, "Reject the Typed Pair");
  await_text (&fixture, "1 rejected");
  gtk_menu_button_popdown (find (&fixture, "Decisions"));

  apply_and_expect (&fixture, "{'match':'similar','similar':['n'],'threshold':0.75,"
                              "'pairs':[{'a':['Ann',1.50],'b':['Anne'],'match':false}]}");
}

static void
test_synonyms_and_score (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, JOIN (SIMILAR ",'synonyms':[['Co., Ltd','Ltd']]"));
  unfold (&fixture);
  click (&fixture, "Add to Synonyms");
  type_in (&fixture, "Synonyms, part 2", "1,one , first");
  type_in (&fixture, "Similarity field", "");
  apply_and_expect (&fixture, "{" SIMILAR ",'score_field':'',"
                              "'synonyms':[['Co., Ltd','Ltd'],['1','one','first']]}");
}

static void
test_checklist (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, JOIN ("'keys_a':['who'],'fields_b':['day','who']"));
  gtk_menu_button_popup (find (&fixture, "Pick Fields from B"));
  gtk_check_button_set_active (await_control (&fixture, "at.city"), TRUE);
  gtk_check_button_set_active (find (&fixture, "day"), FALSE);
  gtk_check_button_set_active (find (&fixture, "day"), TRUE);
  type_in (&fixture, "Search fields", "later");
  g_signal_emit_by_name (find (&fixture, "Search fields"), "activate");
  gtk_menu_button_popdown (find (&fixture, "Pick Fields from B"));
  apply_and_expect (&fixture, "{'keys_a':['who'],'fields_b':['who','at.city','day','later']}");
}

static void
test_decisions (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, JOIN (SIMILAR ",'pairs':[{'a':[1.10],'b':['1']},{'a':['x'],'b':['y']},"
                                     "{'a':['<b>'],'b':['z'],'match':false}]"));
  unfold (&fixture);
  await_text (&fixture, "2 accepted, 1 rejected");
  gtk_menu_button_popup (find (&fixture, "Decisions"));
  g_signal_emit_by_name (await_control (&fixture, "Remove x and y"), "clicked");
  click (&fixture, "Accepted: 1.10 and \"1\"");
  await_text (&fixture, "2 rejected");
  gtk_menu_button_popdown (find (&fixture, "Decisions"));
  apply_and_expect (&fixture, "{" SIMILAR ",'pairs':[{'a':[1.10],'b':['1'],'match':false},"
                              "{'a':['<b>'],'b':['z'],'match':false}]}");
}

static void
test_many_decisions (void)
{
  g_auto (Fixture) fixture = { 0 };
  g_autoptr (GString) pairs = g_string_new (NULL);
  g_autofree char *nodes = NULL;

  for (guint i = 0; i < 3000; i++)
    g_string_append_printf (pairs, "%s{'a':['a%u'],'b':['b%u']}", i > 0 ? "," : "", i, i);
  nodes = g_strdup_printf (JOIN (SIMILAR ",'pairs':[%s]"), pairs->str);

  open_node (&fixture, nodes);
  unfold (&fixture);
  gtk_menu_button_popup (find (&fixture, "Decisions"));
  await_control (&fixture, "Remove a2999 and b2999");
  g_assert_null (search (fixture.dialog, is_named, "Remove a1234 and b1234"));

  type_in (&fixture, "Search decisions", "A1234");
  g_signal_emit_by_name (await_control (&fixture, "Remove a1234 and b1234"), "clicked");
  await_text (&fixture, "2999 accepted");
  gtk_menu_button_popdown (find (&fixture, "Decisions"));
  end_dialog (&fixture, "window.close");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

  g_test_add_func ("/match-settings/value-lines", test_value_lines);
  g_test_add_func ("/match-settings/keys-become-text", test_keys_become_text);
  g_test_add_func ("/match-settings/date-becomes-value", test_a_date_becomes_the_value);
  g_test_add_func ("/match-settings/text-stays-a-key", test_text_stays_a_key);
  g_test_add_func ("/match-settings/going-back", test_going_back);
  g_test_add_func ("/match-settings/similar-duplicates", test_similar_duplicates);
  g_test_add_func ("/match-settings/synonyms-and-score", test_synonyms_and_score);
  g_test_add_func ("/match-settings/checklist", test_checklist);
  g_test_add_func ("/match-settings/decisions", test_decisions);
  g_test_add_func ("/match-settings/many-decisions", test_many_decisions);

  return g_test_run ();
}
