/* Shows a document's pipeline as cards and wires, and turns gestures and keys into its edits.
 *
 * It emits "message", with a sentence, when it refuses something, and "zoom-changed". */
#pragma once

#include <adwaita.h>

#include "ui/canvas/viewport.h"
#include "ui/graph/offers.h"

#define PLAIT_TYPE_CANVAS (plait_canvas_get_type ())
G_DECLARE_FINAL_TYPE (PlaitCanvas, plait_canvas, PLAIT, CANVAS, GtkWidget)

/* What is dragged to place a node: a pointer to its PlaitOffer. */
#define PLAIT_TYPE_DRAGGED_NODE (plait_dragged_node_get_type ())
GType plait_dragged_node_get_type (void);

/* It holds a reference to @document, and follows it. */
void plait_canvas_set_document (PlaitCanvas *self, PlaitDocument *document);

/* It belongs to the canvas. */
PlaitViewport *plait_canvas_get_viewport (PlaitCanvas *self);

/* Gives @window its commands, as "canvas.NAME", and the keys of those that need no focus. */
void plait_canvas_share_commands (PlaitCanvas *self, GtkWidget *window);

/* Adds a node where there is room for it, fed by the selected nodes, and selects it. */
void plait_canvas_place_node (PlaitCanvas *self, const PlaitOffer *offer);

/* Marks the source at a point of the widget as the one that a dragged file would go to, and returns
 * its id, which is valid until the next edit. With none there, or no point, it takes the mark away
 * and returns NULL. */
const char *plait_canvas_aim_file (PlaitCanvas *self, const graphene_point_t *at);

/* Adds a source for each of the absolute @paths, at a point of the widget or else where there is
 * room. */
void plait_canvas_place_sources (PlaitCanvas *self,
                                 const char *const *paths,
                                 const graphene_point_t *at);
