#include "ui/graph/hit.h"

#include <math.h>

/* A step to the side counts as this many steps ahead. */
#define SIDEWAYS_COST 2

#define CROSSING_REACH 36

PlaitCard *
plait_hit_card (const PlaitScene *scene, graphene_point_t point)
{
  for (guint i = scene->n_cards; i > 0; i--)
    if (graphene_rect_contains_point (&scene->cards[i - 1].bounds, &point))
      return &scene->cards[i - 1];

  return NULL;
}

PlaitStub *
plait_hit_stub (const PlaitScene *scene, graphene_point_t point, float reach)
{
  graphene_rect_t area = plait_square_around (point, reach);
  PlaitStub *nearest = NULL;

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    {
      if (!plait_rects_meet (&card->bounds, &area))
        continue;

      for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
        for (guint row = 0; row < card->stubs[side]->len; row++)
          {
            PlaitStub *stub = g_ptr_array_index (card->stubs[side], row);
            float distance = plait_stub_get_distance (stub, point);

            if (distance <= reach)
              {
                reach = distance;
                nearest = stub;
              }
          }
    }

  return nearest;
}

PlaitLink *
plait_hit_link (const PlaitScene *scene, graphene_point_t point, float reach)
{
  graphene_rect_t area = plait_square_around (point, reach);
  PlaitLink *nearest = NULL;

  for (PlaitLink *link = scene->links; link->to != NULL; link++)
    {
      PlaitCurve curve = plait_link_get_curve (link);
      float distance = plait_curve_may_meet (&curve, &area)
                           ? plait_curve_get_distance (&curve, point)
                           : INFINITY;

      if (distance <= reach)
        {
          reach = distance;
          nearest = link;
        }
    }

  return nearest;
}

PlaitLink *
plait_hit_crossed (const PlaitScene *scene, graphene_point_t point)
{
  PlaitLink *link = plait_hit_link (scene, point, CROSSING_REACH);

  return link != NULL && !plait_link_is_broken (link) ? link : NULL;
}

PlaitCard *
plait_hit_neighbour (const PlaitScene *scene, const PlaitCard *card, graphene_point_t direction)
{
  PlaitCard *nearest = NULL;
  float least = G_MAXFLOAT;

  for (PlaitCard *other = scene->cards; other->key != NULL; other++)
    {
      float dx = other->bounds.origin.x - card->bounds.origin.x;
      float dy = other->bounds.origin.y - card->bounds.origin.y;
      float ahead = dx * direction.x + dy * direction.y;
      float cost = ahead + SIDEWAYS_COST * fabsf (dx * direction.y + dy * direction.x);

      if (ahead > 0 && cost < least)
        {
          least = cost;
          nearest = other;
        }
    }

  return nearest;
}

graphene_point_t
plait_hit_free_place (const PlaitScene *scene, graphene_point_t start, const graphene_size_t *size)
{
  g_autoptr (GPtrArray) cards = g_ptr_array_new ();
  graphene_rect_t room = GRAPHENE_RECT_INIT (plait_snap (start.x), plait_snap (start.y),
                                             PLAIT_CARD_WIDTH, plait_card_height_for_rows (2));

  if (size != NULL)
    room.size = *size;

  for (PlaitCard *card = scene->cards; card->key != NULL; card++)
    g_ptr_array_add (cards, card);
  plait_cards_sort_from_top (cards);
  for (guint i = 0; i < cards->len; i++)
    {
      const graphene_rect_t *taken = &((PlaitCard *) g_ptr_array_index (cards, i))->bounds;

      if (plait_rects_meet (taken, &room))
        room.origin.y = (float) plait_snap (taken->origin.y + taken->size.height + PLAIT_ROW_GAP);
    }

  return room.origin;
}
