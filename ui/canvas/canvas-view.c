/* Which part of the scene is in view: panning and zooming. */

#include <math.h>

#include "ui/canvas/canvas-private.h"

#define MIN_ZOOM 0.01F
#define MAX_ZOOM 3.0F
#define ZOOM_PER_CLICK 1.15
#define PIXELS_PER_CLICK 60

/* The room that is kept between a card and the canvas's edge. */
#define MARGIN 24
/* What fitting leaves free at the foot, where the zoom controls lie. */
#define FOOT 28
/* A pipeline that would be too small to read as a whole opens at this zoom. */
#define READABLE_ZOOM 0.75F
/* Below this a note cannot be read. */
#define NOTE_ZOOM 0.6F

graphene_point_t
plait_canvas_to_scene (PlaitCanvas *self, graphene_point_t in_widget)
{
  return GRAPHENE_POINT_INIT ((in_widget.x - self->origin.x) / self->zoom,
                              (in_widget.y - self->origin.y) / self->zoom);
}

graphene_point_t
plait_canvas_to_widget (PlaitCanvas *self, graphene_point_t point)
{
  return GRAPHENE_POINT_INIT (point.x * self->zoom + self->origin.x,
                              point.y * self->zoom + self->origin.y);
}

static graphene_size_t
get_size (PlaitCanvas *self)
{
  return GRAPHENE_SIZE_INIT (gtk_widget_get_width (GTK_WIDGET (self)),
                             gtk_widget_get_height (GTK_WIDGET (self)));
}

graphene_rect_t
plait_canvas_get_visible (PlaitCanvas *self)
{
  graphene_point_t corner = plait_canvas_to_scene (self, GRAPHENE_POINT_INIT (0, 0));
  graphene_size_t size = get_size (self);

  return GRAPHENE_RECT_INIT (corner.x, corner.y, size.width / self->zoom, size.height / self->zoom);
}

/* Shows @point at @in_widget. The origin is kept on a whole pixel, so that text stays sharp. */
static void
set_view (PlaitCanvas *self, float zoom, graphene_point_t point, graphene_point_t in_widget)
{
  float old_zoom = self->zoom;

  self->zoom = CLAMP (zoom, MIN_ZOOM, MAX_ZOOM);
  self->origin.x = roundf (in_widget.x - point.x * self->zoom);
  self->origin.y = roundf (in_widget.y - point.y * self->zoom);
  self->fit_pending = FALSE;
  gtk_widget_queue_draw (self->plane);

  if (self->zoom != old_zoom)
    g_signal_emit_by_name (self, "zoom-changed");
}

void
plait_canvas_pan (PlaitCanvas *self, double dx, double dy)
{
  set_view (self, self->zoom, GRAPHENE_POINT_INIT (0, 0),
            GRAPHENE_POINT_INIT (self->origin.x + dx, self->origin.y + dy));
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
zoom_about (PlaitCanvas *self, double zoom, graphene_point_t in_widget)
{
  set_view (self, (float) zoom, plait_canvas_to_scene (self, in_widget), in_widget);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static graphene_point_t
get_middle (PlaitCanvas *self)
{
  graphene_size_t size = get_size (self);

  return GRAPHENE_POINT_INIT (size.width / 2, size.height / 2);
}

double
plait_canvas_get_zoom (PlaitCanvas *self)
{
  return self->zoom;
}

void
plait_canvas_zoom_to (PlaitCanvas *self, double zoom)
{
  zoom_about (self, zoom, get_middle (self));
}

/* It waits for the next layout, when its size is known. */
void
plait_canvas_zoom_to_fit (PlaitCanvas *self)
{
  self->fit_pending = TRUE;
  self->is_first_fit = FALSE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static const PlaitCard *
find_note (const PlaitScene *scene)
{
  const PlaitCard *first = scene->cards->len > 0 ? g_ptr_array_index (scene->cards, 0) : NULL;

  return first != NULL && first->node == NULL ? first : NULL;
}

/* Where to centre a view of @room that is near @wanted, and shows no more than it must outside the
 * @length from @start on. */
static float
keep_within (float wanted, float room, float start, float length)
{
  return length <= room ? start + length / 2
                        : CLAMP (wanted, start + room / 2, start + length - room / 2);
}

void
plait_canvas_fit_now (PlaitCanvas *self)
{
  graphene_size_t size = get_size (self);
  graphene_point_t middle = { size.width / 2, (size.height - FOOT) / 2 };
  const PlaitCard *current = plait_canvas_get_current_card (self);
  const PlaitCard *note = find_note (self->scene);
  graphene_size_t room = { size.width - 2 * MARGIN, size.height - FOOT - 2 * MARGIN };
  graphene_rect_t bounds;
  graphene_point_t centre;
  float zoom;

  if (!plait_scene_get_bounds (self->scene, &bounds))
    {
      set_view (self, 1, GRAPHENE_POINT_INIT (0, 0), GRAPHENE_POINT_INIT (0, 0));
      return;
    }

  zoom = fminf (room.width / bounds.size.width, room.height / bounds.size.height);
  zoom = fminf (zoom, 1);
  graphene_rect_get_center (&bounds, &centre);

  if (self->is_first_fit && zoom < PLAIT_DETAIL_ZOOM && current != NULL)
    {
      zoom = READABLE_ZOOM;
      graphene_rect_get_center (&current->bounds, &centre);
    }
  else if (self->is_first_fit && zoom < NOTE_ZOOM && note != NULL)
    {
      zoom = READABLE_ZOOM;
      graphene_rect_get_center (&note->bounds, &centre);
      centre.x = keep_within (centre.x, room.width / zoom, bounds.origin.x, bounds.size.width);
      centre.y = keep_within (centre.y, room.height / zoom, bounds.origin.y, bounds.size.height);
    }

  /* A single column is the start of a pipeline, which needs room to its right. */
  if (bounds.size.width <= PLAIT_CARD_WIDTH)
    middle.x = 2 * MARGIN + zoom * bounds.size.width / 2;

  set_view (self, zoom, centre, middle);
}

/* How far something from @start to @end must move to lie within @room. */
static float
find_shift (float start, float end, float room)
{
  return fmaxf (MARGIN - start, fminf (0, room - MARGIN - end));
}

void
plait_canvas_reveal (PlaitCanvas *self, const PlaitCard *card)
{
  graphene_point_t corner = plait_canvas_to_widget (self, card->bounds.origin);
  graphene_size_t size = get_size (self);

  if (!self->fit_pending)
    plait_canvas_pan (
        self, find_shift (corner.x, corner.x + card->bounds.size.width * self->zoom, size.width),
        find_shift (corner.y, corner.y + card->bounds.size.height * self->zoom,
                    size.height - FOOT));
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
    zoom_about (self, self->zoom * pow (ZOOM_PER_CLICK, -dy / PIXELS_PER_CLICK), self->pointer);
  else if (held & GDK_SHIFT_MASK)
    plait_canvas_pan (self, -dx - dy, 0);
  else
    plait_canvas_pan (self, -dx, -dy);

  return GDK_EVENT_STOP;
}

static void
on_pinch_began (PlaitCanvas *self)
{
  self->pinch_zoom = self->zoom;
}

static void
on_pinch (PlaitCanvas *self, double scale, GtkGesture *gesture)
{
  double x = 0;
  double y = 0;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    zoom_about (self, self->pinch_zoom * scale, GRAPHENE_POINT_INIT (x, y));
}

void
plait_canvas_init_view (PlaitCanvas *self)
{
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);

  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_began), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (pinch));
}
