/* Frames: how they are saved, edited, copied and tidied. */

#include "tests/ui/graph-fixture.h"
#include "ui/graph/arrange.h"
#include "ui/graph/edits.h"
#include "ui/graph/follow.h"
#include "ui/graph/fragment.h"
#include "ui/graph/framing.h"

#define NODES                                                                                      \
  "{'id':'x','type':'source'},{'id':'p','type':'sort','inputs':{'in':'x'}},"                       \
  "{'id':'q','type':'sort','inputs':{'in':'p'}},{'id':'y','type':'source'}"
#define PLACES "'nodes':{'x':[0,0],'p':[320,0],'q':[640,0],'y':[0,400]}"
#define ENDS "[{'title':'Ends','nodes':['x','q'],'tint':1}]"

static PlaitScene *
load (const char *frames)
{
  g_autofree char *layout = g_strdup_printf ("{" PLACES ",'frames':%s}", frames);

  return plait_graph_load_in ("/job", NODES, layout);
}

static PlaitCard *
select_card (const PlaitScene *scene, const char *id)
{
  PlaitCard *card = plait_scene_find_card (scene, id);

  card->selected = TRUE;
  return card;
}

static PlaitCard *
frame_of (const PlaitScene *scene, const char *id)
{
  return plait_scene_find_card (scene, id)->frame;
}

static void
test_gather (void)
{
  g_autoptr (PlaitScene) scene = load (ENDS);
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  g_autoptr (PlaitChange) adding = plait_change_new (scene->pipeline);

  g_assert_true (
      graphene_rect_equal (&frame_of (scene, "x")->area, &GRAPHENE_RECT_INIT (-20, -48, 900, 156)));

  select_card (scene, "q");
  select_card (scene, "y");
  plait_edit_gather (change, scene, "<New>");
  plait_assert_gives (
      change,
      "'frames':[{'title':'Ends','nodes':['x'],'tint':1},{'title':'<New>','nodes':['q','y']}]");

  frame_of (scene, "x")->selected = TRUE;
  plait_edit_gather (adding, scene, NULL);
  plait_assert_gives (adding, "'frames':[{'title':'Ends','nodes':['x','q','y'],'tint':1}]");
}

static void
test_ungather (void)
{
  g_autoptr (PlaitScene) scene = load ("[{'nodes':['x','p','q']}]");
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);

  select_card (scene, "p");
  plait_edit_ungather (change, scene);
  plait_assert_gives (change,
                      "'p':[320,140],'q':[640,0],'y':[0,400]},'frames':[{'nodes':['x','q']}]");
}

static void
test_move_and_remove (void)
{
  g_autoptr (PlaitScene) scene = load (ENDS);
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  g_autoptr (PlaitChange) emptying = plait_change_new (scene->pipeline);

  frame_of (scene, "x")->selected = TRUE;
  plait_edit_place_selected (change, scene, 20, 40);
  plait_change_remove (change, frame_of (scene, "x")->key);
  plait_assert_gives (change,
                      "'layout':{'nodes':{'x':[20,40],'p':[320,0],'q':[660,40],'y':[0,400]}}");

  plait_change_remove (emptying, "x");
  plait_assert_gives (emptying, "'nodes':['q']");
  plait_change_remove (emptying, "q");
  plait_assert_gives (emptying, "'y':[0,400]}}");
}

static void
test_an_inserted_node_joins (void)
{
  g_autoptr (PlaitScene) scene = load ("[{'nodes':['x','p']}]");
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  const PlaitNodeType *sort = plait_scene_find_card (scene, "p")->node->type;

  g_free (plait_edit_add_after (change, "x", "success", sort, "{}"));
  g_free (plait_edit_add_after (change, "p", "success", sort, "{}"));
  plait_assert_gives (change, "'frames':[{'nodes':['x','p','sort']}]");
}

static void
test_copy (void)
{
  g_autoptr (PlaitScene) scene = load (ENDS);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (PlaitPipeline) fragment = NULL;
  g_autoptr (PlaitPipeline) pasted = NULL;
  g_autofree char *text = NULL;

  g_hash_table_add (keys, frame_of (scene, "x")->key);
  fragment = plait_fragment_cut_out (scene, keys);
  text = plait_fragment_to_text (fragment);
  pasted = plait_graph_paste (scene, text);
  plait_assert_holds (
      pasted,
      "'x_2':[20,160],'q_2':[660,160]},'frames':[{'title':'Ends','nodes':['x','q'],'tint':1},"
      "{'title':'Ends','nodes':['x_2','q_2'],'tint':1}]");
}

static void
check_kept (const char *frames, guint n_frames, const char *saved)
{
  g_autoptr (PlaitScene) scene = load (frames);
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);

  g_assert_cmpuint (scene->n_cards, ==, 4 + n_frames);
  plait_assert_gives (change, saved);
}

static void
test_odd_layouts (void)
{
  check_kept ("{'a':{'nodes':['x']}}", 0, "'frames':{'a':{'nodes':['x']}}");
  check_kept ("[7,{'nodes':'x'}]", 0, "'frames':[7,{'nodes':'x'}]");
  check_kept ("[{'title':[],'nodes':['x','x',null,'gone']},{'nodes':['x']}]", 1,
              "'frames':[{'title':[],'nodes':['x']}]");
}

static void
test_tidy_keeps_others_out (void)
{
  g_autoptr (PlaitScene) scene = load (ENDS);
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);
  g_autoptr (PlaitScene) tidy = NULL;

  plait_arrange_all (change, scene);
  tidy = plait_graph_finish (change);
  plait_assert_no_overlap (tidy);
  g_assert_cmpfloat (frame_of (tidy, "x")->area.size.height, ==, 156);
  g_assert_false (plait_rects_meet (&frame_of (tidy, "x")->area, plait_bounds_of (tidy, "p")));
  g_assert_false (plait_rects_meet (&frame_of (tidy, "x")->area, plait_bounds_of (tidy, "y")));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/frames/gather", test_gather);
  g_test_add_func ("/frames/ungather", test_ungather);
  g_test_add_func ("/frames/move-and-remove", test_move_and_remove);
  g_test_add_func ("/frames/inserted-node", test_an_inserted_node_joins);
  g_test_add_func ("/frames/copy", test_copy);
  g_test_add_func ("/frames/odd-layouts", test_odd_layouts);
  g_test_add_func ("/frames/tidy", test_tidy_keeps_others_out);

  return g_test_run ();
}
