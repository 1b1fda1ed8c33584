#include "engine/nodes/common/table-input.h"

#include "engine/pipeline/graph.h"
#include "engine/pipeline/params.h"

static gboolean
reads_cells (const PlaitPipeline *pipeline, const PlaitNode *node)
{
  if (node->type == NULL || node->type->reads_cells == NULL || node->bypass)
    return FALSE;

  g_autofree char *setting = plait_config_dup_text (&node->config, "path");
  g_autofree char *path = setting != NULL ? plait_pipeline_resolve_path (pipeline, setting, NULL)
                                          : NULL;

  return node->type->reads_cells (node, path);
}

gboolean
plait_stage_input_has_cells (PlaitStage *stage, guint input)
{
  const PlaitPipeline *pipeline = plait_stage_get_pipeline (stage);
  const GPtrArray *wires = plait_stage_get_node (stage)->wires;

  for (guint i = 0; i < wires->len; i++)
    {
      const PlaitWire *wire = wires->pdata[i];

      if (!g_str_equal (wire->input, plait_stage_get_input_name (stage, input)))
        continue;

      g_autoptr (GPtrArray) upstream = plait_graph_list_upstream (pipeline, wire->from_node);

      for (guint j = 0; j < upstream->len; j++)
        if (reads_cells (pipeline, upstream->pdata[j]))
          return TRUE;
    }

  return FALSE;
}
