#include "ui/canvas/viewport.h"

#include <math.h>

#define MIN_ZOOM 0.01F
#define MAX_ZOOM 3.0F

/* How near the pointer must be, in the widget's pixels. */
#define STUB_REACH 12
#define LINK_REACH 8

/* A pipeline that would be too small to read as a whole opens at this zoom. */
#define READABLE_ZOOM 0.75F
/* With no more cards than this, there is room for all their names at any shape. */
#define FEW_CARDS 40

graphene_point_t
plait_viewport_to_scene (const PlaitViewport *self, graphene_point_t in_widget)
{
  return GRAPHENE_POINT_INIT ((in_widget.x - self->origin.x) / self->zoom,
                              (in_widget.y - self->origin.y) / self->zoom);
}

graphene_point_t
plait_viewport_to_widget (const PlaitViewport *self, graphene_point_t point)
{
  return GRAPHENE_POINT_INIT (point.x * self->zoom + self->origin.x,
                              point.y * self->zoom + self->origin.y);
}

static graphene_size_t
get_size (const PlaitViewport *self)
{
  return GRAPHENE_SIZE_INIT (gtk_widget_get_width (self->widget),
                             gtk_widget_get_height (self->widget));
}

graphene_rect_t
plait_viewport_get_visible (const PlaitViewport *self)
{
  graphene_point_t corner = plait_viewport_to_scene (self, GRAPHENE_POINT_INIT (0, 0));
  graphene_size_t size = get_size (self);

  return GRAPHENE_RECT_INIT (corner.x, corner.y, size.width / self->zoom, size.height / self->zoom);
}

static PlaitCard *
find_chip (const PlaitViewport *self, graphene_point_t in_widget)
{
  graphene_point_t point = { in_widget.x - self->origin.x, in_widget.y - self->origin.y };

  return self->model->overview != NULL ? plait_overview_find_card (self->model->overview, point)
                                       : NULL;
}

PlaitSpot
plait_viewport_find_spot (const PlaitViewport *self, graphene_point_t in_widget)
{
  graphene_point_t point = plait_viewport_to_scene (self, in_widget);
  PlaitCard *chip = find_chip (self, in_widget);
  PlaitSpot spot = { 0 };

  /* A chip may be wider than its card, and has the stubs at its own edges. */
  if (chip != NULL)
    point.x = CLAMP (point.x, chip->bounds.origin.x,
                     chip->bounds.origin.x + chip->bounds.size.width);

  if (self->zoom >= PLAIT_STUB_ZOOM)
    spot.stub = plait_hit_stub (self->model->scene, point, STUB_REACH / sqrtf (self->zoom));
  if (spot.stub == NULL)
    spot.card = chip != NULL ? chip : plait_hit_card (self->model->scene, point);

  /* Wires pass behind notes as well as nodes. */
  if (spot.stub == NULL && spot.card == NULL)
    spot.link = plait_hit_link (self->model->scene, point, LINK_REACH / self->zoom);

  return spot;
}

/* Shows @point at @in_widget. The origin is kept on a whole pixel, so that text stays sharp. */
static void
set_view (PlaitViewport *self, float zoom, graphene_point_t point, graphene_point_t in_widget)
{
  self->zoom = CLAMP (zoom, MIN_ZOOM, MAX_ZOOM);
  self->origin.x = roundf (in_widget.x - point.x * self->zoom);
  self->origin.y = roundf (in_widget.y - point.y * self->zoom);
  self->pending_fit = PLAIT_FIT_NONE;
}

void
plait_viewport_pan (PlaitViewport *self, double dx, double dy)
{
  set_view (self, self->zoom, GRAPHENE_POINT_INIT (0, 0),
            GRAPHENE_POINT_INIT (self->origin.x + dx, self->origin.y + dy));
  gtk_widget_queue_allocate (self->widget);
}

void
plait_viewport_zoom_about (PlaitViewport *self, double zoom, graphene_point_t in_widget)
{
  g_return_if_fail (zoom >= 0);

  set_view (self, (float) zoom, plait_viewport_to_scene (self, in_widget), in_widget);
  gtk_widget_queue_allocate (self->widget);
}

void
plait_viewport_zoom_to (PlaitViewport *self, double zoom)
{
  graphene_size_t size = get_size (self);

  plait_viewport_zoom_about (self, zoom, GRAPHENE_POINT_INIT (size.width / 2, size.height / 2));
}

void
plait_viewport_fit (PlaitViewport *self, PlaitFit fit)
{
  self->pending_fit = fit;
  gtk_widget_queue_allocate (self->widget);
}

/* The centre nearest to @wanted that keeps a view of size @room within @length from @start. */
static float
keep_within (float wanted, float room, float start, float length)
{
  return length <= room ? start + length / 2
                        : CLAMP (wanted, start + room / 2, start + length - room / 2);
}

static void
fit_now (PlaitViewport *self)
{
  graphene_size_t size = get_size (self);
  graphene_point_t middle = { size.width / 2, (size.height - PLAIT_VIEW_FOOT) / 2 };
  const PlaitCard *current = self->model->current;
  const PlaitCard *first = &self->model->scene->cards[0];
  graphene_size_t room = { size.width - 2 * PLAIT_VIEW_MARGIN,
                           size.height - PLAIT_VIEW_FOOT - 2 * PLAIT_VIEW_MARGIN };
  graphene_rect_t bounds = plait_scene_get_bounds (self->model->scene);
  graphene_point_t centre;
  float zoom;

  if (self->model->scene->n_cards == 0)
    {
      set_view (self, 1, GRAPHENE_POINT_INIT (0, 0), GRAPHENE_POINT_INIT (0, 0));
      return;
    }

  zoom = fminf (room.width / bounds.size.width, room.height / bounds.size.height);
  zoom = fminf (zoom, 1);
  graphene_rect_get_center (&bounds, &centre);

  if (self->pending_fit == PLAIT_FIT_READABLE && zoom < PLAIT_STUB_ZOOM && current != NULL &&
      self->model->scene->n_cards > FEW_CARDS)
    {
      zoom = READABLE_ZOOM;
      graphene_rect_get_center (&current->bounds, &centre);
    }
  else if (self->pending_fit == PLAIT_FIT_READABLE && zoom < PLAIT_DETAIL_ZOOM &&
           plait_card_is_note (first) &&
           plait_pipeline_get_file (self->model->scene->pipeline) == NULL)
    {
      zoom = READABLE_ZOOM;
      graphene_rect_get_center (&first->bounds, &centre);
      centre.x = keep_within (centre.x, room.width / zoom, bounds.origin.x, bounds.size.width);
      centre.y = keep_within (centre.y, room.height / zoom, bounds.origin.y, bounds.size.height);
    }

  /* A single column is the start of a pipeline, which needs room to its right. */
  if (bounds.size.width <= PLAIT_CARD_WIDTH)
    middle.x = 2 * PLAIT_VIEW_MARGIN + zoom * bounds.size.width / 2;

  set_view (self, zoom, centre, middle);
}

void
plait_viewport_allocate (PlaitViewport *self, GtkWidget *child)
{
  graphene_size_t size = get_size (self);
  GskTransform *transform;

  if (self->pending_fit != PLAIT_FIT_NONE)
    fit_now (self);

  transform = gsk_transform_scale (gsk_transform_translate (NULL, &self->origin), self->zoom,
                                   self->zoom);
  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_allocate (child, (int) size.width, (int) size.height, -1, transform);
  gtk_widget_queue_draw (child);
}

void
plait_viewport_enter_scene (const PlaitViewport *self, GtkSnapshot *snapshot)
{
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &self->origin);
  gtk_snapshot_scale (snapshot, self->zoom, self->zoom);
}

/* How far something from @start to @end must move to lie within @room. */
static float
find_shift (float start, float end, float room)
{
  return fmaxf (PLAIT_VIEW_MARGIN - start, fminf (0, room - PLAIT_VIEW_MARGIN - end));
}

void
plait_viewport_reveal (PlaitViewport *self, const PlaitCard *card)
{
  graphene_point_t corner = plait_viewport_to_widget (self, card->bounds.origin);
  graphene_size_t size = get_size (self);

  if (self->pending_fit == PLAIT_FIT_NONE)
    plait_viewport_pan (
        self, find_shift (corner.x, corner.x + card->bounds.size.width * self->zoom, size.width),
        find_shift (corner.y, corner.y + card->bounds.size.height * self->zoom,
                    size.height - PLAIT_VIEW_FOOT));
}

static void
on_pinch_began (PlaitViewport *self)
{
  self->pinch_zoom = self->zoom;
}

static void
on_pinch (PlaitViewport *self, double scale, GtkGesture *gesture)
{
  double x = 0;
  double y = 0;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    plait_viewport_zoom_about (self, self->pinch_zoom * scale, GRAPHENE_POINT_INIT (x, y));
}

PlaitViewport *
plait_viewport_new (GtkWidget *widget, const PlaitCanvasModel *model)
{
  PlaitViewport *self = g_new (PlaitViewport, 1);
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  *self = (PlaitViewport){ .widget = widget, .model = model, .zoom = 1 };
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_began), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (pinch));

  return self;
}
