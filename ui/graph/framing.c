#include "ui/graph/framing.h"

#include "ui/graph/hit.h"

gboolean
plait_scene_has_selected_node (const PlaitScene *scene)
{
  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->node != NULL && card->selected)
      return TRUE;

  return FALSE;
}

const PlaitCard *
plait_scene_find_selected_frame (const PlaitScene *scene)
{
  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->members != NULL && card->selected)
      return card;

  return NULL;
}

void
plait_edit_gather (PlaitChange *change, const PlaitScene *scene, const char *title)
{
  PlaitFrames *frames = plait_change_get_frames (change);
  const PlaitCard *frame = plait_scene_find_selected_frame (scene);
  const char *key = frame != NULL ? frame->key
                                  : plait_frames_add (frames, PLAIT_SPAN ("{\"title\":\"\"}"));

  if (frame == NULL)
    plait_frames_set_title (frames, key, title);

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->node != NULL && plait_card_is_held (card))
      plait_frames_put (frames, card->key, key);
}

/* Whether @card would still seem to be in its frame once the selected nodes have left that. */
static gboolean
is_surrounded (const PlaitCard *card)
{
  graphene_rect_t rest = { 0 };
  guint n_left = 0;

  for (guint i = 0; i < card->frame->members->len; i++)
    {
      const PlaitCard *member = g_ptr_array_index (card->frame->members, i);

      if (!member->selected)
        graphene_rect_union (n_left++ == 0 ? &member->bounds : &rest, &member->bounds, &rest);
    }

  return n_left > 0 && plait_rects_meet (&rest, &card->bounds);
}

void
plait_edit_ungather (PlaitChange *change, const PlaitScene *scene)
{
  for (PlaitCard *card = scene->cards; card->key != NULL; card++)
    {
      if (card->frame == NULL || !card->selected)
        continue;

      plait_frames_put (plait_change_get_frames (change), card->key, NULL);
      if (is_surrounded (card))
        {
          const graphene_rect_t *area = &card->frame->area;
          graphene_point_t below = { card->bounds.origin.x,
                                     area->origin.y + area->size.height + PLAIT_ROW_GAP };

          /* It moves in the scene too, so that the next one does not take the same place. */
          card->bounds.origin = plait_hit_free_place (scene, below, &card->bounds.size);
          plait_change_place (change, card->key, card->bounds.origin);
        }
    }
}

void
plait_edit_join_frame (PlaitChange *change,
                       const PlaitScene *scene,
                       const char *id,
                       graphene_point_t point)
{
  const PlaitCard *joining = plait_scene_find_card (scene, id);

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->members != NULL && (joining == NULL || card != joining->frame) &&
        graphene_rect_contains_point (&card->area, &point))
      plait_frames_put (plait_change_get_frames (change), id, card->key);
}

void
plait_edit_join_frames (PlaitChange *change, const PlaitScene *scene)
{
  /* Cards that move with a frame come no nearer to it. */
  if (plait_scene_find_selected_frame (scene) != NULL)
    return;

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->node != NULL && card->selected)
      {
        graphene_point_t middle;

        graphene_rect_get_center (&card->bounds, &middle);
        plait_edit_join_frame (change, scene, card->key, middle);
      }
}

GHashTable *
plait_scene_add_members (const PlaitScene *scene, GHashTable *keys)
{
  GHashTable *all = g_hash_table_new (g_str_hash, g_str_equal);

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (g_hash_table_contains (keys, card->key) ||
        (card->frame != NULL && g_hash_table_contains (keys, card->frame->key)))
      g_hash_table_add (all, card->key);

  return all;
}
