#include "ui/graph/flow-order.h"

static guint
count_feeding_links (const PlaitCard *card)
{
  const GPtrArray *links = card->links[PLAIT_CARD_SIDE_INPUT];
  guint count = 0;

  for (guint i = 0; i < links->len; i++)
    count += plait_link_follow (links->pdata[i], PLAIT_CARD_SIDE_INPUT) != NULL;
  return count;
}

/* Empties @ready onto @stack, so that the uppermost card is the next to come off. */
static void
push_from_bottom (GPtrArray *stack, GPtrArray *ready)
{
  plait_cards_sort_from_top (ready);
  while (ready->len > 0)
    g_ptr_array_add (stack, g_ptr_array_steal_index (ready, ready->len - 1));
}

GPtrArray *
plait_scene_list_along_flow (const PlaitScene *scene)
{
  g_autofree guint *n_awaited = g_new0 (guint, scene->n_cards + 1);
  g_autoptr (GPtrArray) ready = g_ptr_array_new ();
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  GPtrArray *order = g_ptr_array_new ();

  for (PlaitCard *card = scene->cards; card->key != NULL; card++)
    {
      n_awaited[card->index] = card->node != NULL ? count_feeding_links (card) : 1;
      if (n_awaited[card->index] == 0)
        g_ptr_array_add (ready, card);
    }

  for (push_from_bottom (stack, ready); stack->len > 0; push_from_bottom (stack, ready))
    {
      PlaitCard *card = g_ptr_array_steal_index (stack, stack->len - 1);
      const GPtrArray *links = card->links[PLAIT_CARD_SIDE_OUTPUT];

      g_ptr_array_add (order, card);
      for (guint i = 0; i < links->len; i++)
        {
          PlaitCard *fed = plait_link_follow (links->pdata[i], PLAIT_CARD_SIDE_OUTPUT);

          if (--n_awaited[fed->index] == 0)
            g_ptr_array_add (ready, fed);
        }
    }

  for (PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (n_awaited[card->index] > 0)
      g_ptr_array_add (order, card);

  return order;
}
