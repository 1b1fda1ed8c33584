#include "ui/graph/keeping.h"

#include <glib/gi18n.h>

#include "engine/formats/format.h"
#include "ui/graph/change.h"
#include "ui/graph/hit.h"

PlaitPipeline *
plait_pipeline_with_port_kept (PlaitPipeline *pipeline, const char *id, const char *port)
{
  const PlaitNode *node = plait_pipeline_find_node (pipeline, id);
  int place = node != NULL ? plait_ports_find (node->ports.outputs, port) : -1;

  if (place < 0)
    return plait_pipeline_ref (pipeline);

  const PlaitPort *output = node->ports.outputs->pdata[place];
  const char *setting = NULL;
  const PlaitNodeType *type = plait_node_type_find_by_setting (plait_pipeline_get_types (pipeline),
                                                               PLAIT_SETTING_OUTPUT_FILE, &setting);
  g_autoptr (PlaitChange) change = plait_change_new (pipeline);
  g_autofree char *name = g_strjoin ("-", id, port, NULL);
  g_autofree char *sink_id = plait_change_make_id (change, name);
  g_autofree char *path = g_strconcat (sink_id, plait_default_formats.table->extensions[0], NULL);
  /* Translators: a node, and one of its ports. */
  g_autofree char *title = g_strdup_printf (_ ("%s (%s)"), plait_node_get_title (node),
                                            output->label);
  g_autoptr (PlaitScene) scene = plait_scene_new (pipeline);
  const graphene_rect_t *card = &plait_scene_find_card (scene, id)->bounds;
  graphene_point_t at = { card->origin.x + PLAIT_COLUMN_PITCH, card->origin.y + card->size.height };
  PlaitNode *sink = plait_node_new (type, sink_id);

  plait_node_replace (&sink, plait_node_with_label (sink, title));
  plait_node_replace (&sink, plait_node_with_text_setting (sink, setting, path));
  plait_node_replace (&sink, plait_node_with_wire (sink, "in", id, port));
  plait_change_take_node (change, sink);
  plait_change_place (change, sink_id, plait_hit_free_place (scene, at, NULL));

  return plait_change_finish (change);
}
