#include "ui/widgets/reorder.h"

#define NUMBER_KEY "plait-reorder-number" /* On an item: its number from 1. */
#define ITEM_KEY "plait-reorder-item"     /* On a handle. */
#define REORDER_KEY "plait-reorder"

/* Within this of the top or the bottom, a drag scrolls by a share of how far within it is. */
#define EDGE 20
#define SCROLL_SHARE 0.25

/* It belongs to its area. The widgets are weak, since a list view drops its rows as it scrolls. */
typedef struct
{
  GtkWidget *area;
  PlaitMoveFunc move;
  gpointer owner;

  int from;
  GtkWidget *dragged;
  GtkWidget *target;
  GtkWidget *scroller;
  double y;   /* The pointer's, in the scroller. */
  guint tick; /* Set once the pointer has gone far enough to be dragging. */
} Reorder;

void
plait_reorder_mark (GtkWidget *item, GtkWidget *handle, int index)
{
  g_object_set_data (G_OBJECT (item), NUMBER_KEY, GINT_TO_POINTER (MAX (index + 1, 0)));
  g_object_set_data (G_OBJECT (handle), ITEM_KEY, index >= 0 ? item : NULL);
}

static int
get_index (GtkWidget *item)
{
  return item != NULL ? GPOINTER_TO_INT (g_object_get_data (G_OBJECT (item), NUMBER_KEY)) - 1 : -1;
}

/* The item whose handle is or holds @widget, or NULL. */
static GtkWidget *
find_item (Reorder *self, GtkWidget *widget)
{
  for (; widget != NULL && widget != self->area && !GTK_IS_POPOVER (widget);
       widget = gtk_widget_get_parent (widget))
    if (g_object_get_data (G_OBJECT (widget), ITEM_KEY) != NULL)
      return g_object_get_data (G_OBJECT (widget), ITEM_KEY);
  return NULL;
}

static void
find_nearest (Reorder *self, GtkWidget *parent, GtkWidget **nearest, double *least)
{
  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      graphene_rect_t box;

      if (!gtk_widget_get_mapped (child))
        continue;

      if (get_index (child) < 0)
        find_nearest (self, child, nearest, least);
      else if (gtk_widget_compute_bounds (child, self->scroller, &box))
        {
          double distance = MAX (box.origin.y - self->y, self->y - box.origin.y - box.size.height);

          *nearest = distance < *least ? child : *nearest;
          *least = MIN (distance, *least);
        }
    }
}

static void
set_target (Reorder *self, GtkWidget *target)
{
  if (target == self->target)
    return;

  if (self->target != NULL)
    {
      gtk_widget_remove_css_class (self->target, "drop-before");
      gtk_widget_remove_css_class (self->target, "drop-after");
    }

  g_set_weak_pointer (&self->target, target);
  if (target != NULL && get_index (target) != self->from)
    gtk_widget_add_css_class (target,
                              get_index (target) < self->from ? "drop-before" : "drop-after");
}

static void
aim (Reorder *self)
{
  GtkWidget *nearest = NULL;
  double least = G_MAXDOUBLE;

  find_nearest (self, self->area, &nearest, &least);
  set_target (self, nearest);
}

static gboolean
scroll_at_edges (GtkWidget *area, GdkFrameClock *clock, gpointer data)
{
  Reorder *self = data;
  GtkAdjustment *place = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));
  double beyond = self->y - CLAMP (self->y, EDGE, gtk_widget_get_height (self->scroller) - EDGE);

  aim (self);
  gtk_adjustment_set_value (place, gtk_adjustment_get_value (place) + beyond * SCROLL_SHARE);
  return G_SOURCE_CONTINUE;
}

static void
on_drag_begin (Reorder *self, double x, double y, GtkGesture *gesture)
{
  g_set_weak_pointer (&self->dragged,
                      find_item (self, gtk_widget_pick (self->area, x, y, GTK_PICK_DEFAULT)));
  self->from = get_index (self->dragged);
  if (self->dragged == NULL)
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
  else
    self->scroller = gtk_widget_get_ancestor (self->dragged, GTK_TYPE_SCROLLED_WINDOW);
}

static void
on_drag_update (Reorder *self, double across, double down, GtkGesture *gesture)
{
  graphene_point_t pointer;
  double x = 0;
  double y = 0;

  if (self->tick == 0)
    {
      if (self->dragged == NULL || !gtk_drag_check_threshold (self->area, 0, 0, 0, (int) down))
        return;

      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      gtk_widget_add_css_class (self->dragged, "dragged");
      self->tick = gtk_widget_add_tick_callback (self->area, scroll_at_edges, self, NULL);
    }

  gtk_gesture_get_point (gesture, gtk_gesture_get_last_updated_sequence (gesture), &x, &y);
  if (gtk_widget_compute_point (self->area, self->scroller,
                                &GRAPHENE_POINT_INIT ((float) x, (float) y), &pointer))
    self->y = pointer.y;
  aim (self);
}

static void
stop (Reorder *self)
{
  if (self->tick != 0)
    gtk_widget_remove_tick_callback (self->area, self->tick);
  if (self->dragged != NULL)
    gtk_widget_remove_css_class (self->dragged, "dragged");

  self->tick = 0;
  g_clear_weak_pointer (&self->dragged);
  set_target (self, NULL);
}

static void
on_drag_end (Reorder *self)
{
  int to = get_index (self->target);

  stop (self);
  if (to >= 0 && to != self->from)
    self->move (self->owner, (guint) self->from, (guint) to);
}

static gboolean
on_key_pressed (Reorder *self, guint key, guint code, GdkModifierType state)
{
  int from = get_index (find_item (self, gtk_root_get_focus (gtk_widget_get_root (self->area))));

  if (key == GDK_KEY_Escape && self->tick != 0)
    {
      stop (self);
      return TRUE;
    }

  if (from < 0 || (key != GDK_KEY_Up && key != GDK_KEY_Down) ||
      (state & gtk_accelerator_get_default_mod_mask ()) != GDK_ALT_MASK)
    return FALSE;

  if (key == GDK_KEY_Down || from > 0)
    self->move (self->owner, (guint) from, (guint) (key == GDK_KEY_Up ? from - 1 : from + 1));
  return TRUE;
}

static void
reorder_free (gpointer data)
{
  Reorder *self = data;

  g_clear_weak_pointer (&self->dragged);
  g_clear_weak_pointer (&self->target);
  g_free (self);
}

void
plait_reorder_attach (GtkWidget *area, PlaitMoveFunc move, gpointer owner)
{
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();
  Reorder *self = g_new (Reorder, 1);

  *self = (Reorder){ .area = area, .move = move, .owner = owner };
  g_object_set_data_full (G_OBJECT (area), REORDER_KEY, self, reorder_free);

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (stop), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);

  /* A handle may be a button, which would keep the press to itself. */
  gtk_event_controller_set_propagation_phase (drag, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (area, drag);
  gtk_widget_add_controller (area, keys);
}
