/* Runs every example as the editor does, and holds what it writes against examples/NAME.txt. */

#include <signal.h>

#include "engine/formats/format.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/resource.h"
#include "tests/support/reading.h"
#include "tests/support/widgets.h"
#include "ui/document/document-run.h"
#include "ui/document/examples.h"
#include "ui/graph/sticky.h"

/* A workbook is given as the records of its sheets. */
static char *
read_output (const char *path)
{
  const PlaitFormat *format = plait_format_find_for_path (path);
  g_autofree char *bytes = NULL;
  gsize length;

  g_assert_true (g_str_has_prefix (path, g_get_user_data_dir ()));
  g_assert_true (g_file_get_contents (path, &bytes, &length, NULL));
  if (format == NULL || format->binary == NULL)
    return g_steal_pointer (&bytes);

  return plait_read_bytes ((PlaitSpan){ bytes, length },
                           "{'format':'xlsx','sheet':'*','sheet_field':'sheet'}", NULL);
}

/* Each output under a line with its name. */
static char *
read_outputs (const PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) paths = plait_pipeline_list_outputs (pipeline);
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = g_path_get_basename (g_ptr_array_index (paths, i));
      g_autofree char *text = read_output (g_ptr_array_index (paths, i));

      g_string_append_printf (all, "-- %s --\n%s", name, text);
    }

  return g_string_free (all, FALSE);
}

static void
test_example (gconstpointer name)
{
  g_autoptr (PlaitDocument) document = plait_example_open (name, NULL);
  PlaitPipeline *pipeline = plait_document_get_pipeline (document);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  g_autofree char *file = g_strconcat (name, ".txt", NULL);
  g_autofree char *wanted = NULL;
  g_autofree char *written = NULL;

  g_assert_cmpuint (problems->len, ==, 0);
  g_assert_false (plait_span_is_absent (plait_stickies_get (pipeline)));

  plait_document_run (document, NULL);
  plait_wait_until (!plait_document_is_running (document));
  plait_wait_until (!plait_previewer_is_busy (plait_document_get_previewer (document)));

  g_assert_cmpstr (plait_document_get_report (document)->error, ==, NULL);
  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "ui", "examples", file, NULL), &wanted, NULL, NULL));
  written = read_outputs (pipeline);
  g_assert_cmpstr (written, ==, wanted);
}

static void
test_every_method_has_one (void)
{
  g_autoptr (PlaitNode) merge = plait_node_new (plait_node_type_find (plait_node_types (), "merge"),
                                                "m");

  for (const PlaitChoice *method = plait_config_find (&merge->config, "method")->choices;
       method->name != NULL; method++)
    {
      g_autofree char *name = g_strdelimit (g_strdup (method->name), "_", '-');
      g_autoptr (PlaitDocument) document = plait_example_open (name, NULL);

      g_assert_nonnull (document);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (PlaitSandbox) home = plait_test_home_new ();
  g_autoptr (GPtrArray) examples = NULL;

  signal (SIGPIPE, SIG_IGN);
  g_test_init (&argc, &argv, NULL);

  examples = plait_examples_list ();
  for (guint i = 0; i < examples->len; i++)
    {
      const PlaitExample *example = g_ptr_array_index (examples, i);
      g_autofree char *path = g_strconcat ("/examples/run/", example->name, NULL);

      g_test_add_data_func (path, example->name, test_example);
    }

  g_test_add_func ("/examples/every-method-has-one", test_every_method_has_one);

  return g_test_run ();
}
