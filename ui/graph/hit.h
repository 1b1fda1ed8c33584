/* Finds things in a scene by where they are. Each returns what the scene owns, or NULL. */
#pragma once

#include "ui/graph/scene.h"

/* The one in front. */
PlaitCard *plait_hit_card (const PlaitScene *scene, graphene_point_t point);

/* The nearest one within @reach. */
PlaitStub *plait_hit_stub (const PlaitScene *scene, graphene_point_t point, float reach);
PlaitLink *plait_hit_link (const PlaitScene *scene, graphene_point_t point, float reach);

/* The card that an arrow key leads to from @card. @direction is one step along one axis. */
PlaitCard *
plait_hit_neighbour (const PlaitScene *scene, const PlaitCard *card, graphene_point_t direction);

/* The first place on the grid, from @start down, where something of @size, or with NULL a new node,
 * would cover nothing. */
graphene_point_t
plait_hit_free_place (const PlaitScene *scene, graphene_point_t start, const graphene_size_t *size);
