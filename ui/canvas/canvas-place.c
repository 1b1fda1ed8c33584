/* Puts new nodes on the canvas, however they were asked for. */

#include "ui/canvas/canvas-private.h"
#include "ui/graph/edits.h"
#include "ui/graph/hit.h"

G_DEFINE_POINTER_TYPE (PlaitDraggedNode, plait_dragged_node)

static const PlaitCard *
find_outermost_in_view (PlaitCanvas *self, float direction)
{
  graphene_rect_t visible = plait_canvas_get_visible (self);
  const PlaitCard *outermost = NULL;

  for (guint i = 0; i < self->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (self->scene->cards, i);

      if (card->node != NULL && plait_rects_meet (&card->bounds, &visible) &&
          (outermost == NULL ||
           card->bounds.origin.x * direction > outermost->bounds.origin.x * direction))
        outermost = card;
    }

  return outermost;
}

/* Records flow to the right: a source goes under the leftmost node, and any other node to the right
 * of the selected one. */
graphene_point_t
plait_canvas_find_room (PlaitCanvas *self, gboolean has_inputs)
{
  const PlaitCard *beside = has_inputs ? plait_canvas_get_current_card (self) : NULL;
  graphene_point_t start = plait_canvas_to_scene (self, GRAPHENE_POINT_INIT (40, 40));

  if (beside == NULL || beside->node == NULL)
    beside = find_outermost_in_view (self, has_inputs ? 1 : -1);

  if (beside != NULL)
    start = beside->bounds.origin;

  if (beside != NULL && has_inputs && plait_node_has_side (beside->node, PLAIT_CARD_SIDE_OUTPUT))
    start.x += PLAIT_COLUMN_PITCH;

  return plait_hit_free_place (self->scene, start, NULL);
}

/* Where a card's corner goes so that the stub for @how's wire, or else its middle, is at @how's
 * place. */
static graphene_point_t
find_corner (const PlaitQuestion *how)
{
  float inset = PLAIT_CARD_WIDTH / 2.0F;

  if (how->stub != NULL)
    inset = how->stub->side == PLAIT_CARD_SIDE_OUTPUT ? 0 : PLAIT_CARD_WIDTH;

  return GRAPHENE_POINT_INIT (
      plait_snap (how->place.x - inset),
      plait_snap (how->place.y - PLAIT_CARD_HEADER - PLAIT_STUB_PITCH / 2.0F));
}

graphene_point_t
plait_card_get_work_point (graphene_point_t corner)
{
  return GRAPHENE_POINT_INIT (corner.x + PLAIT_CARD_WIDTH / 2.0F,
                              corner.y + PLAIT_CARD_HEADER + PLAIT_STUB_PITCH / 2.0F);
}

void
plait_canvas_add_node (PlaitCanvas *self, const PlaitNodeType *type, const PlaitQuestion *how)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);
  graphene_point_t corner = find_corner (how);
  g_autofree char *id = plait_edit_add_node (change, type, corner);

  if (how->stub != NULL)
    plait_edit_attach (change, how->stub, id);
  else if (how->link != NULL)
    plait_edit_insert (change, how->link, id, corner);
  else if (how->is_fed)
    plait_edit_feed (change, self->scene, plait_document_get_selected_keys (self->document), id);

  plait_canvas_commit (self, change);
  plait_document_reveal_node (self->document, id);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
plait_canvas_place_node (PlaitCanvas *self, const PlaitNodeType *type)
{
  graphene_point_t corner =
      plait_canvas_find_room (self, plait_node_type_has_side (type, PLAIT_CARD_SIDE_INPUT));

  plait_canvas_add_node (
      self, type, &(PlaitQuestion){ .place = plait_card_get_work_point (corner), .is_fed = TRUE });
}

void
plait_canvas_place_sources (PlaitCanvas *self, const char *const *paths, const graphene_point_t *at)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);
  graphene_point_t corner = plait_canvas_find_room (self, FALSE);
  g_autofree char *id = NULL;

  g_return_if_fail (paths[0] != NULL);

  if (at != NULL)
    corner = find_corner (&(PlaitQuestion){ .place = plait_canvas_to_scene (self, *at) });

  for (guint i = 0; paths[i] != NULL; i++)
    {
      corner = plait_hit_free_place (self->scene, corner, NULL);
      g_free (id);
      id = plait_edit_add_source (change, paths[i], corner);
      corner.y += plait_card_height_for_rows (1) + PLAIT_ROW_GAP;
    }

  plait_canvas_commit (self, change);
  plait_document_reveal_node (self->document, id);
}

static PlaitLink *
find_link_for (PlaitCanvas *self, const GValue *dragged, graphene_point_t point)
{
  const PlaitNodeType *type = dragged != NULL ? g_value_get_pointer (dragged) : NULL;

  if (type == NULL || !plait_node_type_has_side (type, PLAIT_CARD_SIDE_INPUT) ||
      !plait_node_type_has_side (type, PLAIT_CARD_SIDE_OUTPUT))
    return NULL;

  return plait_canvas_find_crossed (self, point);
}

static GdkDragAction
on_drag_over (PlaitCanvas *self, double x, double y, GtkDropTarget *target)
{
  graphene_point_t point = plait_canvas_to_scene (self, GRAPHENE_POINT_INIT (x, y));

  self->drag.crossed = find_link_for (self, gtk_drop_target_get_value (target), point);
  gtk_widget_queue_draw (GTK_WIDGET (self));

  return GDK_ACTION_COPY;
}

static gboolean
on_drop (PlaitCanvas *self, const GValue *value, double x, double y)
{
  PlaitQuestion how = { .place = plait_canvas_to_scene (self, GRAPHENE_POINT_INIT (x, y)) };

  how.link = find_link_for (self, value, how.place);
  plait_canvas_add_node (self, g_value_get_pointer (value), &how);

  return TRUE;
}

void
plait_canvas_init_drop (PlaitCanvas *self)
{
  GtkDropTarget *target = gtk_drop_target_new (PLAIT_TYPE_DRAGGED_NODE, GDK_ACTION_COPY);

  gtk_drop_target_set_preload (target, TRUE);
  g_signal_connect_swapped (target, "motion", G_CALLBACK (on_drag_over), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (plait_canvas_end_drag), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
