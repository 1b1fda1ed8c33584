/* What a dialog asks and shows before anything is applied, and what applying does to the wires. */

#include "tests/support/widgets.h"
#include "tests/ui/dialog-fixture.h"
#include "ui/preview/live-result.h"

static void
test_edit_taken_back (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'merge'}");
  click (&fixture, "Stack rows");
  click (&fixture, "Inner join");
  g_assert_false (end_dialog (&fixture, "window.close"));
}

static void
test_pipeline_asks (void)
{
  g_auto (Fixture) fixture = { 0 };

  load (&fixture, "", "{'id':'n','type':'merge'}");
  for (int edits = FALSE; edits <= TRUE; edits++)
    {
      plait_show_pipeline_dialog (fixture.parent, fixture.document);
      watch_dialog (&fixture);
      if (edits)
        gtk_editable_set_text (find (&fixture, "Title"), "Mine");
      g_assert_cmpint (end_dialog (&fixture, "window.close"), ==, edits);
    }

  g_assert_false (plait_document_can_undo (fixture.document));
}

static void
test_result_has_its_node (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'group','inputs':{'in':'s'},'config':{'by':['n']}}");

  GtkWidget *result = plait_find_widget (fixture.dialog, PLAIT_TYPE_LIVE_RESULT);
  GtkWidget *stale = search (result, says, "No Node Selected");

  g_assert_true (stale == NULL || !gtk_widget_get_mapped (stale));
  end_dialog (&fixture, "window.close");
}

static void
assert_wires (Fixture *fixture, const char *id, const char *expected)
{
  g_autofree char *wires = plait_wires_spell (get_node (fixture, id)->wires, PLAIT_ABSENT);

  g_assert_cmpstr (g_strdelimit (wires, "\"", '\''), ==, expected);
}

static void
test_fail_wire_follows (void)
{
  g_auto (Fixture) fixture = { 0 };

  load (&fixture, "",
        "{'id':'n','type':'merge','inputs':{'a':'s','b':'s'},'config':{'keys_a':['n']}},"
        "{'id':'lost','type':'limit','inputs':{'in':'n.fail'}}");
  for (int splits = TRUE; splits >= FALSE; splits--)
    {
      plait_show_node_dialog (fixture.parent, fixture.document, "n");
      watch_dialog (&fixture);
      gtk_toggle_button_set_active (find (&fixture, "More Settings"), TRUE);
      gtk_switch_set_active (find (&fixture, "A Fail port for each input"), splits);
      g_assert_null (search (fixture.dialog, says, "will be removed"));
      end_dialog (&fixture, "dialog.apply");
      assert_wires (&fixture, "lost",
                    splits ? "{'in':['n.fail_a','n.fail_b']}" : "{'in':'n.fail'}");
    }
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

  g_test_add_func ("/first-screen/edit-taken-back", test_edit_taken_back);
  g_test_add_func ("/first-screen/pipeline-asks", test_pipeline_asks);
  g_test_add_func ("/first-screen/result-has-its-node", test_result_has_its_node);
  g_test_add_func ("/first-screen/fail-wire-follows", test_fail_wire_follows);

  return g_test_run ();
}
