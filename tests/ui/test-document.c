/* A document's file, backup, consent and properties. */

#include <sys/stat.h>

#include "engine/pipeline/check.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/params.h"
#include "tests/support/listings.h"
#include "tests/support/model.h"
#include "tests/support/widgets.h"
#include "ui/document/document-file.h"
#include "ui/document/document-run.h"
#include "ui/document/document-selection.h"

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
    plait_document_edit_trusted (document, after);
  else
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

/* A custom merge of the node "x" that starts @words. */
#define PROGRAM(words)                                                                             \
  "{'id':'c','type':'merge','inputs':{'a':'x'},'config':{'method':'custom','command':[" words "]}}"
#define RUNNER(words)                                                                              \
  "{'plait':1,'params':{'tool':'cat'},'nodes':[{'id':'x','type':'input'}," PROGRAM (words) "]}"

static void
write_model (const PlaitSandbox *sandbox, const char *name, const char *text)
{
  g_autofree char *json = plait_model_json (text);

  plait_sandbox_write (sandbox, name, json);
}

static void
allow_risks (PlaitDocument *document)
{
  PlaitConsent *consent = plait_document_get_consent (document);
  g_autoptr (GPtrArray) risks = plait_consent_list_risks (consent,
                                                          plait_document_get_pipeline (document));

  g_assert_cmpuint (risks->len, ==, 1);
  plait_consent_allow_risks (consent, risks);
  g_assert_cmpuint (count_risks (document), ==, 0);
}

static void
enter_settings (PlaitDocument *document, const char *text)
{
  g_autofree char *changes = plait_model_json (text);
  g_autoptr (PlaitPipeline) edited =
      plait_pipeline_with_settings (plait_document_get_pipeline (document), changes);
  g_autoptr (PlaitPipeline) linked = plait_pipeline_link (edited);

  plait_document_edit_trusted (document, linked);
}

static void
test_consent_reaches_inside (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  write_model (sandbox, "in/i.plait.json", RUNNER ("'${tool}'"));
  write_model (sandbox, "lib/i.plait.json", RUNNER ("'${tool}'"));
  write_model (sandbox, JOB, "{'plait':1,'nodes':[{'id':'m','type':'pipeline'}]}");

  g_autoptr (PlaitDocument) document = open_job (sandbox);

  enter_settings (document, "{'m':{'path':'i.plait.json'}}");
  allow_risks (document);
  enter_settings (document, "{'m':{'path':'../lib/i.plait.json'}}");
  allow_risks (document);
  enter_settings (document, "{'m':{'params':{'tool':'sort'}}}");
  allow_risks (document);

  write_model (sandbox, "lib/i.plait.json", RUNNER ("'${tool}','-r'"));
  plait_wait_until (count_risks (document) == 1);
}

static void
test_a_parameter_vouches_for_no_command (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  write_model (sandbox, JOB, RUNNER ("'theirs','${tool}'"));

  g_autoptr (PlaitDocument) document = open_job (sandbox);
  g_autoptr (PlaitPipeline) changed =
      plait_pipeline_with_param (plait_document_get_pipeline (document), "tool", "x");

  plait_document_edit_trusted (document, changed);
  g_assert_cmpuint (count_risks (document), ==, 1);
  enter_settings (document, "{'c':{'command':['mine','${tool}']}}");
  g_assert_cmpuint (count_risks (document), ==, 0);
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

/* Its nodes are all shared with the pipeline before, and its layout is the same. */
static void
test_rearranged_nodes_are_an_edit (void)
{
  g_autoptr (PlaitPipeline) pipeline =
      plait_test_pipeline_new ("/", "{'id':'a','type':'sink'},{'id':'b','type':'sink'}");
  g_autoptr (PlaitDocument) document = plait_document_new_for_pipeline (pipeline);
  PlaitPipeline *first = plait_document_get_pipeline (document);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_ptr_array_add (nodes, plait_pipeline_get_node (first, 1));
  g_ptr_array_add (nodes, plait_pipeline_get_node (first, 0));

  g_autoptr (PlaitPipeline) swapped = plait_pipeline_with_nodes (first, nodes);

  plait_document_edit (document, swapped);
  g_assert_cmpstr (plait_pipeline_get_node (plait_document_get_pipeline (document), 0)->id, ==,
                   "b");

  g_ptr_array_set_size (nodes, 1);

  g_autoptr (PlaitPipeline) shortened = plait_pipeline_with_nodes (first, nodes);

  plait_document_edit (document, shortened);
  g_assert_cmpuint (plait_pipeline_get_n_nodes (plait_document_get_pipeline (document)), ==, 1);
}

static void
test_edits_notify (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitDocument) document = plait_document_new ();
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (sandbox->path,
                                                                "{'id':'s','type':'sink'}");

  plait_watch_notifications (document);
  plait_document_edit (document, pipeline);
  plait_assert_notified (document, "pipeline folder empty modified can-undo");
  set_output (document, "out.json", FALSE);
  plait_assert_notified (document, "pipeline");
  set_output (document, "out.json", FALSE);
  set_output (document, "out.json", TRUE);
  plait_assert_notified (document, "");

  plait_document_undo (document);
  plait_assert_notified (document, "pipeline can-redo");
  save (document, sandbox, "job.plait.json");
  plait_assert_notified (document, "pipeline title modified");
  save (document, sandbox, "job.plait.json");
  plait_assert_notified (document, "");
}

static gboolean
get_flag (PlaitDocument *document, const char *property)
{
  gboolean value = FALSE;

  g_object_get (document, property, &value, NULL);

  return value;
}

static void
test_file_notifies (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitDocument) document = write_and_open (sandbox, "old.json");
  g_autoptr (GFile) file = g_file_new_for_path (plait_document_get_path (document));

  plait_watch_notifications (document);
  g_file_set_attribute_uint64 (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1, 0, NULL, NULL);
  plait_wait_until (get_flag (document, "changed-on-disk"));
  plait_assert_notified (document, "changed-on-disk");
  g_assert_true (plait_document_reload (document, NULL));
  plait_assert_notified (document, "changed-on-disk");

  g_file_delete (file, NULL, NULL);
  plait_wait_until (get_flag (document, "modified"));
  plait_assert_notified (document, "modified");
}

static void
test_selection_notifies (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitDocument) document = write_and_open (sandbox, "out.json");
  g_autoptr (PlaitPipeline) without_sink =
      plait_test_pipeline_new (plait_pipeline_get_folder (plait_document_get_pipeline (document)),
                               "{'id':'x','type':'source'}");
  const PlaitWire wire = { .input = (char *) "in",
                           .from_node = (char *) "x",
                           .from_port = (char *) "success" };

  plait_watch_notifications (document);
  plait_document_select (document, NULL);
  plait_assert_notified (document, "");
  plait_document_select (document, "x");
  plait_assert_notified (document, "selection");
  plait_document_select (document, "x");
  plait_document_set_selected (document, "s", FALSE);
  plait_document_select_keys (document, plait_document_get_selected_keys (document));
  plait_assert_notified (document, "");

  /* The second changes only which key is current. */
  plait_document_set_selected (document, "s", TRUE);
  plait_document_set_selected (document, "x", TRUE);
  plait_assert_notified (document, "selection selection");

  plait_document_select_wire (document, "s", &wire);
  plait_document_select_wire (document, "s", &wire);
  plait_assert_notified (document, "selection");
  set_output (document, "other.json", FALSE);
  plait_assert_notified (document, "pipeline modified can-undo");
  plait_document_edit (document, without_sink);
  plait_assert_notified (document, "pipeline selection");
}

static void
count_up (guint *count)
{
  (*count)++;
}

/* The run waits on a named pipe for as long as the test needs. */
static void
test_run_notifies (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "pipe.jsonl");
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (
      sandbox->path,
      "{'id':'p','type':'source','config':{'path':'pipe.jsonl'}},"
      "{'id':'b','type':'branch','inputs':{'in':'p'},'config':{'handlers':[{'kind':'log'}]}}");
  g_autoptr (PlaitDocument) document = NULL;
  guint running = 0;
  guint progress = 0;
  guint log_length = 0;

  g_assert_no_errno (mkfifo (path, 0600));
  document = plait_document_new_for_pipeline (pipeline);
  g_signal_connect_swapped (document, "notify::running", G_CALLBACK (count_up), &running);
  g_signal_connect_swapped (document, "notify::progress", G_CALLBACK (count_up), &progress);
  g_signal_connect_swapped (document, "notify::log-length", G_CALLBACK (count_up), &log_length);

  plait_document_run (document, NULL);
  g_assert_cmpuint (progress, ==, 0);
  plait_wait_until (progress > 0);
  g_assert_cmpuint (running, ==, 1);
  g_assert_cmpuint (log_length, ==, 0);

  FILE *writer = fopen (path, "w");

  g_assert_nonnull (writer);
  g_assert_no_errno (fputs ("{\"n\":1}\n", writer));
  g_assert_no_errno (fclose (writer));
  plait_wait_until (!get_flag (document, "running"));
  g_assert_cmpuint (running, ==, 2);
  g_assert_cmpuint (log_length, ==, 1);
}

int
main (int argc, char **argv)
{
  g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/document/rearranged-nodes", test_rearranged_nodes_are_an_edit);
  g_test_add_func ("/document/history-survives-a-move", test_history_survives_a_move);
  g_test_add_func ("/document/own-file-is-no-output", test_own_file_is_no_output);
  g_test_add_func ("/document/consent/lapses", test_consent_lapses);
  g_test_add_func ("/document/consent-reaches-inside", test_consent_reaches_inside);
  g_test_add_func ("/document/a-parameter-vouches-for-no-command",
                   test_a_parameter_vouches_for_no_command);
  g_test_add_func ("/document/consent/saving-elsewhere", test_saving_elsewhere_gives_no_consent);
  g_test_add_func ("/document/pipeline-or-data", test_pipelines_are_told_from_data);
  g_test_add_func ("/document/backups", test_only_abandoned_backups_are_offered);
  g_test_add_func ("/document/notifies/edits", test_edits_notify);
  g_test_add_func ("/document/notifies/file", test_file_notifies);
  g_test_add_func ("/document/notifies/selection", test_selection_notifies);
  g_test_add_func ("/document/notifies/run", test_run_notifies);

  return g_test_run ();
}
