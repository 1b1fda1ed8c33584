/* Selects cards with a rubber band, and moves those that are selected. While they are dragged they
 * move in the scene alone; the document hears of it once, on the drop. */

#include "ui/canvas/canvas-private.h"
#include "ui/graph/edits.h"

void
plait_canvas_begin_band (PlaitCanvas *self)
{
  self->drag.mode = PLAIT_DRAG_BAND;
  self->drag.kept_keys = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; self->drag.extends && i < self->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (self->scene->cards, i);

      if (plait_canvas_is_selected (self, card))
        g_hash_table_add (self->drag.kept_keys, card->key);
    }
}

graphene_rect_t
plait_canvas_get_band (PlaitCanvas *self)
{
  const PlaitDrag *drag = &self->drag;
  graphene_rect_t band;

  graphene_rect_init (&band, drag->start.x, drag->start.y, drag->now.x - drag->start.x,
                      drag->now.y - drag->start.y);

  return band;
}

void
plait_canvas_update_band (PlaitCanvas *self)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
  graphene_rect_t band = plait_canvas_get_band (self);
  gboolean changed = plait_canvas_get_selected_link (self) != NULL;

  for (guint i = 0; i < self->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (self->scene->cards, i);
      gboolean wanted = plait_rects_meet (&card->bounds, &band) ||
                        g_hash_table_contains (self->drag.kept_keys, card->key);

      if (wanted)
        g_hash_table_add (keys, card->key);

      changed |= wanted != plait_canvas_is_selected (self, card);
    }

  if (changed)
    plait_document_select_keys (self->document, keys);
}

void
plait_canvas_shift_selection (PlaitCanvas *self, graphene_point_t distance)
{
  for (guint i = 0; i < self->scene->cards->len; i++)
    {
      PlaitCard *card = g_ptr_array_index (self->scene->cards, i);

      if (plait_canvas_is_selected (self, card))
        graphene_rect_offset (&card->bounds, distance.x, distance.y);
    }

  gtk_widget_queue_allocate (self->plane);
  gtk_widget_queue_draw (self->plane);
}

void
plait_canvas_place_selection (PlaitCanvas *self, PlaitChange *change)
{
  for (guint i = 0; i < self->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (self->scene->cards, i);

      if (plait_canvas_is_selected (self, card))
        plait_change_place (change, card->key, card->bounds.origin);
    }
}

static gboolean
can_be_inserted (PlaitCanvas *self, const PlaitCard *card)
{
  if (card->node == NULL ||
      g_hash_table_size (plait_document_get_selected_keys (self->document)) > 1)
    return FALSE;

  for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
    if (card->links[side]->len > 0 || !plait_node_has_side (card->node, side))
      return FALSE;

  return TRUE;
}

void
plait_canvas_update_move (PlaitCanvas *self)
{
  PlaitDrag *drag = &self->drag;
  const PlaitCard *card = drag->pressed.card;
  graphene_point_t at = card->bounds.origin;
  graphene_point_t step = {
    (float) plait_snap (at.x - drag->moved.x + drag->now.x - drag->start.x) - at.x,
    (float) plait_snap (at.y - drag->moved.y + drag->now.y - drag->start.y) - at.y,
  };

  plait_canvas_shift_selection (self, step);
  drag->moved.x += step.x;
  drag->moved.y += step.y;
  drag->crossed = can_be_inserted (self, card) ? plait_canvas_find_crossed (self, drag->now) : NULL;
}

void
plait_canvas_finish_move (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);
  const PlaitCard *card = self->drag.pressed.card;

  plait_canvas_place_selection (self, change);
  if (self->drag.crossed != NULL)
    plait_edit_insert (change, self->drag.crossed, card->key, card->bounds.origin);

  plait_canvas_commit (self, change);
}
