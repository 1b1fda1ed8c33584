#include "ui/graph/sub-pipeline.h"

#include "engine/pipeline/load.h"
#include "ui/graph/arrange.h"

/* Replaces @pipeline by what @change, which started from it, leads to. */
static void
finish (PlaitChange *change, PlaitPipeline **pipeline)
{
  plait_pipeline_unref (*pipeline);
  *pipeline = plait_change_finish (change);
}

static void
arrange_inner (PlaitPipeline **inner)
{
  g_autoptr (PlaitScene) scene = plait_scene_new (*inner);
  g_autoptr (PlaitChange) change = plait_change_new (*inner);

  plait_arrange_all (change, scene);
  finish (change, inner);
}

/* The new card takes the place of the leftmost that is gone. */
static void
place_holder (PlaitPipeline *before, PlaitPipeline **outer, const char *id, const char *name)
{
  g_autoptr (PlaitScene) scene = plait_scene_new (before);
  g_autoptr (PlaitChange) change = plait_change_new (*outer);
  graphene_point_t corner = { G_MAXFLOAT, 0 };

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->node != NULL && plait_pipeline_find_node (*outer, card->key) == NULL &&
        card->bounds.origin.x < corner.x)
      {
        corner = card->bounds.origin;
        plait_frames_put (plait_change_get_frames (change), id,
                          card->frame != NULL ? card->frame->key : NULL);
      }

  plait_change_place (change, id, corner);
  if (!g_str_equal (id, name))
    {
      g_autofree char *label = plait_change_make_label (change, name);

      plait_change_take_node (change,
                              plait_node_with_label (plait_change_find_node (change, id), label));
    }
  finish (change, outer);
}

char *
plait_sub_pipeline_make (PlaitPipeline *pipeline,
                         GHashTable *keys,
                         const char *path,
                         PlaitExtraction *parts,
                         GError **error)
{
  g_autoptr (PlaitChange) change = plait_change_new (pipeline);
  g_autofree char *name = g_filename_display_basename (path);

  plait_cut_pipeline_suffix (name);

  g_autofree char *id = plait_change_make_id (change, name);

  if (!plait_pipeline_extract (pipeline, keys, id, path, parts, error))
    return NULL;

  arrange_inner (&parts->inner);
  place_holder (pipeline, &parts->outer, id, name);
  return g_steal_pointer (&id);
}
