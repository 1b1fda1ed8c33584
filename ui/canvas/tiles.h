/* Keeps a picture of the canvas in squares, so that panning draws only what comes into view. */
#pragma once

#include <gtk/gtk.h>

typedef struct _PlaitTiles PlaitTiles;

/* Draws all that lies in @area. Both are in the widget's coordinates. */
typedef void (*PlaitTileFunc) (GtkSnapshot *snapshot, const graphene_rect_t *area, gpointer data);

/* It borrows @widget and @data. */
PlaitTiles *plait_tiles_new (GtkWidget *widget, PlaitTileFunc draw, gpointer data);
void plait_tiles_free (PlaitTiles *self);

/* For any change of the picture but a pan. */
void plait_tiles_clear (PlaitTiles *self);

/* Fills the widget with the picture, whose origin is at the whole pixel @origin. */
void plait_tiles_snapshot (PlaitTiles *self, GtkSnapshot *snapshot, graphene_point_t origin);
