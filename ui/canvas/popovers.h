/* The popovers in which the canvas asks something. The answer is applied to the document. */
#pragma once

#include "ui/canvas/place.h"

typedef struct _PlaitPopovers PlaitPopovers;

/* It borrows all three. @parent must present the popovers whenever it is allocated. */
PlaitPopovers *plait_popovers_new (GtkWidget *parent,
                                   const PlaitCanvasModel *model,
                                   const PlaitViewport *viewport);
void plait_popovers_free (PlaitPopovers *self);
void plait_popovers_present (PlaitPopovers *self);

/* An open question points into the scene, so it must be cancelled before the scene is freed. */
void plait_popovers_cancel (PlaitPopovers *self);
gboolean plait_popovers_is_asking (const PlaitPopovers *self);

void plait_popovers_ask_node (PlaitPopovers *self, PlaitNodePlace how);
void plait_popovers_ask_connection (PlaitPopovers *self, const PlaitCard *card);
void plait_popovers_ask_wire (PlaitPopovers *self, const PlaitCard *card);

/* Asks for @card's name or text, or with NULL for a new note at @point. */
void plait_popovers_ask_text (PlaitPopovers *self, const PlaitCard *card, graphene_point_t point);

/* Asks at @point for the title of a new frame round the selected nodes. */
void plait_popovers_ask_frame (PlaitPopovers *self, graphene_point_t point);

void plait_popovers_show_menu (PlaitPopovers *self, graphene_point_t point);
gboolean plait_popovers_menu_is_open (const PlaitPopovers *self);

/* The placement of the node that is being picked for the end of a loose wire, or NULL. */
const PlaitNodePlace *plait_popovers_get_loose_wire (const PlaitPopovers *self);
