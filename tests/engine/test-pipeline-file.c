/* Loading, editing and saving a pipeline. */

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/save.h"
#include "tests/support/cli.h"
#include "tests/support/model.h"

static void
assert_saved (const PlaitPipeline *pipeline, const char *expected)
{
  g_autofree char *saved = plait_model_save (pipeline);

  g_assert_cmpstr (saved, ==, expected);
}

static void
assert_saves_as (const char *text, const char *expected)
{
  g_autoptr (PlaitPipeline) pipeline = plait_model_load (text, "/");
  g_autoptr (PlaitPipeline) again = plait_model_load (expected, "/");

  assert_saved (pipeline, expected);
  assert_saved (again, expected);
}

static void
test_canonical (void)
{
  assert_saves_as (
      "{'nodes':[{'config':{'on_error':'route','keys':'a, b','method':'join'},"
      "'inputs':{'b':['y.success'],'a':['x','y.fail']},'bypass':false,'type':'merge','id':'m'},"
      "{'id':'e','type':'everything','inputs':{},"
      "'config':{'steps':[{'timeout':30,'where':'x'}],'size':10,'copy':'f','field':'f'}}],"
      "'capacity':1024,'params':{},'title':'T','plait':1}",
      "{'plait':1,'title':'T','nodes':["
      "{'id':'m','type':'merge','inputs':{'a':['x','y.fail'],'b':'y'},'config':{'keys':['a','b']}},"
      "{'id':'e','type':'everything','config':{'field':'f','copy':'f','steps':[{'where':'x'}]}}]}");
}

static void
test_damage_is_kept (void)
{
  static const char *const files[] = {
    "{'plait':1,'title':7,'nodes':[],'layout':{'zoom':1.50,'nodes':{'gone':[1,2,3]}},"
    "'later':[1e400]}",
    "{'plait':1,'nodes':[5,{'type':'pass'},{'id':3},{'id':'a'},{'id':'a','label':null}]}",
    "{'plait':1,'nodes':[{'id':'a','type':'later','config':{'z':19.990,'a':'\\u00e9'},'odd':{}}]}",
    "{'plait':1,'nodes':[{'id':'a','type':'pass','bypass':'no','inputs':[1],'config':'x'}]}",
    "{'plait':1,'nodes':[{'id':'a','type':'pass','inputs':{'in':7,'odd':['x',null]}}]}",
    "{'plait':1,'nodes':[{'id':'a','type':'merge','config':{'method':'rows',"
    "'keys':'a, b','kes':1}}]}",
    "{'plait':1,'nodes':[{'id':'a','type':'merge','config':{'keys':'`a, b'}}]}",
    "{'plait':1,'nodes':[{'id':'a','type':'everything','config':{'size':5,'size':10}}]}",
    "{'plait':1,'nodes':[{'id':'a','type':'everything','config':{'size':'5',"
    "'steps':[{'odd':1}]}}]}",
    "{'plait':1,'nodes':{'a':{'type':'pass'}}}",
    "{'plait':1,'nodes':[{'id':'a'}],'nodes':[{'id':'b'}]}",
    "{'plait':1,'nodes':[{'name':'m','type':'merge','depends_on':['a'],"
    "'config':{'input_links':[]}}]}",
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (PlaitPipeline) pipeline = plait_model_load (files[i], "/");
      g_autofree char *problems = plait_model_check (pipeline);

      assert_saved (pipeline, files[i]);
      g_assert_cmpstr (problems, !=, "");
    }
}

static void
test_operator_form (void)
{
  assert_saves_as ("{'plait':1,'nodes':[{'name':'m','type':'merge','depends_on':['x','y'],'config':"
                   "{'merge_type':'rows','input_links':[{'link_name':'p'},{'link_name':'q'}]}}]}",
                   "{'plait':1,'nodes':[{'id':'m','type':'merge','inputs':{'a':'x','b':'y'},"
                   "'config':{'method':'rows','input_names':['p','q']}}]}");
}

/* Methods share settings, and each has its own order for them. */
static void
test_order_of_method (void)
{
  static const char *const configs[][2] = {
    { "'insertion_key':'k','keys_a':['id'],'rows_b':'r'",
      "'rows_b':'r','keys_a':['id'],'insertion_key':'k'" },
    { "'insertion_key':'k','after':'a','field':'f','method':'insert_at'",
      "'method':'insert_at','field':'f','after':'a','insertion_key':'k'" },
    { "'input_names':['p'],'order_by':'o','method':'priority'",
      "'method':'priority','order_by':'o','input_names':['p']" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (configs); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{'plait':1,'nodes':[{'id':'m','type':'merge','config':{%s}}]}", configs[i][0]);
      g_autofree char *json = plait_model_json (text);
      g_autoptr (PlaitPipeline) pipeline =
          plait_pipeline_load_text (plait_node_types (), plait_span_of_text (json), "/", NULL);
      g_autofree char *saved = plait_pipeline_to_text (pipeline, PLAIT_SAVE_WITHOUT_LAYOUT);
      g_autoptr (PlaitPipeline) again =
          plait_pipeline_load_text (plait_node_types (), plait_span_of_text (saved), "/", NULL);
      g_autofree char *config =
          plait_span_dup (plait_json_inside (plait_pipeline_find_node (again, "m")->config.json));
      g_autofree char *expected = plait_model_json (configs[i][1]);

      g_assert_cmpstr (config, ==, expected);
    }
}

static void
assert_refused (const char *text, PlaitError code, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (
      plait_pipeline_load_text (plait_model_types (), plait_span_of_text (text), "/", &error));
  g_assert_error (error, PLAIT_ERROR, (int) code);
  plait_assert_holds (error->message, cause);
}

static void
test_refusals (void)
{
  g_autoptr (GString) many = g_string_new ("{\"nodes\":[1");
  g_autofree char *huge = g_strnfill (PLAIT_MAX_PIPELINE_BYTES + 1, ' ');

  for (guint i = 0; i < PLAIT_MAX_NODES; i++)
    g_string_append (many, ",1");
  g_string_append (many, "]}");

  assert_refused ("{\"plait\":2,\"nodes\":[]}", PLAIT_ERROR_SYNTAX, "version 2");
  assert_refused ("[{\"id\":1}]", PLAIT_ERROR_SYNTAX, "not a pipeline");
  assert_refused (many->str, PLAIT_ERROR_LIMIT, "10000 nodes");
  assert_refused (huge, PLAIT_ERROR_LIMIT, "16 MiB");
}

static void
test_edits (void)
{
  g_autoptr (PlaitPipeline) first = plait_model_load (
      "\xEF\xBB\xBF{'plait':1,'nodes':[{'id':'a','type':'read'},{'id':'b','type':'read'},"
      "{'id':'p','type':'pass','inputs':{'in':['a','b']}}],"
      "'layout':{'notes':[{'text':'N','at':[0,0]}],'nodes':{'a':[1,2]}}}",
      "/");
  g_autoptr (PlaitNode) labelled = plait_node_with_label (plait_pipeline_find_node (first, "a"),
                                                          "A");
  g_autoptr (PlaitPipeline) changed = plait_pipeline_with_node (first, labelled);
  g_autofree char *exported = plait_pipeline_to_text (changed, PLAIT_SAVE_WITHOUT_LAYOUT);
  int x = 0;
  int y = 0;

  g_assert_false (plait_pipeline_get_position (changed, "p", &x, &y));
  g_assert_true (plait_pipeline_get_position (changed, "a", &x, &y));
  g_assert_cmpint (x, ==, 1);
  g_assert_cmpint (y, ==, 2);
  g_assert_true (plait_pipeline_find_node (first, "b") == plait_pipeline_find_node (changed, "b"));
  assert_saved (changed,
                "{'plait':1,'nodes':[{'id':'a','type':'read','label':'A'},{'id':'b','type':'read'},"
                "{'id':'p','type':'pass','inputs':{'in':['a','b']}}],"
                "'layout':{'notes':[{'text':'N','at':[0,0]}],'nodes':{'a':[1,2]}}}");
  g_assert_null (strstr (exported, "layout"));
}

static void
test_paths (void)
{
  static const char *const examples[][2] = {
    { "a.csv", "/p/a.csv" },         { "-", "-" },
    { "s-${m}.csv", "/p/s-11.csv" }, { "${root}/x", "/data/x" },
    { "$${m}-$5", "/p/${m}-$5" },    { "${odd}", "/p/${m}" },
  };
  g_autoptr (PlaitPipeline) pipeline =
      plait_model_load ("{'plait':1,'params':{'m':'11','root':'/data','odd':'${m}'}}", "/p");
  g_autofree char *spelled = plait_pipeline_spell_path (pipeline, "/q/$${m}.csv");
  g_autofree char *back = plait_pipeline_resolve_path (pipeline, spelled, NULL);
  g_autofree char *dash = plait_pipeline_spell_path (pipeline, "/p/-");

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *path = plait_pipeline_resolve_path (pipeline, examples[i][0], NULL);

      g_assert_cmpstr (path, ==, examples[i][1]);
    }

  g_assert_cmpstr (back, ==, "/p/../q/$${m}.csv");
  g_assert_cmpstr (dash, ==, "./-");
}

static void
test_overlong_path (void)
{
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (plait_model_types (), "/");
  g_autofree char *value = g_strnfill (PATH_MAX / 2, 'x');
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_with_param (empty, "p", value);
  g_autoptr (GError) error = NULL;

  g_assert_null (plait_pipeline_resolve_path (pipeline, "${p}/${p}", &error));
  g_assert_error (error, PLAIT_ERROR, PLAIT_ERROR_LIMIT);
}

static void
test_saving_elsewhere (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "link/p.plait.json");
  g_autoptr (PlaitPipeline) pipeline = plait_model_load (
      "{'plait':1,'params':{'m':'1','r':'/data'},'nodes':[{'id':'a','type':'read',"
      "'config':{'path':'${m}.csv'}},"
      "{'id':'b','type':'read','config':{'path':'${r}/b'}},{'id':'c','type':'write',"
      "'config':{'path':'-'}},"
      "{'id':'d','type':'write','config':{'path':'deep/er/d'}}]}",
      sandbox->path);
  g_autoptr (PlaitPipeline) loaded = NULL;

  plait_sandbox_write (sandbox, "deep/er/p.plait.json", "old");
  plait_sandbox_link (sandbox, "link", "deep/er");
  g_assert_true (plait_pipeline_save_file (pipeline, path, PLAIT_SAVE_WHOLE, NULL));

  loaded = plait_pipeline_load_file (plait_model_types (), path, NULL);
  assert_saved (loaded,
                "{'plait':1,'params':{'m':'1','r':'/data'},'nodes':[{'id':'a','type':'read',"
                "'config':{'path':'../../${m}.csv'}},"
                "{'id':'b','type':'read','config':{'path':'${r}/b'}},{'id':'c','type':'write',"
                "'config':{'path':'-'}},"
                "{'id':'d','type':'write','config':{'path':'d'}}]}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/save/canonical", test_canonical);
  g_test_add_func ("/save/damage-is-kept", test_damage_is_kept);
  g_test_add_func ("/save/operator-form", test_operator_form);
  g_test_add_func ("/save/order-of-method", test_order_of_method);
  g_test_add_func ("/save/elsewhere", test_saving_elsewhere);
  g_test_add_func ("/load/refusals", test_refusals);
  g_test_add_func ("/pipeline/edits", test_edits);
  g_test_add_func ("/pipeline/paths", test_paths);
  g_test_add_func ("/pipeline/overlong-path", test_overlong_path);
  return g_test_run ();
}
