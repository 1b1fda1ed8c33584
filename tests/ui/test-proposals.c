/* How proposals and answers come into a document and its dialogs, and how they are undone. */

#include "engine/inspect/answer-finder.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/members.h"
#include "tests/support/listings.h"
#include "tests/support/widgets.h"
#include "ui/dialogs/node-draft.h"
#include "ui/document/document-proposals.h"
#include "ui/graph/edits.h"

typedef struct
{
  PlaitSandbox *sandbox;
  PlaitDocument *document;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->sandbox = plait_sandbox_new ();

  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (plait_node_types (),
                                                        fixture->sandbox->path);

  fixture->document = plait_document_new_for_pipeline (empty);
  plait_sandbox_write (fixture->sandbox, "prices.csv", "item;price\nNut;0,50\n");
  plait_sandbox_write (fixture->sandbox, "days.csv", "item;day\nNut;13/04/2026\nBolt;03/04/2026\n");
  plait_sandbox_write (fixture->sandbox, "unsure.csv", "item;day\nNut;03/04/2026\n");
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_object_unref (fixture->document);
  plait_sandbox_free (fixture->sandbox);
}

static void
add_file (Fixture *fixture, const char *name)
{
  g_autoptr (PlaitChange) change =
      plait_change_new (plait_document_get_pipeline (fixture->document));
  g_autofree char *path = plait_sandbox_dup_path (fixture->sandbox, name);
  g_autofree char *id = plait_edit_add_source (change, path, GRAPHENE_POINT_INIT (0, 0));

  plait_document_apply (fixture->document, change);
  plait_document_propose (fixture->document, (const char *[]){ id, NULL });
}

static void
settle (Fixture *fixture)
{
  plait_wait_until (!plait_proposer_is_busy (plait_document_get_proposer (fixture->document)));
}

static gboolean
has (Fixture *fixture, const char *id, const char *setting)
{
  const PlaitNode *node = plait_pipeline_find_node (plait_document_get_pipeline (fixture->document),
                                                    id);

  return plait_member_exists (node->config.json, setting);
}

static const PlaitProposal *
get_question (Fixture *fixture)
{
  return plait_proposer_find_question (plait_document_get_proposer (fixture->document));
}

static void
test_same_undo_step (Fixture *fixture, gconstpointer data)
{
  add_file (fixture, "prices.csv");

  g_autoptr (PlaitPipeline) titled = plait_pipeline_with_member (
      plait_document_get_pipeline (fixture->document), "title", PLAIT_SPAN ("\"Meanwhile\""));

  plait_document_edit (fixture->document, titled);
  settle (fixture);
  g_assert_true (has (fixture, "prices", "columns"));

  plait_document_undo (fixture->document);
  g_assert_true (has (fixture, "prices", "decimal_mark"));
  plait_document_undo (fixture->document);
  g_assert_false (plait_document_can_undo (fixture->document));
  plait_document_redo (fixture->document);
  g_assert_true (has (fixture, "prices", "columns"));
}

static void
test_user_comes_first (Fixture *fixture, gconstpointer data)
{
  add_file (fixture, "prices.csv");
  plait_document_answer (fixture->document, "{\"prices\":{\"numbers\":[\"price\"]}}");
  settle (fixture);
  g_assert_false (has (fixture, "prices", "columns"));

  add_file (fixture, "days.csv");
  settle (fixture);
  plait_document_answer (fixture->document, "{\"days\":{\"columns\":null}}");
  settle (fixture);
  g_assert_false (has (fixture, "days", "columns"));
}

static gboolean
hold (PlaitDocument *document, gboolean *was_asked)
{
  *was_asked = TRUE;
  return TRUE;
}

static void
test_waits_while_held (Fixture *fixture, gconstpointer data)
{
  gboolean was_asked = FALSE;
  gulong handler = g_signal_connect (fixture->document, "is-held", G_CALLBACK (hold), &was_asked);

  add_file (fixture, "prices.csv");
  plait_wait_until (was_asked);
  g_assert_false (has (fixture, "prices", "columns"));

  g_signal_handler_disconnect (fixture->document, handler);
  settle (fixture);
  g_assert_true (has (fixture, "prices", "columns"));
}

/* The two files share a date, so both have it as a date or neither does. */
static void
test_keys_stay_alike (Fixture *fixture, gconstpointer data)
{
  add_file (fixture, "days.csv");
  settle (fixture);
  g_assert_true (has (fixture, "days", "columns"));

  add_file (fixture, "unsure.csv");
  settle (fixture);
  g_assert_false (has (fixture, "days", "columns"));

  g_autofree char *changes = plait_answer_dup_changes (get_question (fixture)->answers->pdata[0],
                                                       "unsure");

  plait_document_answer (fixture->document, changes);
  settle (fixture);
  g_assert_true (has (fixture, "days", "columns") && has (fixture, "unsure", "columns"));
  g_assert_null (get_question (fixture));

  plait_document_undo (fixture->document);
  g_assert_false (has (fixture, "days", "columns") || has (fixture, "unsure", "columns"));
  g_assert_nonnull (get_question (fixture));
  plait_document_undo (fixture->document);
  g_assert_true (has (fixture, "days", "columns"));
}

static void
test_other_file_in_dialog (Fixture *fixture, gconstpointer data)
{
  add_file (fixture, "prices.csv");
  settle (fixture);

  g_autoptr (PlaitNodeDraft) draft = plait_node_draft_new (fixture->document, "prices");

  g_assert_true (plait_node_draft_is_proposed (draft, "decimal_mark"));
  plait_node_draft_set (draft, PLAIT_NODE_SCOPE, "path", PLAIT_SPAN ("\"days.csv\""));
  plait_wait_until (!plait_node_draft_is_proposed (draft, "decimal_mark"));
  g_assert_true (plait_node_draft_is_proposed (draft, "columns"));
  g_assert_true (has (fixture, "prices", "decimal_mark"));

  /* Applied before its proposal has come, which the document then makes. */
  plait_node_draft_set (draft, PLAIT_NODE_SCOPE, "path", PLAIT_SPAN ("\"unsure.csv\""));
  plait_node_draft_apply (draft);
  g_clear_object (&draft);
  settle (fixture);
  g_assert_false (has (fixture, "prices", "columns"));
  g_assert_nonnull (get_question (fixture));

  plait_document_dismiss (fixture->document, "prices");
  g_assert_null (get_question (fixture));
}

static void
test_working_pipeline_stays (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (
      fixture->sandbox->path,
      "{'id':'a','type':'source','config':{'path':'days.csv'}},"
      "{'id':'s','type':'sink','inputs':{'in':'a'},'config':{'path':'out.json'}}");
  g_autoptr (PlaitNodeDraft) draft = NULL;

  plait_document_edit (fixture->document, pipeline);
  draft = plait_node_draft_new (fixture->document, "a");
  plait_node_draft_set (draft, PLAIT_NODE_SCOPE, "path", PLAIT_SPAN ("\"prices.csv\""));
  plait_node_draft_apply (draft);
  g_clear_object (&draft);
  settle (fixture);
  g_assert_false (has (fixture, "a", "columns"));
}

int
main (int argc, char **argv)
{
  g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  g_test_init (&argc, &argv, NULL);

  g_test_add ("/proposals/same-undo-step", Fixture, NULL, set_up, test_same_undo_step, tear_down);
  g_test_add ("/proposals/user-comes-first", Fixture, NULL, set_up, test_user_comes_first,
              tear_down);
  g_test_add ("/proposals/waits-while-held", Fixture, NULL, set_up, test_waits_while_held,
              tear_down);
  g_test_add ("/proposals/keys-stay-alike", Fixture, NULL, set_up, test_keys_stay_alike, tear_down);
  g_test_add ("/proposals/other-file-in-dialog", Fixture, NULL, set_up, test_other_file_in_dialog,
              tear_down);
  g_test_add ("/proposals/working-pipeline-stays", Fixture, NULL, set_up,
              test_working_pipeline_stays, tear_down);

  return g_test_run ();
}
