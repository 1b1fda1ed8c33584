/* Finds things in a scene by where they are. Each returns what the scene owns, or NULL. */
#pragma once

#include "ui/graph/scene.h"

/* What lies under a point: at most one of these. */
typedef struct
{
  PlaitStub *stub;
  PlaitCard *card;
  PlaitLink *link;
} PlaitSpot;

/* The one in front. */
PlaitCard *plait_hit_card (const PlaitScene *scene, graphene_point_t point);

/* The nearest one within @reach. */
PlaitStub *plait_hit_stub (const PlaitScene *scene, graphene_point_t point, float reach);
PlaitLink *plait_hit_link (const PlaitScene *scene, graphene_point_t point, float reach);

/* The link that a node dropped at @point would be inserted into. */
PlaitLink *plait_hit_crossed (const PlaitScene *scene, graphene_point_t point);

/* The card that an arrow key leads to from @card. @direction is one step along one axis. */
PlaitCard *
plait_hit_neighbour (const PlaitScene *scene, const PlaitCard *card, graphene_point_t direction);

/* The first place on the grid, from @start down, where a box of @size would cover nothing. With
 * NULL, the size is that of a new node. */
graphene_point_t
plait_hit_free_place (const PlaitScene *scene, graphene_point_t start, const graphene_size_t *size);
