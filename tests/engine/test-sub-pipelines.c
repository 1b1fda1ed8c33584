/* A part of a pipeline that is made a sub-pipeline, and put back, gives the same bytes. Also how
 * previews and trust follow the inner file. */
#include <glib/gstdio.h>

#include "engine/inspect/port-records.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/extract.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/resource.h"
#include "engine/pipeline/save.h"
#include "engine/pipeline/splice.h"
#include "engine/preview/preview.h"
#include "tests/support/cli.h"
#include "tests/support/in-process.h"

#define N_PIPELINES 60
#define N_LEVELS 3

typedef struct
{
  const char *json; /* With ' for ", and ` for '. */
  const char *inputs;
  const char *outputs;
} Model;

static const Model models[] = {
  { "'type':'filter','config':{'where':'n > number(param(`bound`))'}", "in", "success otherwise" },
  { "'type':'filter','config':{'where':'6 / (n - 2) > 2','on_error':'route'}", "in",
    "success fail" },
  { "'type':'sort','config':{'by':[{'field':'n'}]}", "in", "success" },
  { "'type':'dedupe','config':{'by':['n']}", "in", "success" },
  { "'type':'merge','config':{'method':'columns','column_option':'full_outer','id_field':'n'}",
    "a b", "success" },
  { "'type':'merge','config':{'method':'interleave'}", "a b c", "success" },
  { "'type':'merge','config':{'keys_a':'n','keys_b':'n','partners':'first'}", "a b",
    "success fail" },
  { "'type':'merge','bypass':true", "a b", "success" },
  { "'type':'source','config':{'path':'${table}.csv','numbers':['n'],'schema':'rows'}", "",
    "success" },
};

static void
write_json (const PlaitSandbox *sandbox, const char *name, const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdelimit (g_strdup (text), "'", '"'), "`", '\'');

  plait_sandbox_write (sandbox, name, json);
}

static PlaitPipeline *
load (const PlaitSandbox *sandbox, const char *name)
{
  g_autofree char *path = plait_sandbox_dup_path (sandbox, name);
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_load_file (plait_node_types (), path, NULL);

  return plait_pipeline_link (pipeline);
}

static void
save (const PlaitSandbox *sandbox, const PlaitPipeline *pipeline, const char *name)
{
  g_autofree char *path = plait_sandbox_dup_path (sandbox, name);

  g_assert_true (plait_pipeline_save_file (pipeline, path, PLAIT_SAVE_WHOLE, NULL));
}

static void
append_random_node (GString *text, GRand *random, guint number, GPtrArray *ports)
{
  const guint last = G_N_ELEMENTS (models) - 1;
  const Model *model = &models[number == 0 ? last : (guint) g_rand_int_range (random, 0, last + 1)];
  g_auto (GStrv) inputs = g_strsplit (model->inputs, " ", -1);
  g_auto (GStrv) outputs = g_strsplit (model->outputs, " ", -1);

  g_string_append_printf (text, "{'id':'n%u',%s,'inputs':{", number, model->json);
  for (guint i = 0; inputs[i] != NULL; i++)
    {
      g_string_append_printf (text, "%s'%s':[", i > 0 ? "," : "", inputs[i]);
      for (int left = g_rand_int_range (random, 0, 4) == 0 ? 2 : 1; left > 0; left--)
        g_string_append_printf (
            text, left > 1 ? "'%s'," : "'%s']",
            (char *) ports->pdata[g_rand_int_range (random, 0, (int) ports->len)]);
    }
  g_string_append (text, "}},");
  for (guint i = 0; outputs[i] != NULL; i++)
    g_ptr_array_add (ports, g_strdup_printf ("n%u.%s", number, outputs[i]));
}

/* Every port has a sink, so that each is compared. */
static void
write_random_pipeline (const PlaitSandbox *sandbox, GRand *random)
{
  g_autoptr (GString) text = g_string_new (
      "{'plait':1,'params':{'bound':'1','table':'none'},'schemas':{'rows':{}},'nodes':[");
  g_autoptr (GPtrArray) ports = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0, count = (guint) g_rand_int_range (random, 2, 7); i < count; i++)
    append_random_node (text, random, i, ports);
  for (guint i = 0; i < ports->len; i++)
    g_string_append_printf (
        text, "%s{'id':'s%u','type':'sink','inputs':{'in':'%s'},'config':{'path':'out%u.csv'}}",
        i > 0 ? "," : "", i, (char *) ports->pdata[i], i);

  write_json (sandbox, "p.plait.json", g_string_append (text, "]}")->str);
  plait_sandbox_write (sandbox, "rows.csv", "n,t\n3,c\n1,a\n2,b\n4,d\n1,e\n");
  plait_sandbox_write (sandbox, "lib/rows.csv", "n\n99\n");
}

/* Runs it with other parameters than its files have, and takes away and returns all that it wrote.
 */
static char *
run (const PlaitSandbox *sandbox, const char *name, guint batch_size)
{
  g_autoptr (PlaitPipeline) loaded = load (sandbox, name);
  g_autoptr (PlaitPipeline) bounded = plait_pipeline_with_param (loaded, "bound", "2");
  g_autoptr (PlaitPipeline) changed = plait_pipeline_with_param (bounded, "table", "rows");
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_link (changed);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  GString *all = g_string_new (NULL);

  if (problems->len > 0)
    g_error ("%s", plait_problem_describe (problems->pdata[0]));

  g_autoptr (PlaitReport) report =
      plait_run (pipeline, &(PlaitRunOptions){ .jobs = 1, .batch_size = batch_size }, NULL);

  g_assert_cmpstr (report->error, ==, NULL);
  for (guint i = 0; i < report->files->len; i++)
    {
      g_autofree char *file = g_strdup_printf ("out%u.csv", i);
      g_autofree char *path = plait_sandbox_dup_path (sandbox, file);
      g_autofree char *text = plait_sandbox_read (sandbox, file, NULL);

      g_assert_cmpint (g_remove (path), ==, 0);
      g_string_append_printf (all, "%s\n%s", file, text);
    }
  return g_string_free (all, FALSE);
}

/* Returns FALSE if the nodes that it picks cannot be one. */
static gboolean
extract_random_part (const PlaitSandbox *sandbox, GRand *random, guint level)
{
  g_autoptr (PlaitPipeline) pipeline = load (sandbox, "p.plait.json");
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *id = g_strdup_printf ("part%u", level);
  g_autofree char *name = g_strconcat (g_rand_boolean (random) ? "lib/" : "", id,
                                       PLAIT_PIPELINE_SUFFIX, NULL);
  g_autofree char *path = plait_sandbox_dup_path (sandbox, name);
  g_auto (PlaitExtraction) extraction = { 0 };

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    if (g_rand_boolean (random))
      g_hash_table_add (ids, plait_pipeline_get_node (pipeline, i)->id);
  if (!plait_pipeline_extract (pipeline, ids, id, path, &extraction, NULL))
    return FALSE;

  save (sandbox, extraction.inner, name);
  save (sandbox, extraction.outer, "p.plait.json");
  return TRUE;
}

static void
splice_all (const PlaitSandbox *sandbox)
{
  g_autoptr (PlaitPipeline) pipeline = load (sandbox, "p.plait.json");
  g_autoptr (PlaitInlining) inlining = plait_splice_sub_pipelines (pipeline);
  g_autoptr (GPtrArray) left = plait_pipeline_list_resources (inlining->pipeline,
                                                              PLAIT_RESOURCE_PIPELINE);

  g_assert_cmpuint (left->len, ==, 0);
  save (sandbox, inlining->pipeline, "whole.plait.json");
}

static void
test_same_bytes (void)
{
  for (guint seed = 0; seed < N_PIPELINES; seed++)
    {
      g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);

      g_test_message ("Seed %u", seed);
      write_random_pipeline (sandbox, random);

      g_autofree char *wanted = run (sandbox, "p.plait.json", 0);

      for (guint level = 0; level < N_LEVELS;)
        level += extract_random_part (sandbox, random, level);
      splice_all (sandbox);

      g_autofree char *nested = run (sandbox, "p.plait.json", seed % 3);
      g_autofree char *spliced = run (sandbox, "whole.plait.json", 0);

      g_assert_cmpstr (nested, ==, wanted);
      g_assert_cmpstr (spliced, ==, wanted);
    }
}

#define N(n) "{\"n\":" #n "}\n"
#define SOURCE "{'id':'a','type':'source','config':{'text':'{\\'n\\':1} {\\'n\\':2} {\\'n\\':3}'}}"
#define INNER(members, config)                                                                     \
  "{'plait':1," members "'nodes':[{'id':'in','type':'input'},{'id':'f','inputs':{" config "},"     \
  "{'id':'success','type':'output','inputs':{'in':'f'}}]}"
#define FILTER(where) "'in':'in'},'type':'filter','config':{'where':'" where "'}"
#define PROGRAM(words) "'a':'in'},'type':'merge','config':{'method':'custom','command':[" words "]}"
#define USE(id, inputs, config)                                                                    \
  ",{'id':'" id "','type':'pipeline','inputs':{'in':" inputs "},'config':{" config "}}"
#define OUTER(members, nodes) "{'plait':1," members "'nodes':[" SOURCE nodes "]}"

static void
assert_gives (PlaitPipeline *pipeline, const char *id, const char *wanted)
{
  g_autofree char *lines = plait_test_watch (pipeline, (PlaitRunOptions){ 0 }, id, "success", NULL);

  g_assert_cmpstr (lines, ==, wanted);
}

static void
test_splicing_renames (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  write_json (
      sandbox, "i.plait.json",
      INNER (
          "'params':{'x':'0'},",
          FILTER ("concat(n) > param( `x` ) and `param(``x``)` = concat(`param(`, ```x```, `)`)")));
  write_json (
      sandbox, "p.plait.json",
      OUTER (
          "'params':{'x':'9','y':'1'},",
          USE ("m", "'a'", "'path':'i.plait.json','params':{'x':'${y}'}") USE (
              "k", "['a','m']",
              "'path':'i.plait.json','params':{'x':'2'},'min_records':2") ",{'id':'m_f','type':'filter','inputs':{'in':['m','k']},'config':{'where':'true'}}"));
  splice_all (sandbox);

  g_autoptr (PlaitPipeline) nested = load (sandbox, "p.plait.json");
  g_autoptr (PlaitPipeline) whole = load (sandbox, "whole.plait.json");
  g_autofree char *text = plait_sandbox_read (sandbox, "whole.plait.json", NULL);

  assert_gives (nested, "m_f", N (2) N (3) N (3) N (3));
  assert_gives (whole, "m_f", N (2) N (3) N (3) N (3));
  plait_assert_holds (text, "param( 'y' )");
  plait_assert_holds (text, "\"min_records\": 2");
}

static void
test_splicing_leaves_what_would_change (void)
{
  static const char *const reasons[] = { "a folder of its own", "works out the name",
                                         "has problems" };
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  write_json (sandbox, "lib/i.plait.json", INNER ("", PROGRAM ("'cat'")));
  write_json (sandbox, "i.plait.json",
              INNER ("'params':{'x':'0'},", FILTER ("param(lower(`X`)) = `0`")));
  write_json (sandbox, "p.plait.json",
              OUTER ("'params':{'x':'9'},", USE ("m", "'a'", "'path':'lib/i.plait.json'")
                                                USE ("k", "'a'", "'path':'i.plait.json'")
                                                    USE ("j", "'j'", "'path':'i.plait.json'")));

  g_autoptr (PlaitPipeline) pipeline = load (sandbox, "p.plait.json");
  g_autoptr (PlaitInlining) inlining = plait_splice_sub_pipelines (pipeline);

  g_assert_true (plait_pipeline_does_same_work (pipeline, inlining->pipeline));
  for (guint i = 0; i < G_N_ELEMENTS (reasons); i++)
    plait_assert_holds (((PlaitInlinedFile *) inlining->files->pdata[i])->reason, reasons[i]);
}

/* Where no parameter has its name, a word ${name} of a command is passed as it is. */
static void
test_splicing_keeps_words (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  write_json (sandbox, "word.plait.json", INNER ("", PROGRAM ("'echo','${x}'")));
  write_json (sandbox, "param.plait.json",
              INNER ("'params':{'x':'0'},", FILTER ("n > param(`x`)")));
  write_json (sandbox, "p.plait.json",
              OUTER ("", USE ("m", "'a'", "'path':'word.plait.json'")
                             USE ("k", "'a'", "'path':'param.plait.json'")
                                 USE ("j", "'a'", "'path':'word.plait.json'")));
  splice_all (sandbox);

  g_autoptr (PlaitPipeline) uses = load (sandbox, "p.plait.json");
  g_autoptr (PlaitInlining) listed = plait_splice_sub_pipelines (uses);

  /* The file that is used twice is listed once. */
  g_assert_cmpuint (listed->files->len, ==, 2);

  g_autofree char *text = plait_sandbox_read (sandbox, "whole.plait.json", NULL);

  plait_assert_holds (text, "param('x_2')");

  write_json (sandbox, "p.plait.json",
              OUTER ("'params':{'x':'9'},", USE ("m", "'a'", "'path':'word.plait.json'")));

  g_autoptr (PlaitPipeline) pipeline = load (sandbox, "p.plait.json");
  g_autoptr (PlaitInlining) inlining = plait_splice_sub_pipelines (pipeline);

  g_assert_true (plait_pipeline_does_same_work (pipeline, inlining->pipeline));
  plait_assert_holds (((PlaitInlinedFile *) inlining->files->pdata[0])->reason,
                      "A word of a command");
}

static guint64
count_records (PlaitPreview *preview, const char *id)
{
  PlaitResult *result = plait_preview_get_result (preview, id);

  g_assert_cmpint (plait_result_get_state (result), ==, PLAIT_RESULT_READY);
  return plait_spool_get_n_records (plait_result_get_records (result, "success"));
}

/* Links @pipeline afresh, and previews that. */
static PlaitPreview *
preview_again (PlaitPipeline *pipeline, PlaitPreview *earlier)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (0, 0);
  g_autoptr (PlaitPipeline) linked = plait_pipeline_link (pipeline);
  PlaitPreview *preview = plait_preview_new (linked, NULL, earlier, budget);

  plait_preview_compute (preview, NULL);
  return preview;
}

static void
test_previews_follow_the_file (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  write_json (sandbox, "i.plait.json", INNER ("", FILTER ("n > 1")));
  write_json (sandbox, "p.plait.json",
              OUTER ("", USE ("m", "'a'", "'path':'i.plait.json'")
                             USE ("k", "'m'", "'path':'i.plait.json'")));

  g_autoptr (PlaitPipeline) pipeline = load (sandbox, "p.plait.json");
  g_autoptr (PlaitPreview) first = preview_again (pipeline, NULL);
  g_autoptr (PlaitPreview) same = preview_again (pipeline, first);

  g_assert_true (plait_preview_get_pipeline (same) == pipeline);
  g_assert_true (plait_preview_get_result (same, "k/f") == plait_preview_get_result (first, "k/f"));
  g_assert_cmpuint (count_records (same, "k"), ==, 2);

  write_json (sandbox, "i.plait.json", INNER ("", FILTER ("n > 2.5")));

  g_autoptr (PlaitPreview) edited = preview_again (pipeline, same);

  g_assert_true (plait_preview_get_result (edited, "a") == plait_preview_get_result (first, "a"));
  g_assert_cmpuint (count_records (edited, "k"), ==, 1);
  g_assert_cmpuint (count_records (edited, "m/in"), ==, 3);
  /* What was linked before still runs as it was. */
  assert_gives (pipeline, "k", N (2) N (3));

  write_json (sandbox, "i.plait.json", INNER ("", FILTER (">")));

  g_autoptr (PlaitPreview) broken = preview_again (pipeline, edited);

  g_assert_cmpint (plait_result_get_state (plait_preview_get_result (broken, "m")), ==,
                   PLAIT_RESULT_PROBLEM);
  plait_assert_holds (plait_result_get_message (plait_preview_get_result (broken, "m")), "m › f");
}

/* As in a dialog, whose preview ends at its node. The file's second output has a failing node. */
static void
test_input_from_a_sub_pipeline (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitBudget) budget = plait_budget_new (0, 0);

  write_json (sandbox, "i.plait.json",
              INNER ("", FILTER ("n > 1") "},{'id':'g','inputs':{" FILTER ("1 / 0 > n")));
  write_json (
      sandbox, "p.plait.json",
      OUTER (
          "",
          USE ("m", "'a'", "'path':'i.plait.json'") ",{'id':'k','type':'sort','inputs':{'in':'m'}}" USE (
              "later", "'k'", "'path':'i.plait.json'")));

  g_autoptr (PlaitPipeline) pipeline = load (sandbox, "p.plait.json");
  g_autoptr (PlaitPreview) preview = plait_preview_new (pipeline, "k", NULL, budget);

  plait_preview_compute (preview, NULL);

  g_autoptr (GPtrArray) ports = plait_port_records_list (preview, "k");
  const PlaitPortRecords *input = ports->pdata[0];

  g_assert_cmpint (input->state, ==, PLAIT_RESULT_READY);
  g_assert_cmpuint (input->n_records, ==, 2);
  g_assert_cmpint (plait_result_get_state (plait_preview_get_result (preview, "m")), ==,
                   PLAIT_RESULT_FAILED);
  g_assert_null (plait_preview_get_result (preview, "later/f"));
}

static void
assert_refused (const PlaitSandbox *sandbox,
                const char *chosen,
                const char *name,
                const char *reason)
{
  g_autoptr (PlaitPipeline) pipeline = load (sandbox, "p.plait.json");
  g_auto (GStrv) list = g_strsplit (chosen, " ", -1);
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *path = plait_sandbox_dup_path (sandbox, name);
  g_auto (PlaitExtraction) extraction = { 0 };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; list[i] != NULL; i++)
    g_hash_table_add (ids, list[i]);
  g_assert_false (plait_pipeline_extract (pipeline, ids, "m", path, &extraction, &error));
  plait_assert_holds (error->message, reason);
}

static void
test_refused_selections (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  write_json (sandbox, "p.plait.json", INNER ("", PROGRAM ("'cat'")));
  assert_refused (sandbox, "in success", "i.plait.json", "stay in their own file");
  assert_refused (sandbox, "f", "lib/i.plait.json", "would then start in another folder");

  write_json (sandbox, "p.plait.json", OUTER ("", USE ("b", "'a'", "") USE ("c", "'b'", "")));
  assert_refused (sandbox, "a c", "i.plait.json", "come back through “b”");
}

static void
test_unwired_fail_ports_stay_outside (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "i.plait.json");
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (PlaitExtraction) extraction = { 0 };

  write_json (sandbox, "p.plait.json",
              OUTER ("", ",{'id':'v','type':'validate','inputs':{'in':'a'}},"
                         "{'id':'j','type':'merge','inputs':{'a':'v','b':'a'}},"
                         "{'id':'f','inputs':{'in':'j'},'type':'filter'}"));

  g_autoptr (PlaitPipeline) pipeline = load (sandbox, "p.plait.json");

  for (guint i = 1; i < plait_pipeline_get_n_nodes (pipeline); i++)
    g_hash_table_add (ids, plait_pipeline_get_node (pipeline, i)->id);
  g_assert_true (plait_pipeline_extract (pipeline, ids, "m", path, &extraction, NULL));
  save (sandbox, extraction.inner, "i.plait.json");

  g_autoptr (PlaitPipeline) linked = plait_pipeline_link (extraction.outer);
  const GPtrArray *outputs = plait_pipeline_find_node (linked, "m")->ports.outputs;
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < outputs->len; i++)
    g_string_append_printf (labels, "%s;", ((const PlaitPort *) outputs->pdata[i])->label);
  g_assert_cmpstr (labels->str, ==, "Success;Fail;j › Fail;");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sub-pipelines/same-bytes", test_same_bytes);
  g_test_add_func ("/sub-pipelines/splicing-renames", test_splicing_renames);
  g_test_add_func ("/sub-pipelines/splicing-leaves-what-would-change",
                   test_splicing_leaves_what_would_change);
  g_test_add_func ("/sub-pipelines/splicing-keeps-words", test_splicing_keeps_words);
  g_test_add_func ("/sub-pipelines/previews-follow-the-file", test_previews_follow_the_file);
  g_test_add_func ("/sub-pipelines/input-from-a-sub-pipeline", test_input_from_a_sub_pipeline);
  g_test_add_func ("/sub-pipelines/refused-selections", test_refused_selections);
  g_test_add_func ("/sub-pipelines/unwired-fail-ports", test_unwired_fail_ports_stay_outside);
  return g_test_run ();
}
