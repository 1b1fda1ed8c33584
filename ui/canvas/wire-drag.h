/* Drags a wire: a new one, or one that is lifted off a stub to move or remove it. */
#pragma once

#include "ui/canvas/popovers.h"
#include "ui/graph/connections.h"

typedef struct
{
  PlaitStub *anchor;    /* The end that stays. */
  graphene_point_t end; /* The end that moves. */
  PlaitLink *lifted;    /* The wire that it replaces, if any. */
  GHashTable *barred;   /* The cards that would close a cycle. The caller unrefs it. */
  PlaitStub *goal;      /* The stub that a drop would take. */
  gboolean adds;        /* A drop leaves the goal's wires as they are. */
} PlaitWireDrag;

/* Returns FALSE if no wire can start at @pressed. With @adds, a wired input keeps its wire. */
gboolean plait_wire_drag_begin (PlaitWireDrag *drag,
                                PlaitSpot pressed,
                                graphene_point_t point,
                                gboolean adds);
void plait_wire_drag_update (PlaitWireDrag *drag, const PlaitScene *scene, graphene_point_t point);

/* The input whose wires a drop would replace, or NULL. */
const PlaitStub *plait_wire_drag_get_replaced (const PlaitWireDrag *drag);

/* Returns NULL, or the reason for refusing the wire, which the caller frees. */
char *plait_wire_drag_finish (const PlaitWireDrag *drag,
                              const PlaitCanvasModel *model,
                              PlaitPopovers *popovers);
