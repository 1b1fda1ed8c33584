/* Follows the pointer from hovering to a click or a drag, and sets the cursor. Dragged cards move
 * in the scene alone; the document is edited once, on the drop. */
#pragma once

#include "ui/canvas/wire-drag.h"

typedef enum
{
  PLAIT_DRAG_NONE,
  PLAIT_DRAG_PRESSED, /* The button is down, and the pointer has yet to move. */
  PLAIT_DRAG_PAN,
  PLAIT_DRAG_BAND,
  PLAIT_DRAG_MOVE,
  PLAIT_DRAG_WIRE,
} PlaitDragMode;

/* It points into the scene, so cancel the drag before freeing that. */
typedef struct
{
  /* What there is to draw. These are read only. */
  PlaitDragMode mode;
  PlaitSpot hovered;
  graphene_rect_t band;
  const PlaitLink *crossed; /* The wire that a drop would insert a node into. */
  PlaitWireDrag wire;
  graphene_point_t moved; /* How far the selected cards are from their places. */

  /*< private >*/
  GtkWidget *widget;
  GtkWidget *cards;
  const PlaitCanvasModel *model;
  PlaitViewport *viewport;
  PlaitPopovers *popovers;

  PlaitSpot pressed;
  gboolean extends;
  graphene_point_t start;
  graphene_point_t start_in_widget;
  graphene_point_t pointer; /* In the widget. */
  guint scroll_tick;

  GHashTable *kept_keys; /* A band's: what was selected before it. */
} PlaitDrag;

/* It borrows all four. @cards lays out the cards, and its parent gets the pointer's events. */
PlaitDrag *plait_drag_new (GtkWidget *cards,
                           const PlaitCanvasModel *model,
                           PlaitViewport *viewport,
                           PlaitPopovers *popovers);
void plait_drag_free (PlaitDrag *self);

void plait_drag_set_hovered (PlaitDrag *self, PlaitSpot spot);
void plait_drag_set_crossed (PlaitDrag *self, const PlaitLink *link);

/* Selects what is at @spot. A selected card keeps the others selected, for a drag or a menu. */
void plait_drag_select_pressed (PlaitDrag *self, PlaitSpot spot);

/* With @extends, it adds to the selection, or to the wires of an input. */
void
plait_drag_begin (PlaitDrag *self, graphene_point_t in_widget, gboolean pans, gboolean extends);
void plait_drag_update (PlaitDrag *self, graphene_point_t in_widget);
void plait_drag_cancel (PlaitDrag *self);

/* For a key that is pressed or let go while a wire is dragged. */
void plait_drag_set_adds (PlaitDrag *self, gboolean adds);

/* Returns NULL, or the reason for refusing the drop, which the caller frees. */
char *plait_drag_finish (PlaitDrag *self);
