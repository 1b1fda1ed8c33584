/* The Chart view in the preview pane: what it keeps, and when. */

#include "tests/support/listings.h"
#include "tests/support/sandbox.h"
#include "tests/support/widgets.h"
#include "ui/preview/preview-pane.h"
#include "ui/preview/records-view.h"

static const char nodes[] =
    "{'id':'a','type':'source','config':{'path':'a.jsonl'}},"
    "{'id':'out','type':'sink','inputs':{'in':'a'},'config':{'path':'out.csv'}},"
    "{'id':'old','type':'chart','inputs':{'in':'a'},'config':{'x':'staff','path':'Chart.svg'}}";

static void
wait_for_chart (PlaitRecordsView *view)
{
  plait_wait_until (
      g_action_group_get_action_enabled (plait_records_view_get_actions (view), "chart-kind") &&
      !plait_chart_view_is_busy (plait_records_view_get_chart (view)));
}

static void
assert_setting (PlaitDocument *document, const char *name, const char *wanted)
{
  const PlaitNode *node = plait_pipeline_find_node (plait_document_get_pipeline (document),
                                                    "chart");
  g_autofree char *text = plait_config_dup_text (&node->config, name);

  g_assert_cmpstr (text, ==, wanted);
}

static void
test_keep_at_an_input (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (sandbox->path, nodes);

  plait_sandbox_write (
      sandbox, "a.jsonl",
      "{\"staff\":[{\"team\":\"red\",\"pay\":1.5},{\"team\":\"blue\",\"pay\":7}]}");

  g_autoptr (PlaitDocument) document = plait_document_new_for_pipeline (pipeline);
  GtkWidget *pane = g_object_new (PLAIT_TYPE_PREVIEW_PANE, NULL);
  GtkWidget *window = plait_test_window_new (pane, 900, 300);
  PlaitRecordsView *view = plait_find_widget (pane, PLAIT_TYPE_RECORDS_VIEW);
  GActionGroup *actions = plait_records_view_get_actions (view);
  GtkEditable *search = plait_find_widget (GTK_WIDGET (view), GTK_TYPE_SEARCH_ENTRY);

  plait_preview_pane_set_document (PLAIT_PREVIEW_PANE (pane), document);
  plait_document_reveal_node (document, "out");
  g_action_group_activate_action (actions, "view", g_variant_new_string ("chart"));
  wait_for_chart (view);
  g_assert_true (g_action_group_get_action_enabled (actions, "keep-chart"));

  /* A node would draw more than the search found. */
  gtk_editable_set_text (search, "red");
  plait_wait_until (!g_action_group_get_action_enabled (actions, "keep-chart"));
  wait_for_chart (view);
  g_assert_false (g_action_group_get_action_enabled (actions, "keep-chart"));
  gtk_editable_set_text (search, "");
  plait_wait_until (g_action_group_get_action_enabled (actions, "keep-chart"));

  g_action_group_activate_action (actions, "keep-chart", NULL);
  g_assert_cmpstr (plait_document_get_shown_node (document), ==, "chart");
  g_assert_cmpstr (
      plait_node_find_wire (
          plait_pipeline_find_node (plait_document_get_pipeline (document), "out"), "in")
          ->from_node,
      ==, "chart");
  assert_setting (document, "rows_in", "staff");
  assert_setting (document, "x", "team");

  wait_for_chart (view);
  g_assert_false (g_action_group_get_action_enabled (actions, "keep-chart"));
  g_action_group_activate_action (actions, "write-chart", NULL);
  assert_setting (document, "path", "chart-2.svg");
  g_assert_false (g_action_group_get_action_enabled (actions, "write-chart"));
  plait_document_undo (document);
  assert_setting (document, "path", NULL);

  plait_wait_until (g_action_group_get_action_enabled (actions, "write-chart"));
  wait_for_chart (view);
  g_action_group_activate_action (actions, "chart-kind", g_variant_new_string ("histogram"));
  assert_setting (document, "x", "pay");
  plait_document_undo (document);
  assert_setting (document, "x", "team");
  plait_document_undo (document);
  g_assert_false (plait_document_can_undo (document));

  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  G_GNUC_UNUSED g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add_func ("/chart-view/keep-at-an-input", test_keep_at_an_input);
  return g_test_run ();
}
