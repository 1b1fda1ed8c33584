/* Makes a thousand random edits of every kind, undoes them all, and redoes them all. */

#include "engine/nodes/registry.h"
#include "engine/pipeline/save.h"
#include "ui/document/document.h"
#include "ui/graph/arrange.h"
#include "ui/graph/edits.h"
#include "ui/graph/fragment.h"
#include "ui/graph/swap.h"

#define N_EDITS 1000
#define MAX_CARDS 20
#define SEED 20261225

typedef struct
{
  GRand *random;
  PlaitScene *scene;
  PlaitChange *change;
  PlaitCard *card; /* These may be NULL, where there is nothing to choose from. */
  PlaitLink *link;
  GHashTable *keys; /* The card's alone. */
  graphene_point_t place;
} Turn;

static gpointer
choose (Turn *turn, const GPtrArray *list)
{
  return list->len > 0 ? list->pdata[g_rand_int_range (turn->random, 0, (int) list->len)] : NULL;
}

static const PlaitNodeType *
choose_type (Turn *turn)
{
  int count = (int) g_strv_length ((GStrv) plait_node_types ());

  return plait_node_types ()[g_rand_int_range (turn->random, 0, count)];
}

static void
add (Turn *turn)
{
  g_free (plait_edit_add_node (turn->change, choose_type (turn), turn->place));
}

static void
add_sticky (Turn *turn)
{
  g_autofree char *key = plait_change_add_sticky (turn->change, PLAIT_SPAN ("{}"));

  plait_change_set_sticky_text (turn->change, key, "A \"note\"\n");
}

static void
move (Turn *turn)
{
  plait_change_place (turn->change, turn->card->key, turn->place);
}

static void
wire (Turn *turn)
{
  const PlaitCard *other =
      &turn->scene->cards[g_rand_int_range (turn->random, 0, (int) turn->scene->n_cards)];
  const PlaitStub *from = choose (turn, turn->card->stubs[PLAIT_CARD_SIDE_OUTPUT]);
  const PlaitStub *to = choose (turn, other->stubs[PLAIT_CARD_SIDE_INPUT]);

  if (from != NULL && to != NULL)
    plait_edit_connect (turn->change, from, to);
}

static void
unwire (Turn *turn)
{
  if (turn->link != NULL)
    plait_edit_disconnect (turn->change, turn->link);
}

static void
insert (Turn *turn)
{
  const PlaitNodeType *type = plait_node_type_find (plait_node_types (), "merge");
  g_autofree char *id = plait_edit_add_node (turn->change, type, turn->place);

  if (turn->link != NULL)
    plait_edit_insert (turn->change, turn->link, id, turn->place);
}

static void
remove_card (Turn *turn)
{
  plait_edit_delete (turn->change, turn->keys);
}

static void
dissolve (Turn *turn)
{
  plait_edit_dissolve (turn->change, turn->scene, turn->keys);
}

static void
alter (Turn *turn)
{
  PlaitNode *node = turn->card->node;
  const char *mode = g_rand_boolean (turn->random) ? "route" : "log";

  if (node == NULL)
    plait_change_set_sticky_text (turn->change, turn->card->key, mode);
  else if (plait_can_swap (node) && g_rand_boolean (turn->random))
    plait_swap (turn->change, node);
  else if (g_rand_boolean (turn->random))
    plait_change_take_node (turn->change, plait_node_with_bypass (node, !node->bypass));
  else
    plait_change_take_node (turn->change, plait_node_with_text_setting (node, "on_error", mode));
}

static void
tidy (Turn *turn)
{
  plait_arrange_all (turn->change, turn->scene);
}

static void
duplicate (Turn *turn)
{
  g_autoptr (GHashTable) added = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (PlaitPipeline) fragment = plait_fragment_cut_out (turn->scene, turn->keys);
  g_autoptr (PlaitPipeline) pasted = plait_fragment_paste (turn->scene, fragment, turn->place,
                                                           added);

  plait_change_free (turn->change);
  turn->change = plait_change_new (pasted);
}

static void
edit_at_random (PlaitDocument *document, GRand *random)
{
  static void (*const edits[]) (Turn *) = {
    add,    add_sticky,  move,        wire,     wire,  wire,  wire, unwire,
    insert, remove_card, remove_card, dissolve, alter, alter, tidy, duplicate,
  };
  g_autoptr (PlaitScene) scene = plait_scene_new (plait_document_get_pipeline (document));
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (PlaitPipeline) edited = NULL;
  Turn turn = { .random = random, .scene = scene, .keys = keys };

  turn.change = plait_change_new (scene->pipeline);
  if (scene->n_cards > 0)
    turn.card = &scene->cards[g_rand_int_range (random, 0, (int) scene->n_cards)];
  if (scene->n_links > 0)
    turn.link = &scene->links[g_rand_int_range (random, 0, (int) scene->n_links)];
  turn.place.x = (float) g_rand_int_range (random, -2000, 2000);
  turn.place.y = (float) g_rand_int_range (random, -2000, 2000);

  if (turn.card != NULL)
    g_hash_table_add (keys, turn.card->key);

  if (turn.card == NULL)
    add (&turn);
  else if (scene->n_cards > MAX_CARDS)
    dissolve (&turn);
  else
    edits[g_rand_int_range (random, 0, G_N_ELEMENTS (edits))](&turn);

  edited = plait_change_finish (turn.change);
  plait_document_edit (document, edited);
  plait_change_free (turn.change);
}

static char *
dup_text (PlaitDocument *document)
{
  return plait_pipeline_to_text (plait_document_get_pipeline (document), PLAIT_SAVE_WHOLE);
}

static void
assert_is (PlaitDocument *document, const char *wanted)
{
  g_autofree char *text = dup_text (document);

  g_assert_cmpstr (text, ==, wanted);
}

static void
test_thousand_edits (void)
{
  PlaitDocument *document = plait_document_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

  plait_previewer_set_paused (plait_document_get_previewer (document), TRUE);
  g_ptr_array_add (texts, dup_text (document));

  while (texts->len <= N_EDITS)
    {
      const PlaitPipeline *before = plait_document_get_pipeline (document);

      edit_at_random (document, random);
      if (plait_document_get_pipeline (document) != before)
        g_ptr_array_add (texts, dup_text (document));
    }

  for (guint i = N_EDITS; i > 0; i--)
    {
      plait_document_undo (document);
      assert_is (document, g_ptr_array_index (texts, i - 1));
    }

  g_assert_false (plait_document_can_undo (document));
  for (guint i = 1; i <= N_EDITS; i++)
    {
      plait_document_redo (document);
      assert_is (document, g_ptr_array_index (texts, i));
    }

  g_assert_false (plait_document_can_redo (document));
  g_assert_finalize_object (document);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/undo/thousand-edits", test_thousand_edits);

  return g_test_run ();
}
