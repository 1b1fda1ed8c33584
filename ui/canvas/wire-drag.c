#include "ui/canvas/wire-drag.h"

#include <glib/gi18n.h>

#include "ui/graph/edits.h"

/* A drop need not be as exact as a press. */
#define DROP_REACH 24

/* The end that is broken comes loose, or else the one nearer to the pointer. */
static PlaitStub *
choose_anchor (const PlaitLink *link, graphene_point_t point)
{
  if (link->from == NULL || link->from->lost)
    return link->to;

  if (link->to->lost ||
      plait_stub_get_distance (link->to, point) <= plait_stub_get_distance (link->from, point))
    return link->from;

  return link->to;
}

gboolean
plait_wire_drag_begin (PlaitWireDrag *drag,
                       PlaitSpot pressed,
                       graphene_point_t point,
                       gboolean adds)
{
  PlaitStub *stub = pressed.stub;
  PlaitLink *lifted = pressed.link;
  PlaitStub *anchor;

  /* An output may feed many inputs, so dragging from one starts another wire. */
  if (stub != NULL && (stub->lost || (stub->side == PLAIT_CARD_SIDE_INPUT && !adds)))
    lifted = stub->last_link;

  anchor = lifted != NULL ? choose_anchor (lifted, point) : stub;
  if (anchor == NULL || anchor->lost)
    return FALSE;

  drag->anchor = anchor;
  drag->lifted = lifted;
  drag->adds = adds;
  drag->barred = plait_stub_list_barred (anchor);

  return TRUE;
}

/* Dropping on a card's body takes its first output, its first unwired input, or else the input that
 * is nearest. */
static PlaitStub *
choose_stub (const PlaitCard *card, PlaitCardSide side, graphene_point_t point)
{
  PlaitStub *nearest = NULL;

  for (guint i = 0; i < card->stubs[side]->len; i++)
    {
      PlaitStub *stub = g_ptr_array_index (card->stubs[side], i);

      if (side == PLAIT_CARD_SIDE_OUTPUT || stub->n_links == 0)
        return stub;
      if (nearest == NULL ||
          plait_stub_get_distance (stub, point) < plait_stub_get_distance (nearest, point))
        nearest = stub;
    }

  return nearest;
}

void
plait_wire_drag_update (PlaitWireDrag *drag, const PlaitScene *scene, graphene_point_t point)
{
  PlaitStub *stub = plait_hit_stub (scene, point, DROP_REACH);
  const PlaitCard *card = plait_hit_card (scene, point);

  drag->end = point;
  if (stub != NULL && stub->side != drag->anchor->side)
    drag->goal = stub;
  else if (stub == NULL && card != NULL && card != drag->anchor->card)
    drag->goal = choose_stub (card, plait_side_opposite (drag->anchor->side), point);
  else
    drag->goal = NULL;
}

const PlaitStub *
plait_wire_drag_get_replaced (const PlaitWireDrag *drag)
{
  if (drag->goal == NULL || drag->adds || !plait_stub_is_replaced (drag->goal) ||
      !plait_stubs_fit (drag->anchor, drag->barred, drag->goal) ||
      (drag->lifted != NULL && drag->lifted->to == drag->goal))
    return NULL;

  return drag->goal;
}

static char *
explain_refusal (PlaitStub *anchor, PlaitStub *goal)
{
  PlaitLink link = plait_link_between (anchor, goal);

  if (goal->lost)
    return g_strdup_printf (_ ("With its present settings that node has no port “%s”"), goal->name);

  if (goal->card == anchor->card)
    return g_strdup_printf (_ ("“%s” cannot feed itself"), goal->card->text);

  return g_strdup_printf (_ ("That would make a cycle: “%s” already feeds “%s”"),
                          link.to->card->text, link.from->card->text);
}

/* Takes out the lifted wire and makes the new one, where there are such. */
static void
rewire (const PlaitWireDrag *drag, const PlaitCanvasModel *model)
{
  g_autoptr (PlaitChange) change = plait_change_new (model->scene->pipeline);

  if (drag->lifted != NULL)
    plait_edit_disconnect (change, drag->lifted);
  if (plait_wire_drag_get_replaced (drag) != NULL)
    plait_edit_unwire (change, drag->goal);
  if (drag->goal != NULL)
    plait_edit_connect (change, drag->anchor, drag->goal);

  plait_document_apply (model->document, change);
}

static char *
finish_without_goal (const PlaitWireDrag *drag,
                     const PlaitCanvasModel *model,
                     PlaitPopovers *popovers)
{
  const PlaitStub *stub = plait_hit_stub (model->scene, drag->end, DROP_REACH);
  const PlaitCard *card = stub != NULL ? stub->card : plait_hit_card (model->scene, drag->end);

  if (card == drag->anchor->card)
    return NULL;

  if (card != NULL && card->node != NULL)
    return g_strdup (_ ("A wire goes from an output, on the right of a node, to an input"));

  if (drag->lifted != NULL)
    rewire (drag, model);
  else
    plait_popovers_ask_node (popovers,
                             (PlaitNodePlace){ .point = drag->end, .stub = drag->anchor });

  return NULL;
}

char *
plait_wire_drag_finish (const PlaitWireDrag *drag,
                        const PlaitCanvasModel *model,
                        PlaitPopovers *popovers)
{
  if (drag->goal == NULL)
    return finish_without_goal (drag, model, popovers);

  if (drag->lifted != NULL && (drag->goal == drag->lifted->from || drag->goal == drag->lifted->to))
    return NULL;

  if (!plait_stubs_fit (drag->anchor, drag->barred, drag->goal))
    return explain_refusal (drag->anchor, drag->goal);

  rewire (drag, model);

  return NULL;
}
