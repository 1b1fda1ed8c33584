/* Drags a wire: a new one from either end, or one that is lifted off a stub to move or remove it.
 */

#include <glib/gi18n.h>

#include "ui/canvas/canvas-private.h"
#include "ui/graph/edits.h"
#include "ui/graph/hit.h"

/* A drop need not be as exact as a press. */
#define DROP_REACH 24
#define CROSSING_REACH 36

PlaitLink *
plait_canvas_find_crossed (PlaitCanvas *self, graphene_point_t point)
{
  PlaitLink *link = plait_hit_link (self->scene, point, CROSSING_REACH);

  return link != NULL && !plait_link_is_broken (link) ? link : NULL;
}

static PlaitLink *
find_last_link (const PlaitStub *stub)
{
  const GPtrArray *links = stub->card->links[stub->side];

  for (guint i = links->len; i > 0; i--)
    {
      PlaitLink *link = g_ptr_array_index (links, i - 1);

      if (link->to == stub || link->from == stub)
        return link;
    }

  return NULL;
}

static float
distance_to (const PlaitStub *stub, graphene_point_t point)
{
  graphene_point_t centre = plait_stub_get_point (stub);

  return graphene_point_distance (&centre, &point, NULL, NULL);
}

/* The end that is broken comes loose, or else the one nearer to the pointer. */
static PlaitStub *
choose_anchor (const PlaitLink *link, graphene_point_t point)
{
  if (link->from == NULL || link->from->lost)
    return link->to;

  if (link->to->lost || distance_to (link->to, point) <= distance_to (link->from, point))
    return link->from;

  return link->to;
}

gboolean
plait_canvas_begin_wire (PlaitCanvas *self)
{
  PlaitDrag *drag = &self->drag;
  PlaitStub *stub = drag->pressed.stub;
  PlaitLink *lifted = drag->pressed.link;
  PlaitStub *anchor;

  /* An output may feed many inputs, so dragging from one starts another wire. */
  if (stub != NULL && (stub->lost || (stub->side == PLAIT_CARD_SIDE_INPUT && !drag->extends)))
    lifted = find_last_link (stub);

  anchor = lifted != NULL ? choose_anchor (lifted, drag->start) : stub;
  if (anchor == NULL || anchor->lost)
    return FALSE;

  drag->mode = PLAIT_DRAG_WIRE;
  drag->anchor = anchor;
  drag->lifted = lifted;
  drag->barred = plait_stub_list_barred (anchor);

  return TRUE;
}

/* Dropping on a card's body takes its first unwired input, or its first output. */
static PlaitStub *
choose_stub (const PlaitCard *card, PlaitCardSide side)
{
  const GPtrArray *stubs = card->stubs[side];

  for (guint i = 0; side == PLAIT_CARD_SIDE_INPUT && i < stubs->len; i++)
    if (((PlaitStub *) g_ptr_array_index (stubs, i))->n_links == 0)
      return g_ptr_array_index (stubs, i);

  return stubs->len > 0 ? g_ptr_array_index (stubs, 0) : NULL;
}

void
plait_canvas_update_wire (PlaitCanvas *self)
{
  PlaitDrag *drag = &self->drag;
  PlaitStub *stub = plait_hit_stub (self->scene, drag->now, DROP_REACH);
  const PlaitCard *card = plait_hit_card (self->scene, drag->now);

  if (stub != NULL && stub->side != drag->anchor->side)
    drag->goal = stub;
  else if (stub == NULL && card != NULL && card != drag->anchor->card)
    drag->goal = choose_stub (card, plait_side_opposite (drag->anchor->side));
  else
    drag->goal = NULL;
}

static void
refuse (PlaitCanvas *self, const PlaitStub *one, const PlaitStub *other)
{
  const PlaitStub *from = one->side == PLAIT_CARD_SIDE_OUTPUT ? one : other;
  const PlaitStub *to = one->side == PLAIT_CARD_SIDE_OUTPUT ? other : one;
  const char *fed = plait_node_get_title (to->card->node);
  g_autofree char *message = NULL;

  if (other->lost)
    message = g_strdup_printf (_ ("With its present settings that node has no port “%s”"),
                               other->name);
  else if (from->card == to->card)
    message = g_strdup_printf (_ ("“%s” cannot feed itself"), fed);
  else
    message = g_strdup_printf (_ ("That would make a cycle: “%s” already feeds “%s”"), fed,
                               plait_node_get_title (from->card->node));

  g_signal_emit_by_name (self, "message", message);
}

static void
finish_without_goal (PlaitCanvas *self)
{
  const PlaitDrag *drag = &self->drag;
  const PlaitStub *stub = plait_hit_stub (self->scene, drag->now, DROP_REACH);
  const PlaitCard *card = stub != NULL ? stub->card : plait_hit_card (self->scene, drag->now);

  if (card != NULL && card->node != NULL)
    {
      if (card != drag->anchor->card)
        g_signal_emit_by_name (
            self, "message", _ ("A wire goes from an output, on the right of a node, to an input"));
    }
  else if (drag->lifted != NULL)
    {
      g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);

      plait_edit_disconnect (change, drag->lifted);
      plait_canvas_commit (self, change);
    }
  else
    plait_canvas_ask_node (self, (PlaitQuestion){ .place = drag->now, .stub = drag->anchor });
}

void
plait_canvas_finish_wire (PlaitCanvas *self)
{
  const PlaitDrag *drag = &self->drag;
  const PlaitLink *lifted = drag->lifted;
  g_autoptr (PlaitChange) change = NULL;

  if (drag->goal == NULL)
    {
      finish_without_goal (self);
      return;
    }

  if (lifted != NULL && (drag->goal == lifted->from || drag->goal == lifted->to))
    return;

  if (!plait_stubs_fit (drag->anchor, drag->barred, drag->goal))
    {
      refuse (self, drag->anchor, drag->goal);
      return;
    }

  change = plait_change_new (self->scene->pipeline);
  if (lifted != NULL)
    plait_edit_disconnect (change, lifted);

  plait_edit_connect (change, drag->anchor, drag->goal);
  plait_canvas_commit (self, change);
}
