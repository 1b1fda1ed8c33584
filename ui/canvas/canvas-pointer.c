/* Tells the pointer's gestures apart, and hands each drag to the file that deals with it. */

#include <math.h>

#include "ui/canvas/canvas-private.h"
#include "ui/graph/hit.h"

/* In the widget's pixels. */
#define STUB_REACH 12
#define LINK_REACH 8
#define DRAG_THRESHOLD 4
#define SCROLL_EDGE 8
#define SCROLL_STEP 12

PlaitSpot
plait_canvas_find_spot (PlaitCanvas *self, graphene_point_t point)
{
  PlaitSpot spot = { 0 };

  if (self->zoom >= PLAIT_DETAIL_ZOOM)
    spot.stub = plait_hit_stub (self->scene, point, STUB_REACH / sqrtf (self->zoom));
  if (spot.stub == NULL)
    spot.card = plait_hit_card (self->scene, point);

  /* Wires pass behind notes as well as nodes. */
  if (spot.stub == NULL && spot.card == NULL)
    spot.link = plait_hit_link (self->scene, point, LINK_REACH / self->zoom);

  return spot;
}

static void
update_cursor (PlaitCanvas *self)
{
  const char *name = NULL;

  if (self->drag.mode == PLAIT_DRAG_PAN || self->drag.mode == PLAIT_DRAG_MOVE)
    name = "grabbing";
  else if (self->drag.mode == PLAIT_DRAG_WIRE || self->hovered.stub != NULL)
    name = "crosshair";

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), name);
}

static void
set_hovered (PlaitCanvas *self, PlaitSpot spot)
{
  PlaitSpot old = self->hovered;

  self->hovered = spot;
  if (spot.stub != old.stub || spot.link != old.link)
    {
      update_cursor (self);
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
}

static void
on_motion (PlaitCanvas *self, double x, double y)
{
  self->has_pointer = TRUE;
  if (self->drag.mode != PLAIT_DRAG_NONE || gtk_widget_get_visible (self->menu))
    return;

  self->pointer = GRAPHENE_POINT_INIT (x, y);
  set_hovered (self, plait_canvas_find_spot (self, plait_canvas_to_scene (self, self->pointer)));
}

static void
on_leave (PlaitCanvas *self)
{
  self->has_pointer = gtk_widget_get_visible (self->menu);
  set_hovered (self, (PlaitSpot){ 0 });
}

void
plait_canvas_end_drag (PlaitCanvas *self)
{
  PlaitDrag *drag = &self->drag;

  if (drag->mode == PLAIT_DRAG_MOVE)
    plait_canvas_shift_selection (self, GRAPHENE_POINT_INIT (-drag->moved.x, -drag->moved.y));
  if (drag->scroll_tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), drag->scroll_tick);

  g_clear_pointer (&drag->kept_keys, g_hash_table_unref);
  g_clear_pointer (&drag->barred, g_hash_table_unref);
  *drag = (PlaitDrag){ 0 };

  update_cursor (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
follow_pointer (PlaitCanvas *self)
{
  self->drag.now = plait_canvas_to_scene (self, self->pointer);

  if (self->drag.mode == PLAIT_DRAG_PAN)
    plait_canvas_pan (self, (self->drag.now.x - self->drag.start.x) * self->zoom,
                      (self->drag.now.y - self->drag.start.y) * self->zoom);
  else if (self->drag.mode == PLAIT_DRAG_BAND)
    plait_canvas_update_band (self);
  else if (self->drag.mode == PLAIT_DRAG_MOVE)
    plait_canvas_update_move (self);
  else if (self->drag.mode == PLAIT_DRAG_WIRE)
    plait_canvas_update_wire (self);

  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static int
find_scroll_step (float position, int size)
{
  if (position < SCROLL_EDGE)
    return SCROLL_STEP;

  return position > (float) (size - SCROLL_EDGE) ? -SCROLL_STEP : 0;
}

/* Dragging something to an edge brings more of the scene into view. */
static gboolean
scroll_at_edge (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  PlaitCanvas *self = PLAIT_CANVAS (widget);
  int dx = find_scroll_step (self->pointer.x, gtk_widget_get_width (widget));
  int dy = find_scroll_step (self->pointer.y, gtk_widget_get_height (widget));

  if (dx != 0 || dy != 0)
    {
      plait_canvas_pan (self, dx, dy);
      follow_pointer (self);
    }

  return G_SOURCE_CONTINUE;
}

static void
begin_moving (PlaitCanvas *self)
{
  PlaitDrag *drag = &self->drag;

  if (drag->pressed.card != NULL)
    {
      drag->mode = PLAIT_DRAG_MOVE;
      plait_document_set_selected (self->document, drag->pressed.card->key, TRUE);
    }
  else if (drag->pressed.stub == NULL && drag->pressed.link == NULL)
    plait_canvas_begin_band (self);
  else if (!plait_canvas_begin_wire (self))
    return;

  self->hovered = (PlaitSpot){ 0 };
  drag->scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_at_edge, NULL, NULL);
  update_cursor (self);
}

static void
select_spot (PlaitCanvas *self, PlaitSpot spot)
{
  const PlaitCard *card = spot.stub != NULL ? spot.stub->card : spot.card;

  if (spot.link != NULL)
    plait_document_select_wire (self->document, spot.link->to->card->key, spot.link->wire);
  else
    plait_document_select (self->document, card != NULL ? card->key : NULL);
}

/* Pressing on a selected card keeps the others selected, since a drag or a menu may follow. */
static void
select_on_press (PlaitCanvas *self, PlaitSpot spot)
{
  if (spot.card != NULL && plait_canvas_is_selected (self, spot.card))
    plait_document_set_selected (self->document, spot.card->key, TRUE);
  else
    select_spot (self, spot);
}

static void
on_drag_began (PlaitCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
  GdkModifierType held =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  guint button = gtk_gesture_single_get_current_button (gesture);
  PlaitDrag *drag = &self->drag;

  if (button == GDK_BUTTON_SECONDARY)
    return;

  plait_canvas_end_drag (self);
  self->pointer = GRAPHENE_POINT_INIT (x, y);
  drag->start = plait_canvas_to_scene (self, self->pointer);
  drag->now = drag->start;
  drag->pressed = plait_canvas_find_spot (self, drag->start);
  drag->extends = (held & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
  drag->mode = button == GDK_BUTTON_MIDDLE || self->space_held ? PLAIT_DRAG_PAN
                                                               : PLAIT_DRAG_PRESSED;

  if (drag->mode == PLAIT_DRAG_PRESSED && drag->pressed.card != NULL && !drag->extends)
    select_on_press (self, drag->pressed);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  update_cursor (self);
}

static void
on_drag_moved (PlaitCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x = 0;
  double y = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  self->pointer = GRAPHENE_POINT_INIT (x + dx, y + dy);

  if (self->drag.mode == PLAIT_DRAG_PRESSED && hypot (dx, dy) >= DRAG_THRESHOLD)
    begin_moving (self);

  follow_pointer (self);
}

static void
finish_click (PlaitCanvas *self)
{
  const PlaitCard *card = self->drag.pressed.card;

  if (!self->drag.extends)
    select_spot (self, self->drag.pressed);
  else if (card != NULL)
    plait_document_set_selected (self->document, card->key, !plait_canvas_is_selected (self, card));
}

static void
on_drag_ended (PlaitCanvas *self)
{
  if (self->drag.mode == PLAIT_DRAG_PRESSED)
    finish_click (self);
  else if (self->drag.mode == PLAIT_DRAG_MOVE)
    plait_canvas_finish_move (self);
  else if (self->drag.mode == PLAIT_DRAG_WIRE)
    plait_canvas_finish_wire (self);

  plait_canvas_end_drag (self);
}

static void
on_pressed (PlaitCanvas *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  graphene_point_t point = plait_canvas_to_scene (self, GRAPHENE_POINT_INIT (x, y));

  if (gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_SECONDARY)
    return;

  plait_canvas_end_drag (self);
  select_on_press (self, plait_canvas_find_spot (self, point));
  plait_canvas_show_menu (self, point);
}

/* A double click acts on release, so that what it opens does not take the pointer mid-gesture. */
static void
on_released (PlaitCanvas *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  graphene_point_t point = plait_canvas_to_scene (self, GRAPHENE_POINT_INIT (x, y));
  PlaitSpot spot = plait_canvas_find_spot (self, point);

  if (n_press != 2 || gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_PRIMARY ||
      self->drag.mode > PLAIT_DRAG_PRESSED)
    return;

  if (spot.card != NULL)
    g_action_group_activate_action (G_ACTION_GROUP (self->actions), "open", NULL);
  else if (spot.stub == NULL)
    plait_canvas_ask_node (self, (PlaitQuestion){ .place = point, .link = spot.link });
}

void
plait_canvas_init_pointer (PlaitCanvas *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_began), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_moved), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_ended), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (plait_canvas_end_drag), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}
