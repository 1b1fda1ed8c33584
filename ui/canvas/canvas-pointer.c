/* Passes the pointer's gestures, and drops from the palette, to the canvas's parts. */

#include <math.h>

#include "ui/canvas/canvas-private.h"
#include "ui/graph/edits.h"

#define ZOOM_PER_CLICK 1.15
#define PIXELS_PER_CLICK 60

G_DEFINE_POINTER_TYPE (PlaitDraggedNode, plait_dragged_node)

static void
on_motion (PlaitCanvas *self, double x, double y)
{
  self->has_pointer = TRUE;
  if (self->drag->mode != PLAIT_DRAG_NONE || plait_popovers_menu_is_open (self->popovers))
    return;

  self->pointer = GRAPHENE_POINT_INIT (x, y);
  plait_drag_set_hovered (self->drag, plait_viewport_find_spot (self->viewport, self->pointer));
}

static void
on_leave (PlaitCanvas *self)
{
  self->has_pointer = plait_popovers_menu_is_open (self->popovers);
  plait_drag_set_hovered (self->drag, (PlaitSpot){ 0 });
}

static gboolean
on_scroll (PlaitCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType held =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));

  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL)
    {
      dx *= PIXELS_PER_CLICK;
      dy *= PIXELS_PER_CLICK;
    }

  if (held & GDK_CONTROL_MASK)
    plait_viewport_zoom_about (self->viewport,
                               self->viewport->zoom * pow (ZOOM_PER_CLICK, -dy / PIXELS_PER_CLICK),
                               self->pointer);
  else if (held & GDK_SHIFT_MASK)
    plait_viewport_pan (self->viewport, -dx - dy, 0);
  else
    plait_viewport_pan (self->viewport, -dx, -dy);

  return GDK_EVENT_STOP;
}

static gboolean
is_extending (gpointer gesture)
{
  return (gtk_event_controller_get_current_event_state (gesture) &
          (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
}

static void
on_drag_began (PlaitCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);

  if (button == GDK_BUTTON_SECONDARY)
    return;

  self->pointer = GRAPHENE_POINT_INIT (x, y);
  plait_drag_begin (self->drag, self->pointer, button == GDK_BUTTON_MIDDLE || self->space_held,
                    is_extending (gesture));
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_moved (PlaitCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x = 0;
  double y = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  self->pointer = GRAPHENE_POINT_INIT (x + dx, y + dy);
  plait_drag_update (self->drag, self->pointer);
  plait_drag_set_adds (self->drag, is_extending (gesture));
}

static void
on_drag_ended (PlaitCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  g_autofree char *refusal = NULL;

  plait_drag_set_adds (self->drag, is_extending (gesture));
  refusal = plait_drag_finish (self->drag);
  if (refusal != NULL)
    g_signal_emit_by_name (self, "message", refusal);
}

static void
on_secondary_pressed (PlaitCanvas *self, int n_press, double x, double y)
{
  self->pointer = GRAPHENE_POINT_INIT (x, y);
  plait_drag_cancel (self->drag);
  plait_drag_select_pressed (self->drag, plait_viewport_find_spot (self->viewport, self->pointer));
  plait_popovers_show_menu (self->popovers,
                            plait_viewport_to_scene (self->viewport, self->pointer));
}

/* GTK's own count misses a double click that closely follows a click elsewhere, and one whose first
 * half keeps the window busy. */
static gboolean
take_click (PlaitCanvas *self, graphene_point_t place, guint32 time)
{
  int most_time = 0;
  int most_distance = 0;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-double-click-time", &most_time,
                "gtk-double-click-distance", &most_distance, NULL);

  gboolean is_double = self->click_time != 0 && time - self->click_time <= (guint32) most_time &&
                       graphene_point_near (&place, &self->click_place, (float) most_distance);

  self->click_time = is_double ? 0 : time;
  self->click_place = place;
  return is_double;
}

/* A double click acts on release, so that what it opens does not take the pointer mid-gesture. */
static void
on_released (PlaitCanvas *self, int n_press, double x, double y, GtkEventController *gesture)
{
  graphene_point_t point = plait_viewport_to_scene (self->viewport, GRAPHENE_POINT_INIT (x, y));
  PlaitSpot spot = plait_viewport_find_spot (self->viewport, GRAPHENE_POINT_INIT (x, y));
  GActionGroup *actions = G_ACTION_GROUP (self->actions);

  if (self->drag->mode > PLAIT_DRAG_PRESSED ||
      !take_click (self, GRAPHENE_POINT_INIT (x, y),
                   gtk_event_controller_get_current_event_time (gesture)))
    return;

  if (spot.card != NULL)
    g_action_group_activate_action (
        actions,
        g_action_group_get_action_enabled (actions, "open-inside") ? "open-inside" : "open", NULL);
  else if (spot.stub == NULL)
    plait_popovers_ask_node (self->popovers, (PlaitNodePlace){ .point = point, .link = spot.link });
}

static PlaitNodePlace
find_drop (PlaitCanvas *self, const GValue *dragged, double x, double y)
{
  const PlaitOffer *offer = dragged != NULL ? g_value_get_pointer (dragged) : NULL;
  PlaitNodePlace how = { .point = plait_viewport_to_scene (self->viewport,
                                                           GRAPHENE_POINT_INIT (x, y)) };

  if (offer != NULL && plait_node_type_can_be_inserted (offer->type))
    how.link = plait_hit_crossed (self->model.scene, how.point);

  /* One card is nearly always selected, but several are selected for a purpose. */
  how.is_fed = g_hash_table_size (plait_document_get_selected_keys (self->model.document)) > 1;

  return how;
}

static GdkDragAction
on_drag_over (PlaitCanvas *self, double x, double y, GtkDropTarget *target)
{
  plait_drag_set_crossed (self->drag,
                          find_drop (self, gtk_drop_target_get_value (target), x, y).link);

  return GDK_ACTION_COPY;
}

static gboolean
on_drop (PlaitCanvas *self, const GValue *value, double x, double y)
{
  plait_place_node (&self->model, g_value_get_pointer (value), find_drop (self, value, x, y));
  gtk_widget_grab_focus (GTK_WIDGET (self));

  return TRUE;
}

void
plait_canvas_init_pointer (PlaitCanvas *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *secondary = gtk_gesture_click_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkDropTarget *drop = gtk_drop_target_new (PLAIT_TYPE_DRAGGED_NODE, GDK_ACTION_COPY);

  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_began), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_moved), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_ended), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (plait_drag_cancel), self->drag);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));

  /* The menu takes the release, so one gesture for both buttons would miss the next click. */
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (secondary), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (secondary, "pressed", G_CALLBACK (on_secondary_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (secondary));

  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));

  gtk_drop_target_set_preload (drop, TRUE);
  g_signal_connect_swapped (drop, "motion", G_CALLBACK (on_drag_over), self);
  g_signal_connect_swapped (drop, "leave", G_CALLBACK (plait_drag_cancel), self->drag);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}
