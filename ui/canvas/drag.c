#include "ui/canvas/drag.h"

#include "ui/graph/detour.h"
#include "ui/graph/edits.h"
#include "ui/graph/framing.h"

/* In the widget's pixels. */
#define DRAG_THRESHOLD 4
#define SCROLL_EDGE 8
#define SCROLL_STEP 12

PlaitDrag *
plait_drag_new (GtkWidget *cards,
                const PlaitCanvasModel *model,
                PlaitViewport *viewport,
                PlaitPopovers *popovers)
{
  PlaitDrag *self = g_new (PlaitDrag, 1);

  *self = (PlaitDrag){ .cards = cards, .model = model, .viewport = viewport, .popovers = popovers };
  self->widget = gtk_widget_get_parent (cards);

  return self;
}

void
plait_drag_free (PlaitDrag *self)
{
  plait_drag_cancel (self);
  g_free (self);
}

static void
update_cursor (PlaitDrag *self)
{
  const char *name = NULL;

  if (self->mode == PLAIT_DRAG_PAN || self->mode == PLAIT_DRAG_MOVE)
    name = "grabbing";
  else if (self->mode == PLAIT_DRAG_WIRE || self->hovered.stub != NULL)
    name = "crosshair";

  gtk_widget_set_cursor_from_name (self->widget, name);
}

void
plait_drag_set_hovered (PlaitDrag *self, PlaitSpot spot)
{
  PlaitSpot old = self->hovered;

  self->hovered = spot;
  if (spot.stub != old.stub || spot.link != old.link)
    {
      update_cursor (self);
      gtk_widget_queue_draw (self->widget);
    }
}

void
plait_drag_set_crossed (PlaitDrag *self, const PlaitLink *link)
{
  self->crossed = link;
  gtk_widget_queue_draw (self->widget);
}

static void
select_spot (PlaitDrag *self, PlaitSpot spot)
{
  const PlaitCard *card = spot.stub != NULL ? spot.stub->card : spot.card;

  if (spot.link != NULL)
    plait_document_select_wire (self->model->document, spot.link->to->card->key, spot.link->wire);
  else
    plait_document_select (self->model->document, card != NULL ? card->key : NULL);
}

void
plait_drag_select_pressed (PlaitDrag *self, PlaitSpot spot)
{
  if (spot.card != NULL && spot.card->selected)
    plait_document_set_selected (self->model->document, spot.card->key, TRUE);
  else
    select_spot (self, spot);
}

static void
update_band (PlaitDrag *self, graphene_size_t size)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean changed = self->model->selected_link != NULL;

  graphene_rect_init (&self->band, self->start.x, self->start.y, size.width, size.height);
  for (const PlaitCard *card = self->model->scene->cards; card->key != NULL; card++)
    {
      gboolean wanted = plait_rects_meet (&card->bounds, &self->band) ||
                        (self->extends && g_hash_table_contains (self->kept_keys, card->key));

      if (wanted)
        g_hash_table_add (keys, card->key);

      changed |= wanted != card->selected;
    }

  if (changed)
    plait_document_select_keys (self->model->document, keys);
}

static void
shift_selection (PlaitDrag *self, float dx, float dy)
{
  if (dx == 0 && dy == 0)
    return;

  for (PlaitCard *card = self->model->scene->cards; card->key != NULL; card++)
    if (plait_card_is_held (card))
      graphene_rect_offset (&card->bounds, dx, dy);
  plait_scene_fit_frames (self->model->scene);
  plait_scene_plan_detours (self->model->scene);

  self->moved.x += dx;
  self->moved.y += dy;
  gtk_widget_queue_allocate (self->cards);
  gtk_widget_queue_draw (self->cards);
}

static gboolean
can_be_inserted (PlaitDrag *self, const PlaitCard *card)
{
  if (card->node == NULL ||
      g_hash_table_size (plait_document_get_selected_keys (self->model->document)) > 1)
    return FALSE;

  for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
    if (card->links[side]->len > 0 || !plait_node_has_side (card->node, side))
      return FALSE;

  return TRUE;
}

static void
update_move (PlaitDrag *self, graphene_point_t now)
{
  const PlaitCard *card = self->pressed.card;
  /* A frame is off the grid, and its nodes are on it. */
  graphene_point_t at =
      (card->members != NULL ? (const PlaitCard *) card->members->pdata[0] : card)->bounds.origin;

  shift_selection (self, (float) plait_snap (at.x - self->moved.x + now.x - self->start.x) - at.x,
                   (float) plait_snap (at.y - self->moved.y + now.y - self->start.y) - at.y);
  self->crossed = can_be_inserted (self, card) ? plait_hit_crossed (self->model->scene, now) : NULL;
}

static void
finish_move (PlaitDrag *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model->scene->pipeline);
  const PlaitCard *card = self->pressed.card;

  plait_edit_place_selected (change, self->model->scene, 0, 0);
  plait_edit_join_frames (change, self->model->scene);
  if (self->crossed != NULL)
    plait_edit_insert (change, self->crossed, card->key, card->bounds.origin);

  plait_document_apply (self->model->document, change);
}

static void
follow_pointer (PlaitDrag *self)
{
  graphene_point_t now = plait_viewport_to_scene (self->viewport, self->pointer);
  graphene_size_t way = { now.x - self->start.x, now.y - self->start.y };
  float zoom = self->viewport->zoom;

  if (self->mode == PLAIT_DRAG_PAN)
    plait_viewport_pan (self->viewport, way.width * zoom, way.height * zoom);
  else if (self->mode == PLAIT_DRAG_BAND)
    update_band (self, way);
  else if (self->mode == PLAIT_DRAG_MOVE)
    update_move (self, now);
  else if (self->mode == PLAIT_DRAG_WIRE)
    plait_wire_drag_update (&self->wire, self->model->scene, now);

  gtk_widget_queue_draw (self->widget);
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
  PlaitDrag *self = user_data;
  int dx = find_scroll_step (self->pointer.x, gtk_widget_get_width (widget));
  int dy = find_scroll_step (self->pointer.y, gtk_widget_get_height (widget));

  if (dx != 0 || dy != 0)
    {
      plait_viewport_pan (self->viewport, dx, dy);
      follow_pointer (self);
    }

  return G_SOURCE_CONTINUE;
}

static void
begin_moving (PlaitDrag *self)
{
  if (self->pressed.card != NULL)
    {
      self->mode = PLAIT_DRAG_MOVE;
      plait_document_set_selected (self->model->document, self->pressed.card->key, TRUE);
    }
  else if (self->pressed.stub == NULL && self->pressed.link == NULL)
    {
      self->mode = PLAIT_DRAG_BAND;
      self->kept_keys = g_hash_table_ref (plait_document_get_selected_keys (self->model->document));
    }
  else if (plait_wire_drag_begin (&self->wire, self->pressed, self->start, self->extends))
    self->mode = PLAIT_DRAG_WIRE;
  else
    return;

  self->hovered = (PlaitSpot){ 0 };
  self->scroll_tick = gtk_widget_add_tick_callback (self->widget, scroll_at_edge, self, NULL);
  update_cursor (self);
}

void
plait_drag_begin (PlaitDrag *self, graphene_point_t in_widget, gboolean pans, gboolean extends)
{
  plait_drag_cancel (self);
  self->start_in_widget = in_widget;
  self->start = plait_viewport_to_scene (self->viewport, in_widget);
  self->pressed = plait_viewport_find_spot (self->viewport, in_widget);
  self->extends = extends;
  self->mode = pans ? PLAIT_DRAG_PAN : PLAIT_DRAG_PRESSED;

  if (!pans && !extends && self->pressed.card != NULL)
    plait_drag_select_pressed (self, self->pressed);

  update_cursor (self);
}

void
plait_drag_update (PlaitDrag *self, graphene_point_t in_widget)
{
  self->pointer = in_widget;
  if (self->mode == PLAIT_DRAG_PRESSED &&
      graphene_point_distance (&self->start_in_widget, &in_widget, NULL, NULL) >= DRAG_THRESHOLD)
    begin_moving (self);

  follow_pointer (self);
}

void
plait_drag_set_adds (PlaitDrag *self, gboolean adds)
{
  self->wire.adds = adds || self->extends;
  gtk_widget_queue_draw (self->widget);
}

void
plait_drag_cancel (PlaitDrag *self)
{
  if (self->mode == PLAIT_DRAG_MOVE)
    shift_selection (self, -self->moved.x, -self->moved.y);
  if (self->scroll_tick != 0)
    gtk_widget_remove_tick_callback (self->widget, self->scroll_tick);

  self->scroll_tick = 0;
  self->moved = GRAPHENE_POINT_INIT (0, 0);
  g_clear_pointer (&self->kept_keys, g_hash_table_unref);
  g_clear_pointer (&self->wire.barred, g_hash_table_unref);
  self->wire = (PlaitWireDrag){ 0 };
  self->crossed = NULL;
  self->mode = PLAIT_DRAG_NONE;

  update_cursor (self);
  gtk_widget_queue_draw (self->widget);
}

static void
finish_click (PlaitDrag *self)
{
  const PlaitCard *card = self->pressed.card;

  if (!self->extends)
    select_spot (self, self->pressed);
  else if (card != NULL)
    plait_document_set_selected (self->model->document, card->key, !card->selected);
}

char *
plait_drag_finish (PlaitDrag *self)
{
  char *refusal = NULL;

  if (self->mode == PLAIT_DRAG_PRESSED)
    finish_click (self);
  else if (self->mode == PLAIT_DRAG_MOVE)
    finish_move (self);
  else if (self->mode == PLAIT_DRAG_WIRE)
    refusal = plait_wire_drag_finish (&self->wire, self->model, self->popovers);

  plait_drag_cancel (self);

  return refusal;
}
