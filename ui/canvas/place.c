#include "ui/canvas/place.h"

#include "engine/inspect/source-reading.h"
#include "ui/document/document-proposals.h"
#include "ui/graph/edits.h"
#include "ui/graph/framing.h"

static const PlaitCard *
find_outermost (const PlaitScene *scene, graphene_rect_t visible, float direction)
{
  const PlaitCard *outermost = NULL;

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->node != NULL && plait_rects_meet (&card->bounds, &visible) &&
        (outermost == NULL ||
         card->bounds.origin.x * direction > outermost->bounds.origin.x * direction))
      outermost = card;

  return outermost;
}

static const PlaitCard *
find_last_selected (const PlaitCanvasModel *model)
{
  const PlaitCard *last = model->current;

  for (const PlaitCard *card = model->scene->cards; last != NULL && card->key != NULL; card++)
    if (card->selected && card->node != NULL && card->bounds.origin.x > last->bounds.origin.x)
      last = card;

  return last;
}

/* Records flow to the right: a source goes under the leftmost node, and any other node to the right
 * of the selected ones. */
graphene_point_t
plait_place_find_room (const PlaitCanvasModel *model,
                       const PlaitViewport *viewport,
                       gboolean has_inputs)
{
  const PlaitCard *beside = has_inputs ? find_last_selected (model) : NULL;
  graphene_point_t start = plait_viewport_to_scene (viewport, GRAPHENE_POINT_INIT (40, 40));

  if (beside == NULL || beside->node == NULL)
    beside = find_outermost (model->scene, plait_viewport_get_visible (viewport),
                             has_inputs ? 1 : -1);

  if (beside != NULL)
    start = beside->bounds.origin;

  if (beside != NULL && has_inputs && plait_node_has_side (beside->node, PLAIT_CARD_SIDE_OUTPUT))
    start.x += PLAIT_COLUMN_PITCH;

  return plait_place_get_point (plait_hit_free_place (model->scene, start, NULL));
}

/* The corner of a card whose stub for @how's wire, or else whose middle, is at @how's point. */
static graphene_point_t
find_corner (PlaitNodePlace how)
{
  float inset = PLAIT_CARD_WIDTH / 2.0F;

  if (how.stub != NULL)
    inset = how.stub->side == PLAIT_CARD_SIDE_OUTPUT ? 0 : PLAIT_CARD_WIDTH;

  return GRAPHENE_POINT_INIT (
      plait_snap (how.point.x - inset),
      plait_snap (how.point.y - PLAIT_CARD_HEADER - PLAIT_STUB_PITCH / 2.0F));
}

graphene_point_t
plait_place_get_point (graphene_point_t corner)
{
  return GRAPHENE_POINT_INIT (corner.x + PLAIT_CARD_WIDTH / 2.0F,
                              corner.y + PLAIT_CARD_HEADER + PLAIT_STUB_PITCH / 2.0F);
}

void
plait_place_node (const PlaitCanvasModel *model, const PlaitOffer *offer, PlaitNodePlace how)
{
  g_autoptr (PlaitChange) change = plait_change_new (model->scene->pipeline);
  graphene_point_t corner = find_corner (how);
  g_autofree char *id = plait_edit_add_offer (change, offer, corner);

  plait_edit_join_frame (change, model->scene, id, how.point);
  if (how.stub != NULL)
    plait_edit_attach (change, how.stub, id);
  else if (how.link != NULL)
    plait_edit_insert (change, how.link, id, corner);
  else if (how.is_fed)
    plait_edit_feed (change, model->scene, plait_document_get_selected_keys (model->document), id);

  plait_document_apply (model->document, change);
  plait_document_reveal_node (model->document, id);
}

void
plait_place_sources (const PlaitCanvasModel *model,
                     const char *const *paths,
                     graphene_point_t point)
{
  g_autoptr (PlaitChange) change = plait_change_new (model->scene->pipeline);
  graphene_point_t corner = find_corner ((PlaitNodePlace){ .point = point });
  g_autoptr (GPtrArray) ids = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *last = NULL;

  g_return_if_fail (paths != NULL && paths[0] != NULL);

  for (guint i = 0; paths[i] != NULL; i++)
    {
      corner = plait_hit_free_place (model->scene, corner, NULL);
      g_free (last);
      last = plait_edit_add_source (change, paths[i], corner);
      if (plait_node_is_source (plait_change_find_node (change, last)))
        g_ptr_array_add (ids, g_strdup (last));
      corner.y += plait_card_height_for_rows (1) + PLAIT_ROW_GAP;
    }

  plait_document_apply (model->document, change);
  plait_document_propose (model->document, (const char *const *) ids->pdata);
  plait_document_reveal_node (model->document, last);
}
