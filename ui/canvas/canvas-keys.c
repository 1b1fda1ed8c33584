/* The keys that are not commands: the arrows, Escape and the space bar. */

#include "ui/canvas/canvas-private.h"
#include "ui/graph/edits.h"
#include "ui/graph/flow-order.h"

#define PAN_STEP 60

static gboolean
get_direction (guint key, graphene_point_t *direction)
{
  direction->x = (float) ((key == GDK_KEY_Right) - (key == GDK_KEY_Left));
  direction->y = (float) ((key == GDK_KEY_Down) - (key == GDK_KEY_Up));

  return direction->x != 0 || direction->y != 0;
}

static const PlaitCard *
find_next_card (PlaitCanvas *self, graphene_point_t direction)
{
  const PlaitCard *card = self->model.current;
  const PlaitLink *link = self->model.selected_link;

  if (card != NULL)
    return plait_hit_neighbour (self->model.scene, card, direction);

  if (link != NULL)
    return plait_link_follow (link,
                              direction.x < 0 ? PLAIT_CARD_SIDE_INPUT : PLAIT_CARD_SIDE_OUTPUT);

  return self->model.scene->n_cards > 0 ? &self->model.scene->cards[0] : NULL;
}

static void
step (PlaitCanvas *self, graphene_point_t direction, gboolean extends)
{
  const PlaitCard *next = find_next_card (self, direction);

  /* Someone who steers by the keys wants new nodes beside the selection, not at the pointer. */
  self->has_pointer = FALSE;
  if (next == NULL)
    return;

  if (extends)
    plait_document_set_selected (self->model.document, next->key, TRUE);
  else
    plait_document_select (self->model.document, next->key);

  plait_viewport_reveal (self->viewport, next);
}

static void
nudge (PlaitCanvas *self, graphene_point_t direction)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model.scene->pipeline);

  plait_edit_place_selected (change, self->model.scene, direction.x * PLAIT_GRID_STEP,
                             direction.y * PLAIT_GRID_STEP);
  plait_document_apply (self->model.document, change);
  g_signal_emit_by_name (self->model.document, "reveal");
}

/* Paging reaches even the cards that lie on top of each other, which the arrows cannot. */
static void
page (PlaitCanvas *self, gboolean forwards)
{
  g_autoptr (GPtrArray) cards = plait_scene_list_along_flow (self->model.scene);
  guint index = forwards ? cards->len - 1 : 0;
  const PlaitCard *next;

  if (cards->len == 0)
    return;

  g_ptr_array_find (cards, self->model.current, &index);
  next = cards->pdata[(index + (forwards ? 1 : cards->len - 1)) % cards->len];
  plait_document_reveal_node (self->model.document, next->key);
}

static gboolean
on_key_pressed (PlaitCanvas *self, guint key, guint code, GdkModifierType held)
{
  gboolean is_dragging = self->drag->mode != PLAIT_DRAG_NONE;
  graphene_point_t direction;

  if (key == GDK_KEY_space)
    self->space_held = TRUE;
  else if (key == GDK_KEY_Escape && is_dragging)
    plait_drag_cancel (self->drag);
  else if (key == GDK_KEY_Escape)
    plait_document_select (self->model.document, NULL);
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    page (self, key == GDK_KEY_Page_Down);
  else if (is_dragging || !get_direction (key, &direction))
    return GDK_EVENT_PROPAGATE;
  else if (held & GDK_ALT_MASK)
    plait_viewport_pan (self->viewport, -direction.x * PAN_STEP, -direction.y * PAN_STEP);
  else if (held & GDK_CONTROL_MASK)
    nudge (self, direction);
  else
    step (self, direction, (held & GDK_SHIFT_MASK) != 0);

  return GDK_EVENT_STOP;
}

static void
release_space (PlaitCanvas *self)
{
  self->space_held = FALSE;
}

static void
on_key_released (PlaitCanvas *self, guint key)
{
  if (key == GDK_KEY_space)
    release_space (self);
}

void
plait_canvas_init_keys (PlaitCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);

  g_signal_connect_swapped (focus, "leave", G_CALLBACK (release_space), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}
