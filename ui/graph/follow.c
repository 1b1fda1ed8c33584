#include "ui/graph/follow.h"

#include "ui/graph/edits.h"
#include "ui/graph/hit.h"

char *
plait_port_name_at (const GPtrArray *ports, guint index)
{
  return ((const PlaitPort *) g_ptr_array_index (ports, index))->name;
}

/* Returns a new reference, as the change replaces its own when the node is wired. */
static PlaitNode *
add_node (PlaitChange *change, const PlaitNodeType *type, const char *settings, graphene_point_t at)
{
  g_autofree char *id = plait_edit_add_node (change, type, at);
  PlaitNode *node = plait_node_with_settings (plait_change_find_node (change, id), settings);

  plait_change_take_node (change, plait_node_ref (node));
  return node;
}

/* Moves the cards of @next, and all after them, a column to the right if any of them is in the
 * column at @x. They move in their scene too, so that their places count as free. */
static void
clear_column (PlaitChange *change, const GPtrArray *next, float x)
{
  g_autoptr (GHashTable) moved = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < next->len; i++)
    {
      PlaitCard *first = g_ptr_array_index (next, i);
      g_autoptr (GHashTable) reached = NULL;
      GHashTableIter iter;
      PlaitCard *card = NULL;

      if (g_hash_table_contains (moved, first) ||
          ABS (first->bounds.origin.x - x) >= PLAIT_COLUMN_PITCH)
        continue;

      reached = plait_card_reach (first, PLAIT_CARD_SIDE_OUTPUT);
      g_hash_table_iter_init (&iter, reached);
      while (g_hash_table_iter_next (&iter, (gpointer *) &card, NULL))
        if (g_hash_table_add (moved, card))
          {
            card->bounds.origin.x += PLAIT_COLUMN_PITCH;
            plait_change_place (change, card->key, card->bounds.origin);
          }
    }
}

/* In the column after @card's. */
static char *
add_fed_node (PlaitChange *change,
              const PlaitScene *scene,
              const PlaitCard *card,
              const char *port,
              const PlaitNodeType *type,
              const char *settings)
{
  graphene_point_t at = GRAPHENE_POINT_INIT (card->bounds.origin.x + PLAIT_COLUMN_PITCH,
                                             card->bounds.origin.y);
  g_autoptr (PlaitNode) node = add_node (change, type, settings,
                                         plait_hit_free_place (scene, at, NULL));

  plait_change_connect (
      change, node->id,
      &(PlaitWire){ plait_port_name_at (node->ports.inputs, 0), card->key, (char *) port });
  return g_strdup (node->id);
}

char *
plait_edit_add_beside (PlaitChange *change,
                       const char *id,
                       const char *port,
                       const PlaitNodeType *type,
                       const char *settings)
{
  g_autoptr (PlaitScene) scene = plait_scene_new (plait_change_get_base (change));
  const PlaitCard *card = plait_scene_find_card (scene, id);

  g_return_val_if_fail (card != NULL, NULL);

  return add_fed_node (change, scene, card, port, type, settings);
}

char *
plait_edit_add_after (PlaitChange *change,
                      const char *id,
                      const char *port,
                      const PlaitNodeType *type,
                      const char *settings)
{
  g_autoptr (PlaitScene) scene = plait_scene_new (plait_change_get_base (change));
  const PlaitCard *card = plait_scene_find_card (scene, id);
  g_autoptr (GPtrArray) onward = g_ptr_array_new ();
  g_autoptr (GPtrArray) next = g_ptr_array_new ();
  char *added = NULL;

  g_return_val_if_fail (card != NULL, NULL);

  for (guint i = 0; i < card->links[PLAIT_CARD_SIDE_OUTPUT]->len; i++)
    {
      PlaitLink *link = g_ptr_array_index (card->links[PLAIT_CARD_SIDE_OUTPUT], i);

      if (!g_str_equal (link->from->name, port))
        continue;
      g_ptr_array_add (onward, link);
      g_ptr_array_add (next, link->to->card);
    }

  clear_column (change, next, card->bounds.origin.x + PLAIT_COLUMN_PITCH);
  added = add_fed_node (change, scene, card, port, type, settings);
  for (guint i = 0; i < onward->len; i++)
    plait_edit_refeed (change, g_ptr_array_index (onward, i), added);
  return added;
}

char *
plait_edit_add_before (PlaitChange *change,
                       const char *id,
                       const char *port,
                       const PlaitNodeType *type,
                       const char *settings)
{
  g_autoptr (PlaitScene) scene = plait_scene_new (plait_change_get_base (change));
  PlaitCard *card = plait_scene_find_card (scene, id);
  g_autoptr (GPtrArray) next = g_ptr_array_new ();
  g_autoptr (PlaitNode) node = NULL;
  graphene_point_t at;

  g_return_val_if_fail (card != NULL, NULL);

  at = card->bounds.origin;
  g_ptr_array_add (next, card);
  clear_column (change, next, at.x);
  node = add_node (change, type, settings, plait_hit_free_place (scene, at, NULL));

  for (guint i = 0; i < card->node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (card->node->wires, i);

      if (!g_str_equal (wire->input, port))
        continue;
      plait_change_disconnect (change, id, wire);
      plait_change_connect (change, node->id,
                            &(PlaitWire){ plait_port_name_at (node->ports.inputs, 0),
                                          wire->from_node, wire->from_port });
    }

  plait_change_connect (
      change, id,
      &(PlaitWire){ (char *) port, node->id, plait_port_name_at (node->ports.outputs, 0) });
  return g_strdup (node->id);
}
