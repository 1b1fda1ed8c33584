/* What a release of the editor stored still opens whole: documents, backups, consent, settings. */

#include "engine/nodes/registry.h"
#include "engine/pipeline/save.h"
#include "engine/record/json.h"
#include "tests/support/released.h"
#include "tests/support/widgets.h"
#include "ui/document/document-file.h"
#include "ui/document/document-run.h"
#include "ui/document/settings.h"
#include "ui/graph/sticky.h"

/* Where the nightly pipeline was when it was given consent and backed up. Nothing is there. */
#define FOLDER "/invented/gärten 1"
#define NIGHTLY FOLDER "/nightly.plait.json"

/* Consent to replace a file is asked only if it exists, as these do everywhere. Nothing is run. */
#define ALLOWED_FILE "/proc/version"
#define OTHER_FILE "/proc/uptime"

static void
test_document (gconstpointer name)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *file = g_strconcat (name, PLAIT_PIPELINE_SUFFIX, NULL);
  g_autofree char *path = plait_sandbox_dup_path (sandbox, file);

  plait_released_copy ("editor", sandbox);

  g_autofree char *then = plait_sandbox_read (sandbox, file, NULL);
  g_autoptr (PlaitDocument) document = plait_document_open (path, NULL);

  g_assert_nonnull (document);
  g_assert_false (plait_document_is_modified (document));
  g_assert_true (plait_document_save (document, path, NULL));

  g_autofree char *now = plait_sandbox_read (sandbox, file, NULL);

  plait_assert_nothing_lost (then, now);
}

static void
test_layout (void)
{
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_load_file (
      plait_node_types (), PLAIT_RELEASED "/editor/shaping.plait.json", NULL);
  PlaitSpan sticky = plait_json_element (plait_stickies_get (pipeline), 0);
  g_autofree char *text = plait_sticky_dup_text (sticky);
  graphene_point_t place = plait_sticky_get_position (sticky);
  int x = 0;
  int y = 0;

  g_assert_cmpstr (text, ==, "Water on Tuesdays\nAsk Iñaki first");
  g_assert_true (graphene_point_equal (&place, &GRAPHENE_POINT_INIT (-40, -120)));
  g_assert_true (plait_pipeline_get_position (pipeline, "strict", &x, &y));
  g_assert_cmpint (x, ==, -280);
  g_assert_cmpint (y, ==, 160);
}

/* The nodes that would be asked about, and then the files. The caller frees it. */
static char *
list_questions (PlaitConsent *consent, const PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) risks = plait_consent_list_risks (consent, pipeline);
  g_autoptr (GPtrArray) replaced = plait_consent_list_replaced (consent, pipeline);
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < risks->len; i++)
    g_string_append_printf (list, "%s ", ((PlaitResource *) risks->pdata[i])->node->id);
  for (guint i = 0; i < replaced->len; i++)
    g_string_append_printf (list, "%s ", (char *) replaced->pdata[i]);
  return g_strchomp (g_string_free (list, FALSE));
}

/* For the nightly pipeline as the file @path, with @old_text changed to @new_text in it. */
static void
assert_questions (const char *path, const char *old_text, const char *new_text, const char *wanted)
{
  g_autofree char *saved = plait_released_read ("editor/nightly.plait.json");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GString) text = g_string_new (saved);
  g_autoptr (PlaitConsent) consent = plait_consent_new ();

  if (old_text != NULL)
    g_assert_cmpuint (g_string_replace (text, old_text, new_text, 0), ==, 1);

  g_autoptr (PlaitPipeline) pipeline =
      plait_pipeline_load_text (plait_node_types (), plait_span_of_string (text), folder, NULL);

  plait_consent_load (consent, path);

  g_autofree char *questions = list_questions (consent, pipeline);

  g_assert_cmpstr (questions, ==, wanted);
}

/* All was allowed but the command of the node "refused". */
static void
test_consent (void)
{
  assert_questions (NIGHTLY, NULL, NULL, "refused");

  assert_questions (NIGHTLY, "north side", "south side", "tell refused");
  assert_questions (NIGHTLY, "../archive/", "../attic/", "archive refused");
  assert_questions (NIGHTLY, ".last.json", ".first.json", "hidden refused");
  assert_questions (NIGHTLY, ALLOWED_FILE, OTHER_FILE, "existing refused " OTHER_FILE);
  assert_questions (FOLDER "/copy.plait.json", NULL, NULL,
                    "tell archive hidden existing refused " ALLOWED_FILE);
}

static void
assert_recovered (PlaitDocument *document, const char *saved_as, const char *folder)
{
  const PlaitPipeline *pipeline = plait_document_get_pipeline (document);
  g_autofree char *then = plait_released_read (saved_as);
  g_autofree char *now = plait_pipeline_to_text (pipeline, PLAIT_SAVE_WHOLE);

  g_assert_true (plait_document_is_modified (document));
  g_assert_cmpstr (plait_pipeline_get_folder (pipeline), ==, folder);
  plait_assert_nothing_lost (then, now);
}

static void
assert_nightly_recovered (PlaitDocument *document, const char *stamp)
{
  const PlaitPipeline *pipeline = plait_document_get_pipeline (document);
  g_autofree char *edit = plait_json_dup_text (plait_pipeline_get_member (pipeline, "description"));
  g_autofree char *questions = list_questions (plait_document_get_consent (document), pipeline);

  assert_recovered (document, "editor/nightly.plait.json", FOLDER);
  g_assert_cmpstr (plait_document_get_path (document), ==, NIGHTLY);
  g_assert_cmpstr (stamp, ==, "1930000000:250000");
  g_assert_cmpstr (edit, ==, "Not saved yet:\n\tC:\\beds; é");
  g_assert_cmpstr (questions, ==, "refused");
}

/* One is of a file with an edit, and one of a pipeline that never had a file. */
static void
test_backups (void)
{
  g_autoptr (GPtrArray) backups = plait_backup_list_abandoned ();
  guint n_with_file = 0;

  g_assert_cmpuint (backups->len, ==, 2);
  while (backups->len > 0)
    {
      PlaitBackup *backup = g_ptr_array_steal_index (backups, 0);
      g_autofree char *path = NULL;
      g_autofree char *stamp = NULL;
      g_autoptr (PlaitPipeline) pipeline = plait_backup_read (backup, &path, &stamp, NULL);
      g_autoptr (PlaitDocument) document = plait_document_recover (backup, NULL);

      g_assert_nonnull (pipeline);
      g_assert_nonnull (document);
      n_with_file += path != NULL;
      if (path != NULL)
        assert_nightly_recovered (document, stamp);
      else
        assert_recovered (document, "editor/merges.plait.json", "/invented");
    }

  g_assert_cmpuint (n_with_file, ==, 1);
}

static void
test_settings (void)
{
  g_autoptr (GSettings) settings = plait_settings_new ();
  int width = 0;
  int height = 0;

  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  g_assert_cmpint (width, ==, 1104);
  g_assert_cmpint (height, ==, 716);
  g_assert_true (g_settings_get_boolean (settings, "window-maximized"));
  g_assert_false (g_settings_get_boolean (settings, "show-palette"));
  g_assert_cmpfloat (g_settings_get_double (settings, "canvas-share"), ==, 0.41);
  g_assert_cmpint (g_settings_get_int (settings, "details-width"), ==, 372);
  g_assert_cmpint (g_settings_get_int (settings, "trace-width"), ==, 455);
}

int
main (int argc, char **argv)
{
  static const char *const documents[] = { "files", "merges", "shaping", "nightly", "unknown" };
  g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  g_setenv ("XDG_CONFIG_HOME", home->path, TRUE);
  g_setenv ("GSETTINGS_BACKEND", "keyfile", TRUE);
  g_test_init (&argc, &argv, NULL);
  plait_released_copy ("state", home);
  plait_released_copy ("config", home);

  for (guint i = 0; i < G_N_ELEMENTS (documents); i++)
    {
      g_autofree char *path = g_strconcat ("/released/document/", documents[i], NULL);

      g_test_add_data_func (path, documents[i], test_document);
    }
  g_test_add_func ("/released/layout", test_layout);
  g_test_add_func ("/released/consent", test_consent);
  g_test_add_func ("/released/backups", test_backups);
  g_test_add_func ("/released/settings", test_settings);
  return g_test_run ();
}
