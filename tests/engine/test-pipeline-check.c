/* The graph, the check and trust. Most problems' wording is tested in cases/problems.case. */

#include <unistd.h>

#include "engine/base/limits.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/resource.h"
#include "tests/support/cli.h"
#include "tests/support/model.h"

static PlaitPipeline *
load_nodes (const char *nodes, const char *folder)
{
  g_autofree char *text = g_strdup_printf ("{'plait':1,'schemas':{'s':{},'t':{}},'nodes':[%s]}",
                                           nodes);

  return plait_model_load (text, folder);
}

static char *
check_nodes (const char *nodes, const char *folder)
{
  g_autoptr (PlaitPipeline) pipeline = load_nodes (nodes, folder);

  return plait_model_check (pipeline);
}

static void
test_sort_ignores_file_order (void)
{
  static const char *const nodes[] = {
    "{'id':'z','type':'read'}",
    "{'id':'y','type':'read'}",
    "{'id':'a','type':'pass','inputs':{'in':['z','y']}}",
    "{'id':'b','type':'pass','inputs':{'in':'y'}}",
  };

  for (guint first = 0; first < G_N_ELEMENTS (nodes); first++)
    {
      g_autofree char *list = g_strjoin (",", nodes[first], nodes[(first + 1) % 4],
                                         nodes[(first + 2) % 4], nodes[(first + 3) % 4], NULL);
      g_autoptr (PlaitPipeline) pipeline = load_nodes (list, "/");
      g_autoptr (GPtrArray) sorted = plait_graph_sort (pipeline, NULL);
      g_autoptr (GString) order = g_string_new (NULL);

      for (guint i = 0; i < sorted->len; i++)
        g_string_append (order, ((PlaitNode *) g_ptr_array_index (sorted, i))->id);
      g_assert_cmpstr (order->str, ==, "ybza");
    }
}

/* As many nodes as a file may hold, each fed by the next; @last feeds the last. */
static PlaitPipeline *
load_chain (const char *last)
{
  g_autoptr (GString) nodes = g_string_new (NULL);

  for (guint i = 1; i < PLAIT_MAX_NODES; i++)
    g_string_append_printf (nodes, "{'id':'n%u','type':'pass','inputs':{'in':'n%u'}},", i, i + 1);
  g_string_append_printf (nodes, "{'id':'n%u',%s}", PLAIT_MAX_NODES, last);
  return load_nodes (nodes->str, "/");
}

static void
test_longest_chain (void)
{
  g_autoptr (PlaitPipeline) chain = load_chain ("'type':'read'");
  g_autoptr (PlaitPipeline) ring = load_chain ("'type':'pass','inputs':{'in':'n1'}");
  g_autoptr (GPtrArray) sorted = plait_graph_sort (chain, NULL);
  g_autoptr (GPtrArray) upstream = plait_graph_list_upstream (chain, "n1");
  g_autoptr (GPtrArray) chain_problems = plait_pipeline_check (chain);
  g_autoptr (GPtrArray) ring_problems = plait_pipeline_check (ring);
  g_autofree char *saved = plait_model_save (chain);

  g_assert_cmpuint (sorted->len, ==, PLAIT_MAX_NODES);
  g_assert_cmpuint (upstream->len, ==, PLAIT_MAX_NODES);
  g_assert_cmpuint (chain_problems->len, ==, 0);
  g_assert_cmpuint (ring_problems->len, ==, PLAIT_MAX_NODES);
  plait_assert_holds (saved, "{'id':'n10000','type':'read'}");
}

static void
test_only_the_cycle_is_blamed (void)
{
  g_autofree char *problems = check_nodes ("{'id':'after','type':'pass','inputs':{'in':'x'}},"
                                           "{'id':'x','type':'pass','inputs':{'in':'y'}},"
                                           "{'id':'y','type':'pass','inputs':{'in':'x'}}",
                                           "/");

  plait_assert_holds (problems, "“x”: It is in a cycle");
  plait_assert_holds (problems, "“y”: It is in a cycle");
  g_assert_null (strstr (problems, "after"));
}

static void
test_problem_names_its_setting (void)
{
  g_autoptr (PlaitPipeline) pipeline = load_nodes (
      "{'id':'a','type':'read'},"
      "{'id':'e','type':'everything','inputs':{'in':'a'},'config':{'steps':[{},{'where':'1 +'}]}}",
      "/");
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  const PlaitProblem *problem = g_ptr_array_index (problems, 0);

  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_cmpstr (problem->node, ==, "e");
  g_assert_cmpstr (problem->setting, ==, "steps");
  plait_assert_holds (problem->message, "steps.1.where");
}

static void
test_schemas_pass_through (void)
{
  static const char *const frame = "{'id':'a','type':'read','config':{'schema':'s'}},"
                                   "{'id':'b','type':'read','config':{'schema':'t'}},"
                                   "{'id':'p','type':'%s','inputs':{'in':'b'}},"
                                   "{'id':'f','type':'pass','inputs':{'in':['a','p']}}";
  g_autofree char *kept = g_strdup_printf (frame, "pass");
  g_autofree char *reshaped = g_strdup_printf (frame, "everything");
  g_autofree char *kept_problems = check_nodes (kept, "/");
  g_autofree char *reshaped_problems = check_nodes (reshaped, "/");

  plait_assert_holds (kept_problems, "“f”: Wires that carry different schemas (“s”, “t”)");
  g_assert_cmpstr (reshaped_problems, ==, "");
}

static void
test_hard_link (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *input = plait_sandbox_dup_path (sandbox, "in.csv");
  g_autofree char *twin = plait_sandbox_dup_path (sandbox, "twin.csv");
  g_autofree char *problems = NULL;

  plait_sandbox_write (sandbox, "in.csv", "a\n");
  g_assert_no_errno (link (input, twin));
  problems =
      check_nodes ("{'id':'a','type':'read','config':{'path':'in.csv'}},"
                   "{'id':'w','type':'write','inputs':{'in':'a'},'config':{'path':'twin.csv'}}",
                   sandbox->path);
  plait_assert_holds (problems, "“twin.csv” is also an input: “a” reads it");
}

static void
test_glob_in_a_folder_with_brackets (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *folder = plait_sandbox_dup_path (sandbox, "Reports [old]");
  g_autofree char *problems = NULL;

  plait_sandbox_write (sandbox, "Reports [old]/in.csv", "a\n");
  problems =
      check_nodes ("{'id':'a','type':'read','config':{'path':'*.csv'}},"
                   "{'id':'w','type':'write','inputs':{'in':'a'},'config':{'path':'new.csv'}}",
                   folder);
  plait_assert_holds (problems, "“new.csv” is also an input: “a” reads it");
}

static void
test_risky_writes (void)
{
  static const struct
  {
    const char *path;
    guint n_risks;
  } examples[] = {
    { "out.csv", 0 },    { "sub/../new/out.csv", 0 }, { "-", 0 },       { "inner/out.csv", 0 },
    { "../out.csv", 1 }, { "../.p2/out.csv", 1 },     { ".out", 1 },    { "sub/.git/config", 1 },
    { "up/out.csv", 1 }, { "dangling.csv", 1 },       { "up/../x", 1 }, { "${up}/out.csv", 1 },
  };
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *folder = plait_sandbox_dup_path (sandbox, ".p");

  plait_sandbox_write (sandbox, ".p/sub/file", "");
  plait_sandbox_link (sandbox, ".p/inner", "sub");
  plait_sandbox_link (sandbox, ".p/up", "..");
  plait_sandbox_link (sandbox, ".p/dangling.csv", "../missing.csv");

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{'params':{'up':'..'},'nodes':[{'id':'w','type':'write','config':{'path':'%s'}}]}",
          examples[i].path);
      g_autoptr (PlaitPipeline) pipeline = plait_model_load (text, folder);
      g_autoptr (GPtrArray) risks = plait_pipeline_list_risks (pipeline);

      g_test_message ("%s", examples[i].path);
      g_assert_cmpuint (risks->len, ==, examples[i].n_risks);
    }
}

static void
test_risky_commands (void)
{
  g_autoptr (PlaitPipeline) pipeline = load_nodes (
      "{'id':'e','type':'everything','config':{'steps':[{},{'command':['grep','-q','a b']}]}},"
      "{'id':'off','type':'everything','bypass':true,'config':{'steps':[{'command':['true']}]}}",
      "/");
  g_autoptr (GPtrArray) risks = plait_pipeline_list_risks (pipeline);
  const PlaitResource *risk = g_ptr_array_index (risks, 0);

  g_assert_cmpuint (risks->len, ==, 1);
  g_assert_true (risk->type == &plait_command_resource);
  g_assert_cmpstr (risk->setting, ==, "steps");
  g_assert_cmpstr (risk->risk, ==, "grep -q 'a b'");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/graph/sort", test_sort_ignores_file_order);
  g_test_add_func ("/graph/longest-chain", test_longest_chain);
  g_test_add_func ("/check/cycle", test_only_the_cycle_is_blamed);
  g_test_add_func ("/check/setting", test_problem_names_its_setting);
  g_test_add_func ("/check/schemas", test_schemas_pass_through);
  g_test_add_func ("/check/hard-link", test_hard_link);
  g_test_add_func ("/check/glob-in-odd-folder", test_glob_in_a_folder_with_brackets);
  g_test_add_func ("/trust/writes", test_risky_writes);
  g_test_add_func ("/trust/commands", test_risky_commands);
  return g_test_run ();
}
