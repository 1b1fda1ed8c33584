/* The canvas's edits, layout and hit testing, without a canvas. */

#include "engine/nodes/registry.h"
#include "tests/support/model.h"
#include "tests/ui/graph-fixture.h"
#include "ui/graph/connections.h"
#include "ui/graph/detour.h"
#include "ui/graph/edits.h"
#include "ui/graph/flow-order.h"
#include "ui/graph/fragment.h"
#include "ui/graph/hit.h"
#include "ui/graph/swap.h"

#define SOURCES "{'id':'x','type':'source'},{'id':'y','type':'source'},"

static void
test_layout_follows_wires (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (
      "{'id':'f','type':'sink','inputs':{'in':'m.fail'}},"
      "{'id':'s','type':'sink','inputs':{'in':'m'}}," SOURCES
      "{'id':'m','type':'merge','inputs':{'a':'y','b':'x'}}");

  plait_assert_no_overlap (scene);
  g_assert_cmpfloat (plait_bounds_of (scene, "x")->origin.x, <,
                     plait_bounds_of (scene, "m")->origin.x);
  g_assert_cmpfloat (plait_bounds_of (scene, "m")->origin.x, <,
                     plait_bounds_of (scene, "s")->origin.x);
  g_assert_cmpfloat (plait_bounds_of (scene, "y")->origin.y, <,
                     plait_bounds_of (scene, "x")->origin.y);
  g_assert_cmpfloat (plait_bounds_of (scene, "s")->origin.y, <,
                     plait_bounds_of (scene, "f")->origin.y);
}

static void
test_layout_of_a_cycle (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (
      SOURCES "{'id':'p','type':'sort','inputs':{'in':['x','q']}},"
              "{'id':'q','type':'sort','inputs':{'in':['p','q']}}");

  plait_assert_no_overlap (scene);
}

static void
check_detour (const char *places, float right, float lane, float left)
{
  g_autofree char *layout = g_strdup_printf ("{'nodes':{%s}}", places);
  g_autoptr (PlaitScene) scene =
      plait_graph_load_in ("/job", SOURCES "{'id':'s','type':'sink','inputs':{'in':'x'}}", layout);
  PlaitCurve curve;

  plait_scene_plan_detours (scene);
  curve = plait_link_get_curve (scene->links);
  g_assert_cmpfloat (curve.points[1].x, ==, right);
  g_assert_cmpfloat (curve.points[2].x, ==, left);
  g_assert_cmpfloat (plait_curve_get_point (&curve, 0.5F).y, ==, lane);
  g_assert_true (plait_hit_link (scene, GRAPHENE_POINT_INIT (left + 50, lane + 1), 2) ==
                 scene->links);

  for (int i = 1; i < 500; i++)
    g_assert_null (plait_hit_card (scene, plait_curve_get_point (&curve, (float) i / 500)));
}

static void
test_a_backward_wire_goes_round (void)
{
  /* Under a row, over it if a card is in the way below, and between two rows. */
  check_detour ("'s':[0,0],'y':[320,0],'x':[640,0]", 904, 108, -32);
  check_detour ("'s':[0,0],'y':[320,90],'x':[640,0]", 904, -20, -32);
  check_detour ("'s':[0,300],'y':[320,0],'x':[640,0]", 904, 220, -32);
  /* Past a card that stands where it would turn down. */
  check_detour ("'s':[0,400],'y':[700,100],'x':[640,0]", 940, 270, -32);
}

static void
test_broken_wires_are_shown (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (
      SOURCES "{'id':'s','type':'sink','inputs':{'in':['x.fail','gone'],'side':'y'}}");

  g_assert_cmpuint (scene->n_links, ==, 3);
  for (const PlaitLink *link = scene->links; link->to != NULL; link++)
    {
      PlaitCurve curve = plait_link_get_curve (link);

      g_assert_true (plait_link_is_broken (link));
      g_assert_true (plait_hit_link (scene, plait_curve_get_point (&curve, 0.5F), 2) == link);
    }
}

static void
test_insert_keeps_the_order_of_a_fan_in (void)
{
  g_autoptr (PlaitScene) scene =
      plait_graph_load (SOURCES "{'id':'s','type':'sink','inputs':{'in':['x','y']}}");
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  graphene_point_t place = { 100, 0 };
  g_autofree char *id =
      plait_edit_add_node (change, plait_node_type_find (plait_node_types (), "sort"), place);
  g_autoptr (PlaitPipeline) pipeline = NULL;
  g_autoptr (PlaitScene) after = NULL;

  plait_edit_insert (change, &scene->links[0], id, place);
  pipeline = plait_change_finish (change);
  plait_assert_holds (pipeline, "'inputs':{'in':['sort','y']}");
  plait_assert_holds (pipeline, "'label':'Sort','inputs':{'in':'x'}");

  after = plait_scene_new (pipeline);
  plait_assert_no_overlap (after);
}

static void
test_dissolve_a_chain (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (
      SOURCES "{'id':'q','type':'dedupe','inputs':{'in':'p'}},"
              "{'id':'p','type':'sort','inputs':{'in':'x'}},"
              "{'id':'s','type':'sink','inputs':{'in':['q','y','q.duplicates']}}");
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_add (keys, "p");
  g_hash_table_add (keys, "q");
  plait_edit_dissolve (change, scene, keys);
  plait_assert_gives (change, SOURCES "{'id':'s','type':'sink','inputs':{'in':['x','y']}}]");
}

static void
test_delete_a_namesake (void)
{
  g_autoptr (PlaitScene) scene =
      plait_graph_load ("{'id':'a','type':'source'},{'id':'a','type':'source','label':'Kept'}");
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  g_autoptr (PlaitPipeline) changed = NULL;

  plait_change_remove (change, "a");
  changed = plait_change_finish (change);
  g_assert_cmpuint (plait_pipeline_get_n_nodes (changed), ==, 1);
  g_assert_cmpstr (plait_pipeline_get_node (changed, 0)->id, ==, "a");
  g_assert_cmpstr (plait_pipeline_get_node (changed, 0)->label, ==, "Kept");
}

static void
check_swap (const char *before, const char *after)
{
  g_autofree char *nodes = g_strdup_printf (
      SOURCES "{'id':'m','type':'merge','inputs':{'a':'x','b':'y'},'config':{%s}}", before);
  g_autofree char *wanted = g_strdup_printf ("'inputs':{'a':'y','b':'x'},'config':{%s}", after);
  g_autoptr (PlaitScene) scene = plait_graph_load (nodes);
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);

  plait_swap (change, plait_scene_find_card (scene, "m")->node);
  plait_assert_gives (change, wanted);
}

static void
test_swap (void)
{
  check_swap ("'keys_a':['i'],'keys_b':['j']", "'keys_a':['j'],'keys_b':['i']");
  check_swap ("'keys_a':['i']", "'keys_a':['i']");
  check_swap ("'keys_a':['i'],'fields_b':['f']", "'keys_a':['i']");
  check_swap ("'rows_a':'r'", "'rows_b':'r'");
  check_swap ("'method':'rows'", "'method':'rows','input_names':['y','x']");
  check_swap ("'method':'rows','input_names':['p','q']", "'method':'rows','input_names':['q','p']");
  check_swap ("'pairs':[{'a':[1.10],'b':['x'],'match':false}]",
              "'pairs':[{'a':['x'],'b':[1.10],'match':false}]");
  check_swap ("'match':'nearest','value_a':'i','value_b':'j'",
              "'match':'nearest','value_a':'j','value_b':'i','direction':'after'");
  check_swap ("'match':'nearest','direction':'after'", "'match':'nearest'");
  check_swap ("'match':'nearest','direction':'either'", "'match':'nearest','direction':'either'");
}

static void
test_a_range_cannot_be_swapped (void)
{
  g_autoptr (PlaitScene) scene =
      plait_graph_load ("{'id':'m','type':'merge','config':{'match':'range'}}");

  g_assert_false (plait_can_swap (plait_scene_find_card (scene, "m")->node));
}

#define STACK(inputs, names)                                                                       \
  SOURCES "{'id':'z','type':'source'},{'id':'m','type':'merge','inputs':{" inputs                  \
          "},'config':{'method':'rows'" names "}}"

static void
test_wiring_saves_input_names (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (STACK ("'a':'x','b':'y'", ""));
  g_autoptr (PlaitChange) wiring = plait_change_new (scene->pipeline);
  g_autoptr (PlaitChange) inserting = plait_change_new (scene->pipeline);
  graphene_point_t origin = { 0, 0 };
  g_autofree char *id =
      plait_edit_add_node (inserting, plait_node_type_find (plait_node_types (), "sort"), origin);

  plait_change_connect (wiring, "m", &(PlaitWire){ "c", "z", "success" });
  plait_assert_gives (wiring, "'input_names':['x','y','z']");

  plait_edit_insert (inserting, &scene->links[1], id, origin);
  plait_assert_gives (inserting, "'b':'sort'},'config':{'method':'rows','input_names':['x','y']}");
}

static void
test_unwiring_keeps_only_chosen_names (void)
{
  g_autoptr (PlaitScene) scene =
      plait_graph_load (STACK ("'a':'x','b':'y','c':'z'", ",'input_names':['x','mine','z']"));
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);

  plait_change_remove (change, "y");
  plait_change_remove (change, "z");
  plait_assert_gives (change, "'input_names':['x','mine']");
}

static void
check_feeding (const char *type, const char *const *selected, const char *part)
{
  g_autoptr (PlaitScene) scene =
      plait_graph_load (SOURCES "{'id':'z','type':'source'},{'id':'s','type':'sink'}");
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *id = plait_edit_add_node (
      change, plait_node_type_find (plait_node_types (), type), GRAPHENE_POINT_INIT (0, 0));

  for (; *selected != NULL; selected++)
    g_hash_table_add (keys, (gpointer) *selected);
  plait_edit_feed (change, scene, keys, id);
  plait_assert_gives (change, part);
}

static void
test_the_selection_feeds_a_new_node (void)
{
  check_feeding ("sort", (const char *[]){ "y", NULL }, "'label':'Sort','inputs':{'in':'y'}");
  check_feeding ("merge", (const char *[]){ "y", "x", NULL }, "'inputs':{'a':'x','b':'y'}");
  check_feeding ("merge", (const char *[]){ "y", NULL }, "'label':'Merge'}");
  check_feeding ("merge", (const char *[]){ "z", "y", "x", NULL },
                 "'inputs':{'a':'x','b':'y','c':'z'},"
                 "'config':{'method':'rows','input_names':['x','y','z']}");
  check_feeding ("compare", (const char *[]){ "z", "y", "x", NULL }, "'label':'Compare'}");
  check_feeding ("sort", (const char *[]){ "s", NULL }, "'label':'Sort'}");
}

static void
check_feeding_a_method (const char *method, gboolean three, const char *part)
{
  g_autofree char *nodes = g_strdup_printf (
      SOURCES "{'id':'z','type':'source'},{'id':'m','type':'merge','config':{'method':'%s'}}",
      method);
  g_autoptr (PlaitScene) scene = plait_graph_load (nodes);
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_add (keys, "x");
  g_hash_table_add (keys, "y");
  if (three)
    g_hash_table_add (keys, "z");
  plait_edit_feed (change, scene, keys, "m");
  plait_assert_gives (change, part);
}

static void
test_a_chosen_method_stays (void)
{
  check_feeding_a_method ("interleave", FALSE,
                          "'inputs':{'a':'x','b':'y'},'config':{'method':'interleave'");
  check_feeding_a_method ("left_join", TRUE, "'type':'merge','config':{'method':'left_join'}");
}

static void
test_the_likeliest_connection_is_first (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (
      "{'id':'x','type':'source'},{'id':'p','type':'sort','inputs':{'in':'x'}},"
      "{'id':'q','type':'sort'}");
  g_autoptr (GPtrArray) connections = plait_connections_list (scene,
                                                              plait_scene_find_card (scene, "q"));
  g_autoptr (GString) order = g_string_new (NULL);

  for (guint i = 0; i < connections->len; i++)
    {
      const PlaitLink *connection = &((PlaitConnection *) g_ptr_array_index (connections, i))->link;

      g_string_append_printf (order, "%s>%s ", connection->from->card->key,
                              connection->to->card->key);
    }
  g_assert_cmpstr (order->str, ==, "p>q x>q q>p ");
}

static void
test_success_is_offered_before_otherwise (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (
      "{'id':'f','type':'filter'},{'id':'p','type':'sort','inputs':{'in':'f'}},"
      "{'id':'q','type':'sink'}");
  g_autoptr (GPtrArray) connections = plait_connections_list (scene,
                                                              plait_scene_find_card (scene, "f"));
  const PlaitConnection *first = connections->pdata[0];

  g_assert_cmpstr (first->link.from->name, ==, "success");
  g_assert_cmpstr (first->link.to->card->key, ==, "q");
}

static void
test_paging_follows_the_flow (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (
      "{'id':'loop','type':'sort','inputs':{'in':'loop'}},"
      "{'id':'out','type':'sink','inputs':{'in':'m'}},{'id':'x','type':'source'},"
      "{'id':'y','type':'source'},{'id':'m','type':'merge','inputs':{'a':'p','b':'y'}},"
      "{'id':'p','type':'sort','inputs':{'in':'x'}}");
  g_autoptr (GPtrArray) cards = plait_scene_list_along_flow (scene);
  g_autoptr (GString) order = g_string_new (NULL);

  for (guint i = 0; i < cards->len; i++)
    g_string_append_printf (order, "%s ", ((PlaitCard *) cards->pdata[i])->key);
  g_assert_cmpstr (order->str, ==, "x p y m out loop ");
}

static void
check_ways_to_connect (const char *node, const char *wanted)
{
  g_autofree char *nodes = g_strconcat (SOURCES, node, NULL);
  g_autoptr (PlaitScene) scene = plait_graph_load (nodes);
  g_autoptr (GPtrArray) connections = plait_connections_list (scene,
                                                              plait_scene_find_card (scene, "y"));
  g_autoptr (GString) ways = g_string_new (NULL);

  for (guint i = 0; i < connections->len; i++)
    {
      const PlaitConnection *connection = g_ptr_array_index (connections, i);

      g_string_append_printf (ways, "%c%s ", connection->replaces ? '=' : '+',
                              connection->link.to->name);
    }
  g_assert_cmpstr (ways->str, ==, wanted);
}

static void
test_only_a_side_is_replaced (void)
{
  check_ways_to_connect ("{'id':'m','type':'merge','inputs':{'a':'x'}}", "+b =a +a ");
  check_ways_to_connect ("{'id':'m','type':'compare','inputs':{'a':'x'}}", "+b =a +a ");
  check_ways_to_connect ("{'id':'m','type':'sort','inputs':{'in':'x'}}", "+in ");
}

static void
test_paste_into_another_folder (void)
{
  g_autoptr (PlaitScene) from =
      plait_graph_load_in ("/job/old",
                           "{'id':'x','type':'source','config':{'path':'x.csv'}},"
                           "{'id':'s','type':'sink','inputs':{'in':'x'}}",
                           NULL);
  g_autoptr (PlaitScene) to = plait_graph_load ("{'id':'x','type':'source'}");
  g_autoptr (PlaitPipeline) fragment = plait_fragment_cut_out (from, from->cards_by_key);
  g_autofree char *text = plait_fragment_to_text (fragment);
  g_autoptr (PlaitPipeline) pasted = plait_graph_paste (to, text);
  g_autoptr (PlaitScene) after = plait_scene_new (pasted);

  plait_assert_holds (pasted, "{'id':'x_2','type':'source','config':{'path':'old/x.csv'}},"
                              "{'id':'s','type':'sink','inputs':{'in':'x_2'}}");
  plait_assert_no_overlap (after);
}

static void
test_paste_operator_form (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (SOURCES "{'id':'z','type':'source'}");
  g_autofree char *text = plait_model_json (
      "{'name':'m','type':'merge','depends_on':['x','y'],'config':{'merge_type':'rows',"
      "'input_links':[{'link_name':'p'},{'link_name':'q'}]}}");
  g_autoptr (PlaitPipeline) pasted = plait_graph_paste (scene, text);

  plait_assert_holds (pasted, "{'id':'m','type':'merge','inputs':{'a':'x','b':'y'},"
                              "'config':{'method':'rows','input_names':['p','q']}}");
}

static void
test_paste_refuses_other_text (void)
{
  static const char *const texts[] = { "", "hello", "7", "[]", "{\"name\":\"Ada\"}" };
  g_autoptr (PlaitScene) scene = plait_graph_load ("");

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plait_fragment_read (scene->pipeline, texts[i], &error));
      g_assert_nonnull (error);
    }
}

static void
test_sources_get_valid_ids (void)
{
  static const char *const paths[] = { "/job/Zürich 2026.csv.gz", "/a/.hidden", "/a/x.csv",
                                       "/b/x.csv" };
  g_autoptr (PlaitScene) scene = plait_graph_load ("");
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  g_autoptr (PlaitPipeline) pipeline = NULL;
  g_autofree char *problems = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    g_free (plait_edit_add_source (change, paths[i], GRAPHENE_POINT_INIT (0, 0)));

  pipeline = plait_change_finish (change);
  problems = plait_model_check (pipeline);
  g_assert_cmpstr (problems, ==, "");
  g_assert_cmpuint (plait_pipeline_get_n_nodes (pipeline), ==, G_N_ELEMENTS (paths));
  plait_assert_holds (pipeline, "'id':'Zurich_2026','type':'source','label':'Zürich 2026'");
}

static void
test_labels_are_numbered_by_what_shows (void)
{
  g_autoptr (PlaitScene) scene = plait_graph_load (
      "{'id':'sink','type':'sink','label':'Merged'},"
      "{'id':'sink_2','type':'sink','label':'Sink 2'}");
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  const PlaitNodeType *sink = plait_node_type_find (plait_node_types (), "sink");
  g_autofree char *first = plait_edit_add_node (change, sink, GRAPHENE_POINT_INIT (0, 0));
  g_autofree char *second = plait_edit_add_node (change, sink, GRAPHENE_POINT_INIT (0, 0));

  g_assert_cmpstr (plait_change_find_node (change, first)->label, ==, "Sink");
  g_assert_cmpstr (plait_change_find_node (change, second)->label, ==, "Sink 3");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/graph/layout/follows-wires", test_layout_follows_wires);
  g_test_add_func ("/graph/layout/cycle", test_layout_of_a_cycle);
  g_test_add_func ("/graph/detours", test_a_backward_wire_goes_round);
  g_test_add_func ("/graph/broken-wires", test_broken_wires_are_shown);
  g_test_add_func ("/graph/insert", test_insert_keeps_the_order_of_a_fan_in);
  g_test_add_func ("/graph/dissolve", test_dissolve_a_chain);
  g_test_add_func ("/graph/delete-a-namesake", test_delete_a_namesake);
  g_test_add_func ("/graph/swap", test_swap);
  g_test_add_func ("/graph/range-cannot-be-swapped", test_a_range_cannot_be_swapped);
  g_test_add_func ("/graph/input-names/wiring", test_wiring_saves_input_names);
  g_test_add_func ("/graph/input-names/unwiring", test_unwiring_keeps_only_chosen_names);
  g_test_add_func ("/graph/feed", test_the_selection_feeds_a_new_node);
  g_test_add_func ("/graph/feed-a-method", test_a_chosen_method_stays);
  g_test_add_func ("/graph/connections", test_the_likeliest_connection_is_first);
  g_test_add_func ("/graph/success-before-otherwise", test_success_is_offered_before_otherwise);
  g_test_add_func ("/graph/paging-follows-the-flow", test_paging_follows_the_flow);
  g_test_add_func ("/graph/replacing", test_only_a_side_is_replaced);
  g_test_add_func ("/graph/paste/another-folder", test_paste_into_another_folder);
  g_test_add_func ("/graph/paste/operator-form", test_paste_operator_form);
  g_test_add_func ("/graph/paste/other-text", test_paste_refuses_other_text);
  g_test_add_func ("/graph/source-ids", test_sources_get_valid_ids);
  g_test_add_func ("/graph/labels", test_labels_are_numbered_by_what_shows);

  return g_test_run ();
}
