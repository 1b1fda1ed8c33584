/* The canvas's parts, for the canvas-*.c files that pass input to them and draw them. */
#pragma once

#include "ui/canvas/canvas.h"
#include "ui/canvas/picture.h"
#include "ui/canvas/plane.h"

struct _PlaitCanvas
{
  GtkWidget parent_instance;

  PlaitCanvasModel model;
  PlaitViewport *viewport;
  PlaitPlane *plane;
  PlaitPopovers *popovers;
  PlaitDrag *drag;
  PlaitPicture *picture;
  GSimpleActionGroup *actions;

  float announced_zoom;
  graphene_point_t pointer; /* In the widget. */
  gboolean has_pointer;
  gboolean space_held;
  guint32 click_time; /* Of the last click, or 0 if that cannot start a double one. */
  graphene_point_t click_place;
  graphene_rect_t file_goal; /* The card that a dragged file would go to. Empty if none. */
};

void plait_canvas_class_add_shortcuts (GtkWidgetClass *klass);
void plait_canvas_draw_file_goal (PlaitCanvas *self, GtkSnapshot *snapshot);
void plait_canvas_init_actions (PlaitCanvas *self);
void plait_canvas_init_keys (PlaitCanvas *self);
void plait_canvas_init_pointer (PlaitCanvas *self);
void plait_canvas_update_actions (PlaitCanvas *self);
void plait_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* Commands. */
void plait_canvas_gather (PlaitCanvas *self);
void plait_canvas_ungather (PlaitCanvas *self);
void plait_canvas_tidy (PlaitCanvas *self);
void plait_canvas_zoom_in (PlaitCanvas *self);
void plait_canvas_zoom_out (PlaitCanvas *self);
void plait_canvas_zoom_reset (PlaitCanvas *self);
void plait_canvas_zoom_fit (PlaitCanvas *self);
