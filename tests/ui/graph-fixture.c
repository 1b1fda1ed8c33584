#include "tests/ui/graph-fixture.h"

#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"
#include "tests/support/model.h"
#include "ui/graph/arrange.h"
#include "ui/graph/fragment.h"

PlaitScene *
plait_graph_load_in (const char *folder, const char *nodes, const char *layout)
{
  g_autofree char *text = g_strdup_printf ("{'plait':1,'nodes':[%s],'layout':%s}", nodes,
                                           layout != NULL ? layout : "{}");
  g_autofree char *json = plait_model_json (text);
  g_autoptr (PlaitPipeline) pipeline =
      plait_pipeline_load_text (plait_node_types (), plait_span_of_text (json), folder, NULL);
  g_autoptr (PlaitPipeline) arranged = plait_arrange_unplaced (pipeline);

  return plait_scene_new (arranged);
}

PlaitScene *
plait_graph_load (const char *nodes)
{
  return plait_graph_load_in ("/job", nodes, NULL);
}

PlaitScene *
plait_graph_finish (PlaitChange *change)
{
  g_autoptr (PlaitPipeline) pipeline = plait_change_finish (change);

  return plait_scene_new (pipeline);
}

PlaitPipeline *
plait_graph_paste (const PlaitScene *target, const char *text)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (PlaitPipeline) fragment = plait_fragment_read (target->pipeline, text, NULL);

  return plait_fragment_paste (target, fragment, GRAPHENE_POINT_INIT (0, 0), keys);
}

const graphene_rect_t *
plait_bounds_of (const PlaitScene *scene, const char *key)
{
  return &plait_scene_find_card (scene, key)->bounds;
}

void
plait_assert_holds (PlaitPipeline *pipeline, const char *part)
{
  g_autofree char *saved = plait_model_save (pipeline);

  if (strstr (saved, part) == NULL)
    g_error ("%s is not in %s", part, saved);
}

void
plait_assert_gives (PlaitChange *change, const char *part)
{
  g_autoptr (PlaitPipeline) pipeline = plait_change_finish (change);

  plait_assert_holds (pipeline, part);
}

void
plait_assert_no_overlap (const PlaitScene *scene)
{
  for (guint i = 0; i < scene->n_cards; i++)
    for (guint j = 0; j < i; j++)
      g_assert_false (plait_rects_meet (&scene->cards[i].bounds, &scene->cards[j].bounds));
}
