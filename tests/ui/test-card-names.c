/* What cards are called, and the line under the name. */

#include "tests/support/model.h"
#include "tests/ui/graph-fixture.h"
#include "ui/canvas/describe.h"
#include "ui/graph/edits.h"
#include "ui/graph/fragment.h"
#include "ui/graph/names.h"

#define SOURCE(id, more, config) "{'id':'" id "','type':'source'," more "'config':{" config "}}"
#define JANUARY "'path':'jan.csv'"
#define FEBRUARY "{'jan':{'path':'in/feb 28.2.csv.gz'}}"

static void
assert_titles (const PlaitPipeline *pipeline, const char *wanted)
{
  g_autoptr (GString) titles = g_string_new (NULL);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    g_string_append_printf (titles, "%s%s", i > 0 ? "|" : "",
                            plait_node_get_title (plait_pipeline_get_node (pipeline, i)));
  g_assert_cmpstr (titles->str, ==, wanted);
}

static void
check_following (const char *nodes, const char *settings, const char *titles)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (nodes);
  g_autoptr (PlaitDocument) document = plait_document_new_for_pipeline (scene->pipeline);
  g_autofree char *json = plait_model_json (settings);
  g_autoptr (PlaitPipeline) after = plait_pipeline_with_settings (scene->pipeline, json);

  plait_document_edit (document, after);
  assert_titles (plait_document_get_pipeline (document), titles);
}

static void
test_a_name_follows_its_file (void)
{
  check_following (SOURCE ("jan", "", JANUARY), FEBRUARY, "feb 28.2");
  check_following (SOURCE ("jan", "'label':'jan_2',", JANUARY), FEBRUARY, "feb 28.2");
  check_following (SOURCE ("jan", "'label':'Source 2',", ""), FEBRUARY, "feb 28.2");
  check_following (SOURCE ("jan", "", JANUARY) "," SOURCE ("feb", "", "'path':'feb.csv'"),
                   "{'jan':{'path':'feb.csv'}}", "feb_2|feb");
}

static void
test_a_chosen_name_stays (void)
{
  check_following (SOURCE ("jan", "'label':'Sales',", JANUARY), FEBRUARY, "Sales");
  check_following (SOURCE ("jan", "'label':'jan 2026',", JANUARY), FEBRUARY, "jan 2026");
  check_following (SOURCE ("jan", "", "'path':'x.csv'"), FEBRUARY, "jan");
  check_following (SOURCE ("jan", "", JANUARY), "{'jan':{'path':'${month}.csv'}}", "jan");
  check_following (SOURCE ("jan", "", JANUARY), "{'jan':{'path':'-'}}", "jan");
}

static void
test_a_sheet_tells_two_apart (void)
{
#define NORTH SOURCE ("book", "", "'path':'book.xlsx','sheet':'North'")
  check_following (NORTH, "{'book':{'sheet':'West'}}", "book");
  check_following (NORTH "," SOURCE ("book_2", "", "'path':'book.xlsx','sheet':'North'"),
                   "{'book_2':{'sheet':'South'}}", "book · North|book · South");
  check_following (
      NORTH "," SOURCE ("s", "'label':'book · South',", "'path':'book.xlsx','sheet':'South'"),
      "{'s':{'path':'new.xlsx'}}", "book|new");
}

static void
test_a_cleared_name_follows_again (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (SOURCE ("x", "'label':'Sales',", JANUARY));
  g_autoptr (PlaitNode) node = plait_node_with_label (scene->cards[0].node, NULL);
  g_autoptr (PlaitPipeline) after = plait_pipeline_with_node (scene->pipeline, node);
  g_autoptr (PlaitPipeline) named = plait_names_follow_files (scene->pipeline, after);

  assert_titles (named, "jan");
}

/* Copies the last node, and then that copy. */
static void
check_copies (const char *nodes, const char *titles)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (nodes);

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
      g_autoptr (PlaitPipeline) fragment = NULL;
      g_autoptr (PlaitPipeline) pasted = NULL;
      g_autofree char *text = NULL;

      g_hash_table_add (keys, scene->cards[scene->n_cards - 1].key);
      fragment = plait_fragment_cut_out (scene, keys);
      text = plait_fragment_to_text (fragment);
      pasted = plait_graph_paste (scene, text);
      plait_scene_free (scene);
      scene = plait_scene_new (pasted);
    }

  assert_titles (scene->pipeline, titles);
}

static void
test_copies_are_numbered (void)
{
  check_copies ("{'id':'x','type':'sort'}", "x|x_2|x_3");
  check_copies ("{'id':'x_2','type':'sort','label':'Top_2'}", "Top_2|Top_3|Top_4");
  check_copies ("{'id':'x','type':'sort','label':'Top'}", "Top|Top_2|Top_3");
  check_copies ("{'id':'week_12','type':'sort'}", "week_12|week_12_2|week_12_3");
  check_copies ("{'id':'x_2','type':'sort'}", "x_2|x_3|x_4");
}

static void
test_a_file_added_twice (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load ("");
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  g_autoptr (PlaitPipeline) pipeline = NULL;

  for (int i = 0; i < 2; i++)
    g_free (plait_edit_add_source (change, "/job/Q1 sales.csv", GRAPHENE_POINT_INIT (0, 0)));
  pipeline = plait_change_finish (change);
  assert_titles (pipeline, "Q1 sales|Q1 sales_2");
}

static void
test_summaries (void)
{
  static const char *const cases[][3] = {
    { "source", "'path':'in/b.xlsx','sheet':'North','range':'B4:F9'", "North · B4:F9 · b.xlsx" },
    { "source", "'path':'b.xlsx','sheet':'*'", "All sheets · b.xlsx" },
    { "source", "'path':'b`.csv','sheet':'Unused'", "b`.csv" },
    { "sink", "'path':'b.xlsx'", "b.xlsx" },
    { "sink", "'path':'b.xlsx','sheet':'Totals'", "Totals · b.xlsx" },
    { "transform", "'steps':[{'op':'each','fields':['`No.`','`a``b`'],'value':'trim(it)'}]",
      "Change No., a`b" },
    { "transform", "'steps':[{'op':'each','value':'it + 1'}]", "Change every field" },
    { "transform", "'steps':[{'op':'set','field':'a'},{'op':'remove','fields':['b','a']}]",
      "2 steps: a, b" },
    { "filter", "'where':'`No.` >= 5 and not is_blank(city)'", "No. ≥ 5 and city is not blank" },
    { "filter", "'where':'n in (1, 2) or n = m'", "n is one of 1, 2 or n is m" },
    { "filter", "'where':'n * 2 > m'", "n * 2 > m" },
    { "group", "'time_field':'t','every':'1d'", "By Day" },
    { "route", "'routes':[{'name':'big'},{'name':'small'}]", "First match of big, small" },
    { "validate", "'rules':[{'name':'Has id'},{'where':'n > 0'}]", "Has id, n > 0" },
    { "branch", "'handlers':[{'kind':'count','name':'seen'},{'kind':'log'}]",
      "seen, Write to the log" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *node = g_strdup_printf ("{'id':'x','type':'%s','config':{%s}}", cases[i][0],
                                               cases[i][1]);
      g_autoptr (PlaitScene) scene = plait_graph_load (node);
      g_autofree char *line = plait_describe_settings (scene->cards[0].node);

      g_assert_cmpstr (line, ==, cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/card-names/follows-file", test_a_name_follows_its_file);
  g_test_add_func ("/card-names/chosen", test_a_chosen_name_stays);
  g_test_add_func ("/card-names/sheets", test_a_sheet_tells_two_apart);
  g_test_add_func ("/card-names/cleared", test_a_cleared_name_follows_again);
  g_test_add_func ("/card-names/copies", test_copies_are_numbered);
  g_test_add_func ("/card-names/file-added-twice", test_a_file_added_twice);
  g_test_add_func ("/card-names/summaries", test_summaries);

  return g_test_run ();
}
