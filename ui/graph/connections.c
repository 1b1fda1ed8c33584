#include "ui/graph/connections.h"

gboolean
plait_stub_is_replaced (const PlaitStub *stub)
{
  return stub->side == PLAIT_CARD_SIDE_INPUT && stub->n_links > 0 &&
         stub->card->node->ports.inputs_are_sides;
}

GHashTable *
plait_stub_list_barred (const PlaitStub *anchor)
{
  return plait_card_reach (anchor->card, plait_side_opposite (anchor->side));
}

gboolean
plait_stubs_fit (const PlaitStub *anchor, GHashTable *barred, const PlaitStub *stub)
{
  return stub->side != anchor->side && !stub->lost && !g_hash_table_contains (barred, stub->card);
}

static void
add_connection (GPtrArray *connections, PlaitLink link, gboolean replaces)
{
  PlaitConnection connection = { link, replaces };

  g_ptr_array_add (connections, g_memdup2 (&connection, sizeof connection));
}

static void
add_for_stub (GPtrArray *connections, const PlaitScene *scene, PlaitStub *anchor)
{
  g_autoptr (GHashTable) barred = plait_stub_list_barred (anchor);

  for (PlaitStub *stub = scene->stubs; stub->card != NULL && !anchor->lost; stub++)
    {
      PlaitLink link = plait_link_between (anchor, stub);
      PlaitWire wire = { link.to->name, link.from->card->key, link.from->name };

      if (!plait_stubs_fit (anchor, barred, stub) ||
          plait_scene_find_link (scene, link.to->card->key, &wire) != NULL)
        continue;

      if (plait_stub_is_replaced (link.to))
        add_connection (connections, link, TRUE);
      add_connection (connections, link, FALSE);
    }
}

/* Lower for a free input, then for a card's first output, and then for a free output. */
static guint
rank (const PlaitLink *link)
{
  return (link->to->n_links > 0 ? 4 : 0) + (link->from->row > 0 ? 2 : 0) +
         (link->from->n_links > 0 ? 1 : 0);
}

static float
measure (const PlaitLink *link)
{
  return plait_stub_get_distance (link->from, plait_stub_get_point (link->to));
}

static int
compare_likelihood (gconstpointer a, gconstpointer b)
{
  const PlaitLink *first = &(*(PlaitConnection *const *) a)->link;
  const PlaitLink *second = &(*(PlaitConnection *const *) b)->link;

  if (rank (first) != rank (second))
    return rank (first) < rank (second) ? -1 : 1;
  return (measure (first) > measure (second)) - (measure (first) < measure (second));
}

GPtrArray *
plait_connections_list (const PlaitScene *scene, const PlaitCard *card)
{
  GPtrArray *connections = g_ptr_array_new_with_free_func (g_free);

  for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
    for (guint row = 0; row < card->stubs[side]->len; row++)
      add_for_stub (connections, scene, g_ptr_array_index (card->stubs[side], row));

  /* The sort is stable, so replacing stays ahead of adding. */
  g_ptr_array_sort (connections, compare_likelihood);
  return connections;
}
