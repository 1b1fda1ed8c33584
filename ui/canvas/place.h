/* Puts new nodes on the canvas, each time as one undo step, and selects the last. */
#pragma once

#include "ui/canvas/viewport.h"
#include "ui/graph/offers.h"

/* Where a new node goes, and how it is wired. It points into the scene. */
typedef struct
{
  graphene_point_t point;
  const PlaitStub *stub; /* To be wired to the new node. */
  const PlaitLink *link; /* To be led through the new node. */
  gboolean is_fed;       /* The selected nodes are to be wired to the new one. */
} PlaitNodePlace;

/* The placement point of a card whose top left corner is @corner. */
graphene_point_t plait_place_get_point (graphene_point_t corner);

/* A placement point where a new node would cover nothing. */
graphene_point_t plait_place_find_room (const PlaitCanvasModel *model,
                                        const PlaitViewport *viewport,
                                        gboolean has_inputs);

void plait_place_node (const PlaitCanvasModel *model, const PlaitOffer *offer, PlaitNodePlace how);

/* Adds a source for each of the absolute @paths, from @point down. */
void plait_place_sources (const PlaitCanvasModel *model,
                          const char *const *paths,
                          graphene_point_t point);
