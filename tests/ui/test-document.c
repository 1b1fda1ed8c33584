/* A document's file, backup and consent. */

#include "engine/pipeline/check.h"
#include "tests/support/model.h"
#include "tests/support/widgets.h"
#include "ui/document/document-file.h"
#include "ui/document/document-run.h"

#define JOB "in/job.plait.json"

static PlaitDocument *
open_job (const PlaitSandbox *sandbox)
{
  g_autofree char *path = plait_sandbox_dup_path (sandbox, JOB);

  return plait_document_open (path, NULL);
}

static PlaitDocument *
write_and_open (const PlaitSandbox *sandbox, const char *output)
{
  g_autofree char *text =
      g_strdup_printf ("{'plait':1,'nodes':[{'id':'x','type':'source','config':{'text':'1'}},"
                       "{'id':'s','type':'sink','inputs':{'in':'x'},'config':{'path':'%s'}}]}",
                       output);
  g_autofree char *json = plait_model_json (text);

  plait_sandbox_write (sandbox, JOB, json);

  return open_job (sandbox);
}

static void
set_output (PlaitDocument *document, const char *path, gboolean typed_here)
{
  PlaitPipeline *before = plait_document_get_pipeline (document);
  g_autoptr (PlaitNode) sink = plait_node_with_text_setting (plait_pipeline_find_node (before, "s"),
                                                             "path", path);
  g_autoptr (PlaitPipeline) after = plait_pipeline_with_node (before, sink);

  if (typed_here)
    plait_document_vouch (document, before, after);

  plait_document_edit (document, after);
}

static void
assert_output (PlaitDocument *document, const char *wanted)
{
  const PlaitNode *sink = plait_pipeline_find_node (plait_document_get_pipeline (document), "s");
  g_autofree char *path = plait_config_dup_text (&sink->config, "path");

  g_assert_cmpstr (path, ==, wanted);
}

static void
save (PlaitDocument *document, const PlaitSandbox *sandbox, const char *name)
{
  g_autofree char *path = plait_sandbox_dup_path (sandbox, name);

  g_assert_true (plait_document_save (document, path, NULL));
}

static guint
count_risks (PlaitDocument *document)
{
  g_autoptr (GPtrArray) risks = plait_consent_list_risks (plait_document_get_consent (document),
                                                          plait_document_get_pipeline (document));

  return risks->len;
}

static void
test_history_survives_a_move (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitDocument) document = write_and_open (sandbox, "old.json");

  g_assert_false (plait_document_is_modified (document));
  set_output (document, "new.json", FALSE);
  save (document, sandbox, "job.plait.json");
  g_assert_false (plait_document_is_modified (document));
  assert_output (document, "in/new.json");

  plait_document_undo (document);
  g_assert_true (plait_document_is_modified (document));
  assert_output (document, "in/old.json");

  plait_document_redo (document);
  g_assert_false (plait_document_is_modified (document));

  plait_document_undo (document);
  set_output (document, "other.json", FALSE);
  g_assert_true (plait_document_is_modified (document));
}

static guint
count_problems (PlaitDocument *document)
{
  g_autoptr (GPtrArray) problems = plait_pipeline_check (plait_document_get_pipeline (document));

  return problems->len;
}

static void
test_own_file_is_no_output (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitDocument) document = write_and_open (sandbox, "copy.plait.json");

  g_assert_cmpuint (count_problems (document), ==, 0);
  set_output (document, "job.plait.json", TRUE);
  g_assert_cmpuint (count_problems (document), ==, 1);
  save (document, sandbox, "in/copy.plait.json");
  g_assert_cmpuint (count_problems (document), ==, 0);
  plait_document_undo (document);
  g_assert_cmpuint (count_problems (document), ==, 1);
}

static void
test_consent_lapses (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitDocument) document = write_and_open (sandbox, "../theirs.json");
  g_autoptr (PlaitDocument) again = NULL;
  g_autoptr (PlaitDocument) changed = NULL;

  g_assert_cmpuint (count_risks (document), ==, 1);
  set_output (document, "../theirs.json", TRUE);
  g_assert_cmpuint (count_risks (document), ==, 1);
  set_output (document, "../mine.json", TRUE);
  g_assert_cmpuint (count_risks (document), ==, 0);

  save (document, sandbox, JOB);
  again = open_job (sandbox);
  g_assert_cmpuint (count_risks (again), ==, 0);

  changed = write_and_open (sandbox, "../mine-not.json");
  g_assert_cmpuint (count_risks (changed), ==, 1);
}

static void
test_saving_elsewhere_gives_no_consent (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitDocument) foreign = write_and_open (sandbox, "../theirs.json");
  g_autoptr (PlaitDocument) harmless = write_and_open (sandbox, "out.json");

  plait_sandbox_write (sandbox, "other/file", "");
  save (foreign, sandbox, "other/a.plait.json");
  save (harmless, sandbox, "other/b.plait.json");
  g_assert_cmpuint (count_risks (foreign), ==, 1);
  g_assert_cmpuint (count_risks (harmless), ==, 0);
}

static void
test_only_abandoned_backups_are_offered (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitDocument) document = write_and_open (sandbox, "kept.json");
  PlaitBackup *backup = plait_backup_new ();
  g_autoptr (GPtrArray) while_held = NULL;
  g_autoptr (GPtrArray) afterwards = NULL;
  g_autoptr (PlaitDocument) recovered = NULL;

  plait_backup_write (backup, plait_document_get_pipeline (document), NULL, NULL);
  while_held = plait_backup_list_abandoned ();
  g_assert_cmpuint (while_held->len, ==, 0);

  plait_backup_release (backup);
  afterwards = plait_backup_list_abandoned ();
  g_assert_cmpuint (afterwards->len, ==, 1);

  recovered = plait_document_recover (g_ptr_array_steal_index (afterwards, 0), NULL);
  g_assert_true (plait_document_is_modified (recovered));
  assert_output (recovered, "kept.json");
}

static gboolean
is_pipeline (const char *name, const char *text)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = plait_sandbox_dup_path (sandbox, name);

  plait_sandbox_write (sandbox, name, text);

  return plait_is_pipeline_file (path);
}

static void
test_pipelines_are_told_from_data (void)
{
  g_assert_true (is_pipeline ("broken.plait.json", "{"));
  g_assert_true (is_pipeline ("export.json", "{\n  \"plait\": 1}"));
  g_assert_false (is_pipeline ("styles.json", "{\"plait\": \"French\"}"));
  g_assert_false (is_pipeline ("empty.csv", ""));
}

int
main (int argc, char **argv)
{
  g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/document/history-survives-a-move", test_history_survives_a_move);
  g_test_add_func ("/document/own-file-is-no-output", test_own_file_is_no_output);
  g_test_add_func ("/document/consent/lapses", test_consent_lapses);
  g_test_add_func ("/document/consent/saving-elsewhere", test_saving_elsewhere_gives_no_consent);
  g_test_add_func ("/document/pipeline-or-data", test_pipelines_are_told_from_data);
  g_test_add_func ("/document/backups", test_only_abandoned_backups_are_offered);

  return g_test_run ();
}
