#include "ui/graph/connections.h"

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
add_if_new (GPtrArray *connections, const PlaitScene *scene, PlaitConnection connection)
{
  const PlaitStub *from = connection.from;
  PlaitWire wire = { connection.to->name, from->card->key, from->name };

  if (plait_scene_find_link (scene, connection.to->card->key, &wire) == NULL)
    g_ptr_array_add (connections, g_memdup2 (&connection, sizeof connection));
}

static void
add_for_stub (GPtrArray *connections, const PlaitScene *scene, const PlaitStub *anchor)
{
  g_autoptr (GHashTable) barred = plait_stub_list_barred (anchor);
  gboolean is_output = anchor->side == PLAIT_CARD_SIDE_OUTPUT;

  for (guint i = 0; i < scene->cards->len && !anchor->lost; i++)
    {
      const PlaitCard *card = g_ptr_array_index (scene->cards, i);
      const GPtrArray *stubs = card->stubs[plait_side_opposite (anchor->side)];

      for (guint row = 0; row < stubs->len; row++)
        {
          const PlaitStub *stub = g_ptr_array_index (stubs, row);
          PlaitConnection connection = { is_output ? anchor : stub, is_output ? stub : anchor };

          if (plait_stubs_fit (anchor, barred, stub))
            add_if_new (connections, scene, connection);
        }
    }
}

/* Lower for a free input, then for a free output, and then for a card's first output. */
static guint
rank (const PlaitConnection *connection)
{
  gboolean is_first = connection->from->row == 0;

  return (connection->to->n_links > 0 ? 4 : 0) + (connection->from->n_links > 0 ? 2 : 0) +
         (is_first ? 0 : 1);
}

static float
measure (const PlaitConnection *connection)
{
  return plait_stub_get_distance (connection->from, plait_stub_get_point (connection->to));
}

static int
compare_likelihood (gconstpointer a, gconstpointer b)
{
  const PlaitConnection *first = *(PlaitConnection *const *) a;
  const PlaitConnection *second = *(PlaitConnection *const *) b;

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

  g_ptr_array_sort (connections, compare_likelihood);
  return connections;
}
