/* What is made from a source's file besides its records: suggestions, schemas and inlined data. */

#include "engine/formats/reader-type.h"
#include "engine/inspect/schemas.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/inline.h"
#include "engine/pipeline/load.h"
#include "tests/support/model.h"
#include "tests/support/sandbox.h"

static PlaitPipeline *
load_source (const PlaitSandbox *sandbox, const char *config)
{
  g_autofree char *text =
      g_strdup_printf ("{'plait':1,'nodes':[{'id':'s','type':'source','config':%s}]}", config);
  g_autofree char *json = plait_model_json (text);

  return plait_pipeline_load_text (plait_node_types (), plait_span_of_text (json), sandbox->path,
                                   NULL);
}

static void
assert_json (PlaitSpan json, const char *expected)
{
  g_autofree char *text = plait_span_dup (json);
  g_autofree char *wanted = plait_model_json (expected);

  g_assert_cmpstr (text, ==, wanted);
}

static void
assert_arrays (const char *document, const char *expected)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = load_source (sandbox, "{'path':'d.json'}");
  g_autofree char *json = plait_model_json (document);
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "d.json");
  g_auto (GStrv) arrays = NULL;
  g_autofree char *found = NULL;

  plait_sandbox_write (sandbox, "d.json", json);
  arrays = plait_suggest_tables (&plait_pipeline_get_node (pipeline, 0)->config, path);
  found = g_strjoinv (" ", arrays);
  g_assert_cmpstr (found, ==, expected);
}

static void
test_arrays (void)
{
  assert_arrays ("{'note':'[\\'{', 'a': [{'inner':[']']}], 'in' : {'v1.2':[], 'x':{}}, 'z':[[]]}",
                 "a in.`v1.2` z");
  assert_arrays ("[{'a':[]}]", "");
  assert_arrays ("{'a':[]} {'b':[]}", "a");
  assert_arrays ("{'a':[1,2", "a");
  assert_arrays ("{[]}", "");
}

static void
test_schema_from_sample (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = load_source (sandbox, "{}");
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "staff.v2.csv");
  g_autofree char *schema = NULL;
  g_autofree char *name = NULL;
  g_autoptr (PlaitPipeline) named = NULL;
  g_autoptr (GError) error = NULL;

  plait_sandbox_write (sandbox, "staff.v2.csv", "id;name\n1;Ada\n");
  schema = plait_schema_read (pipeline, PLAIT_SCHEMA_FROM_SAMPLE, path, &error);
  g_assert_no_error (error);
  assert_json (plait_span_of_text (schema),
               "{'type':'object','properties':{'id':{'type':'string'},'name':{'type':'string'}}}");

  named = plait_pipeline_with_schema (pipeline, "staff", plait_span_of_text (schema));
  name = plait_schema_dup_free_name (named, path);
  g_assert_cmpstr (name, ==, "staff_2");
}

static void
test_data_is_no_schema (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = load_source (sandbox, "{}");
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "data.json");
  g_autoptr (GError) error = NULL;

  plait_sandbox_write (sandbox, "data.json", "[{\"id\": 1}]");
  g_assert_null (plait_schema_read (pipeline, PLAIT_SCHEMA_FROM_JSON_SCHEMA, path, &error));
  g_assert_nonnull (strstr (error->message, "sample file"));
}

static void
test_schema_may_name_no_field (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = load_source (sandbox, "{}");
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "a.json");
  g_autofree char *schema = NULL;

  plait_sandbox_write (sandbox, "a.json", "{\"required\": [\"id\"]}");
  schema = plait_schema_read (pipeline, PLAIT_SCHEMA_FROM_JSON_SCHEMA, path, NULL);
  assert_json (plait_span_of_text (schema), "{'required':['id']}");

  plait_sandbox_write (sandbox, "a.json", "{\"id\": 1}");
  g_assert_null (plait_schema_read (pipeline, PLAIT_SCHEMA_FROM_JSON_SCHEMA, path, NULL));
}

static void
test_inline (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline =
      load_source (sandbox, "{'path':'t*.csv','encoding':'windows-1252','numbers':['n']}");
  g_autoptr (PlaitInlining) inlining = NULL;

  plait_sandbox_write (sandbox, "towns.csv", "town,n\r\nZ\xfcrich,1.10\r\n");
  inlining = plait_inline_sources (pipeline);

  g_assert_cmpuint (inlining->files->len, ==, 1);
  assert_json (plait_pipeline_get_node (inlining->pipeline, 0)->config.json,
               "{'numbers':['n'],'format':'csv','text':'town,n\\r\\nZürich,1.10\\r\\n'}");
}

static void
assert_left_out (const PlaitSandbox *sandbox, const char *config, const char *reason)
{
  g_autoptr (PlaitPipeline) pipeline = load_source (sandbox, config);
  g_autoptr (PlaitInlining) inlining = plait_inline_sources (pipeline);
  const PlaitInlinedFile *file = g_ptr_array_index (inlining->files, 0);

  g_assert_true (inlining->pipeline == pipeline);
  g_assert_nonnull (strstr (file->reason, reason));
}

static void
test_not_inlined (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  /* Each line feed takes two bytes as JSON. */
  g_autofree char *large = g_strnfill ((gsize) 9 << 20, '\n');

  plait_sandbox_write (sandbox, "a1.csv", "id\n1\n");
  plait_sandbox_write (sandbox, "a2.csv", "id\n\xfc\n");
  plait_sandbox_write (sandbox, "large.csv", large);

  assert_left_out (sandbox, "{'path':'a*.csv'}", "several files");
  assert_left_out (sandbox, "{'path':'b*.csv'}", "No file");
  assert_left_out (sandbox, "{'path':'gone.csv'}", "gone.csv");
  assert_left_out (sandbox, "{'path':'-'}", "stream");
  assert_left_out (sandbox, "{'path':'a1.csv','format':'xlsx'}", "workbook");
  assert_left_out (sandbox, "{'path':'a1.csv','file_field':'from'}", "name");
  assert_left_out (sandbox, "{'path':'a2.csv'}", "encoding");
  assert_left_out (sandbox, "{'path':'large.csv'}", "16 MiB");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/source-files/arrays", test_arrays);
  g_test_add_func ("/source-files/schema-from-sample", test_schema_from_sample);
  g_test_add_func ("/source-files/data-is-no-schema", test_data_is_no_schema);
  g_test_add_func ("/source-files/schema-may-name-no-field", test_schema_may_name_no_field);
  g_test_add_func ("/source-files/inline", test_inline);
  g_test_add_func ("/source-files/not-inlined", test_not_inlined);

  return g_test_run ();
}
