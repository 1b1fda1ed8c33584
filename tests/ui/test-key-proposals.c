/* A join that is wired takes its suggested key, in the undo step that wired it. */

#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/save.h"
#include "tests/support/model.h"
#include "tests/support/widgets.h"
#include "ui/dialogs/node-draft.h"
#include "ui/document/document-file.h"
#include "ui/document/document-proposals.h"

#define ORDERS "order,customer_id\\nA1,K17\\nA2,K52\\nA3,K17\\nA4,K90\\n"
#define CUSTOMERS "id,town\\nK17,Oslo\\nK52,Jena\\nK90,Bern\\n"
#define KEYED "{\"keys_a\":[\"customer_id\"],\"keys_b\":[\"id\"]}"

static PlaitNode *
get_join (PlaitDocument *document)
{
  return plait_pipeline_find_node (plait_document_get_pipeline (document), "join");
}

/* Returns a document whose one edit has wired input B. */
static PlaitDocument *
wire (const char *a, const char *b, const char *settings)
{
  g_autofree char *text = g_strdup_printf (
      "{'plait':1,'nodes':[{'id':'a','type':'source','config':{'format':'csv','text':'%s'}},"
      "{'id':'b','type':'source','config':{'format':'csv','text':'%s'}},"
      "{'id':'join','type':'merge','inputs':{'a':'a'},'config':{%s}}]}",
      a, b, settings);
  g_autofree char *json = plait_model_json (text);
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_load_text (
      plait_node_types (), plait_span_of_text (json), g_get_tmp_dir (), NULL);
  PlaitDocument *document = plait_document_new_for_pipeline (pipeline);
  g_autoptr (PlaitNode) join = plait_node_with_wire (get_join (document), "b", "b", "success");
  g_autoptr (PlaitPipeline) wired =
      plait_pipeline_with_node (plait_document_get_pipeline (document), join);

  plait_document_edit (document, wired);
  return document;
}

static void
assert_settles_on (PlaitDocument *document, const char *expected)
{
  plait_wait_until (!plait_document_awaits_keys (document));

  g_autofree char *settings = plait_span_dup (get_join (document)->config.json);

  g_assert_cmpstr (settings, ==, expected);
}

static void
test_same_undo_step (void)
{
  g_autoptr (PlaitDocument) document = wire (ORDERS, CUSTOMERS, "");

  assert_settles_on (document, KEYED);
  plait_document_undo (document);
  g_assert_false (plait_document_can_undo (document));
  assert_settles_on (document, "{}");
  plait_document_redo (document);
  assert_settles_on (document, KEYED);
}

static void
test_undone_at_once (void)
{
  g_autoptr (PlaitDocument) document = wire (ORDERS, CUSTOMERS, "");

  plait_document_undo (document);
  assert_settles_on (document, "{}");
  plait_document_redo (document);
  assert_settles_on (document, KEYED);
}

/* As when a merge is added to two selected sources. */
static void
test_added_with_its_wires (void)
{
  g_autoptr (PlaitDocument) document = wire (ORDERS, CUSTOMERS, "'method':'union'");
  g_autoptr (PlaitNode) copy = plait_node_with_id (get_join (document), "added");
  g_autoptr (PlaitNode) join = plait_node_with_setting (copy, "method", PLAIT_ABSENT);
  g_autoptr (PlaitPipeline) after =
      plait_pipeline_with_node (plait_document_get_pipeline (document), join);

  plait_document_edit (document, after);
  plait_wait_until (!plait_document_awaits_keys (document));

  const PlaitNode *added = plait_pipeline_find_node (plait_document_get_pipeline (document),
                                                     "added");

  g_assert_true (plait_span_equal (added->config.json, PLAIT_SPAN (KEYED)));
}

static void
test_left_alone (void)
{
  static const char *const cases[][4] = {
    { ORDERS, CUSTOMERS, "'keys_a':['order']", "{\"keys_a\":[\"order\"]}" },
    { ORDERS, CUSTOMERS, "'keys_b':['town']", "{\"keys_b\":[\"town\"]}" },
    { ORDERS, CUSTOMERS, "'method':'cross_join'", "{\"method\":\"cross_join\"}" },
    { ORDERS, "id,town\\nX1,Oslo\\nX2,Jena\\n", "", "{}" },
    { "buyer_id,seller_id\\nK17,K52\\nK52,K90\\nK90,K17\\n", CUSTOMERS, "", "{}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlaitDocument) document = wire (cases[i][0], cases[i][1], cases[i][2]);

      assert_settles_on (document, cases[i][3]);
    }
}

static void
test_user_is_quicker (void)
{
  g_autoptr (PlaitDocument) document = wire (ORDERS, CUSTOMERS, "");

  plait_document_answer (document, "{\"join\":{\"keys_a\":[\"order\"]}}");
  plait_wait_until (!plait_previewer_is_busy (plait_document_get_previewer (document)));
  assert_settles_on (document, "{\"keys_a\":[\"order\"]}");
}

static void
test_open_dialog_follows (void)
{
  g_autoptr (PlaitDocument) document = wire (ORDERS, CUSTOMERS, "");
  g_autoptr (PlaitNodeDraft) draft = plait_node_draft_new (document, "join");

  assert_settles_on (document, KEYED);
  g_assert_false (plait_node_draft_has_edits (draft));
  plait_node_draft_apply (draft);
  assert_settles_on (document, KEYED);
}

/* Another program has wired it, so the file is shown as it stands. */
static void
test_reloaded (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = g_build_filename (sandbox->path, "job.plait.json", NULL);
  g_autoptr (PlaitDocument) other = wire (ORDERS, CUSTOMERS, "");
  g_autoptr (PlaitPipeline) wired = plait_pipeline_ref (plait_document_get_pipeline (other));

  plait_document_undo (other);
  g_assert_true (plait_document_save (other, path, NULL));

  g_autoptr (PlaitDocument) document = plait_document_open (path, NULL);

  g_assert_true (plait_pipeline_save_file (wired, path, PLAIT_SAVE_WHOLE, NULL));
  g_assert_true (plait_document_reload (document, NULL));
  g_assert_cmpuint (get_join (document)->wires->len, ==, 2);
  assert_settles_on (document, "{}");
  g_assert_false (plait_document_is_modified (document));
}

int
main (int argc, char **argv)
{
  g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/key-proposals/same-undo-step", test_same_undo_step);
  g_test_add_func ("/key-proposals/undone-at-once", test_undone_at_once);
  g_test_add_func ("/key-proposals/added-with-its-wires", test_added_with_its_wires);
  g_test_add_func ("/key-proposals/left-alone", test_left_alone);
  g_test_add_func ("/key-proposals/user-is-quicker", test_user_is_quicker);
  g_test_add_func ("/key-proposals/open-dialog-follows", test_open_dialog_follows);
  g_test_add_func ("/key-proposals/reloaded", test_reloaded);

  return g_test_run ();
}
