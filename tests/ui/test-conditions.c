/* Conditions as rows, lists of fields, and the cards of a list's items. */
#include "tests/support/widgets.h"
#include "tests/ui/dialog-fixture.h"

#define TABLE                                                                                      \
  "{'id':'t','type':'source','config':{'text':'[{\\'zip\\':\\'007\\',\\'e-mail\\':\\'x\\',\\'n\\':1,\\'a,b\\':2},{\\'n\\':5}]'}},"
#define NODE(type, config)                                                                         \
  TABLE "{'id':'n','type':'" type "','inputs':{'in':'t'},'config':{" config "}}"

static void
type_in (Fixture *fixture, const char *name, const char *text)
{
  gtk_editable_set_text (find (fixture, name), text);
}

static gpointer
await_control (Fixture *fixture, const char *name)
{
  plait_wait_until (search (fixture->dialog, is_named, name) != NULL);
  return find (fixture, name);
}

static void
test_only_an_edit_respells (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, NODE ("filter", "'where':'N>=01 OR (zip IS NULL)'"));
  await_text (&fixture, "The first row meets this condition.");
  g_assert_cmpstr (gtk_editable_get_text (find (&fixture, "Condition, value 1")), ==, "1");
  click (&fixture, "Edit as Text");
  click (&fixture, "Edit as Rows");
  click (&fixture, "Add to Condition");
  type_in (&fixture, "Condition, field 3", "n");
  await_text (&fixture, "A row counts once it is filled in.");
  apply_and_expect (&fixture, "{'where':'N>=01 OR (zip IS NULL)'}");
}

static void
test_rich_condition_is_text (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, NODE ("filter", "'where':'n + 1 > 2'"));
  g_assert_false (gtk_widget_get_sensitive (find (&fixture, "Edit as Rows")));
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (find (&fixture, "Condition")),
                            "n > 1 and n < 9", -1);
  g_assert_true (gtk_widget_get_sensitive (find (&fixture, "Edit as Rows")));
  click (&fixture, "Edit as Rows");
  gtk_drop_down_set_selected (find (&fixture, "Condition, all or any"), 1);
  apply_and_expect (&fixture, "{'where':'n > 1 or n < 9'}");
}

static void
test_value_follows_its_field (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, NODE ("filter", "'where':'n = 7'"));
  await_text (&fixture, "The first row does not meet this condition.");
  type_in (&fixture, "Condition, field 1", "zip");
  await_text (&fixture, "zip = '7'");
  end_dialog (&fixture, "window.close");
}

static void
test_both_inputs (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (
      &fixture, TABLE
      "{'id':'n','type':'merge','inputs':{'a':'s','b':'t'},'config':{'method':'cross_join'}}");
  click (&fixture, "Add to Only where");
  type_in (&fixture, "Only where, field 1", "a.n");
  type_in (&fixture, "Only where, other field 1", "b.e-mail");
  click (&fixture, "Add to Only where");
  type_in (&fixture, "Only where, field 2", "b.n");
  gtk_drop_down_set_selected (find (&fixture, "Only where, comparison 2"), 3);
  gtk_menu_button_popup (find (&fixture, "Only where, values 2"));
  gtk_check_button_set_active (await_control (&fixture, "5"), TRUE);
  gtk_menu_button_popdown (find (&fixture, "Only where, values 2"));
  apply_and_expect (&fixture,
                    "{'method':'cross_join','where':'a.n = b.`e-mail` and b.n not in (5)'}");
}

static void
test_values_within_rows (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (
      &fixture,
      "{'id':'n','type':'merge','inputs':{'a':'s','b':'s'},'config':{'method':'cross_join','rows_a':'staff','where':'a.id in (1)'}}");
  gtk_menu_button_popup (find (&fixture, "Only where, values 1"));
  gtk_check_button_set_active (await_control (&fixture, "7"), TRUE);
  gtk_check_button_set_active (find (&fixture, "1"), FALSE);
  gtk_menu_button_popdown (find (&fixture, "Only where, values 1"));
  apply_and_expect (&fixture, "{'method':'cross_join','rows_a':'staff','where':'a.id in (7)'}");
}

static void
test_backticks_are_offered (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture,
             NODE ("transform", "'steps':[{'op':'set','field':'m','value':'lower(e-mail)'}]"));
  await_control (&fixture, "Add Backticks");
  await_text (&fixture, "Put it in backticks: `e-mail`");
  click (&fixture, "Add Backticks");
  apply_and_expect (&fixture, "{'steps':[{'op':'set','field':'m','value':'lower(`e-mail`)'}]}");
}

static void
test_line_of_fields (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, NODE ("dedupe", "'by':['a,b','n']"));
  g_assert_cmpstr (gtk_editable_get_text (find (&fixture, "Key")), ==, "`a,b`, n");
  type_in (&fixture, "Key", "n, later");
  gtk_menu_button_popup (find (&fixture, "Pick Key"));
  await_control (&fixture, "zip");
  type_in (&fixture, "Search fields", "i");
  click (&fixture, "Tick All");
  type_in (&fixture, "Search fields", "l");
  click (&fixture, "Untick All");
  gtk_menu_button_popdown (find (&fixture, "Pick Key"));
  g_assert_cmpstr (gtk_editable_get_text (find (&fixture, "Key")), ==, "n, zip");
  apply_and_expect (&fixture, "{'by':['n','zip']}");
}

static void
test_key_has_a_checklist (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, TABLE
             "{'id':'n','type':'compare','inputs':{'a':'t','b':'t'},'config':{'keys_a':['n']}}");
  gtk_menu_button_popup (find (&fixture, "Tick and Order Input A key"));
  gtk_check_button_set_active (await_control (&fixture, "zip"), TRUE);
  gtk_menu_button_popdown (find (&fixture, "Tick and Order Input A key"));
  g_assert_cmpstr (gtk_editable_get_text (find (&fixture, "Input A key, part 2")), ==, "zip");
  apply_and_expect (&fixture, "{'keys_a':['n','zip']}");
}

static void
test_cards (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture,
             NODE ("route", "'routes':[{'name':'p','where':'n > 1'},{'name':'q','where':'n >'}]"));
  await_text (&fixture, "p · where n > 1");
  g_assert_null (search (fixture.dialog, is_named, "Name 1"));
  find (&fixture, "Name 2");

  click (&fixture, "Duplicate Item 1");
  type_in (&fixture, "Condition 2, value 1", "4");
  g_assert_null (search (fixture.dialog, is_named, "Name 3"));
  click (&fixture, "Remove Item 3");
  apply_and_expect (&fixture,
                    "{'routes':[{'name':'p','where':'n > 1'},{'name':'p_2','where':'n > 4'}]}");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

  g_test_add_func ("/conditions/only-an-edit-respells", test_only_an_edit_respells);
  g_test_add_func ("/conditions/rich-condition-is-text", test_rich_condition_is_text);
  g_test_add_func ("/conditions/value-follows-its-field", test_value_follows_its_field);
  g_test_add_func ("/conditions/both-inputs", test_both_inputs);
  g_test_add_func ("/conditions/values-within-rows", test_values_within_rows);
  g_test_add_func ("/conditions/backticks-are-offered", test_backticks_are_offered);
  g_test_add_func ("/conditions/line-of-fields", test_line_of_fields);
  g_test_add_func ("/conditions/key-has-a-checklist", test_key_has_a_checklist);
  g_test_add_func ("/conditions/cards", test_cards);
  return g_test_run ();
}
