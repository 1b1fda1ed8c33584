#include "engine/nodes/merge/join/join-losses.h"

#include "engine/base/message.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/resource.h"

/* Whether @writer gets the result of @join, and none of its failed rows. */
static gboolean
gets_result_alone (const PlaitPipeline *pipeline, const PlaitNode *writer, const PlaitNode *join)
{
  g_autoptr (GPtrArray) nodes = plait_graph_list_upstream (pipeline, writer->id);
  gboolean gets_result = FALSE;

  for (guint n = 0; n < nodes->len; n++)
    {
      const GPtrArray *wires = ((const PlaitNode *) nodes->pdata[n])->wires;

      for (guint i = 0; i < wires->len; i++)
        {
          const PlaitWire *wire = wires->pdata[i];

          if (!g_str_equal (wire->from_node, join->id))
            continue;
          if (plait_ports_find (join->ports.outputs, wire->from_port) != 0)
            return FALSE;
          gets_result = TRUE;
        }
    }

  return gets_result;
}

static gboolean
reads_file (const PlaitPipeline *pipeline, const PlaitNode *node, const char *identity)
{
  g_autoptr (GPtrArray) files =
      plait_node_list_resources (node, pipeline, PLAIT_RESOURCE_FILE | PLAIT_RESOURCE_READ);

  for (guint i = 0; i < files->len; i++)
    {
      const PlaitResource *file = files->pdata[i];
      g_auto (GStrv) identities = file->type->list_identities (file->address);

      if (g_strv_contains ((const char *const *) identities, identity))
        return TRUE;
    }

  return FALSE;
}

static gboolean
comes_from_file (PlaitStage *stage, guint side, const char *path)
{
  const PlaitPipeline *pipeline = plait_stage_get_pipeline (stage);
  const GPtrArray *wires = plait_stage_get_node (stage)->wires;
  g_autofree char *identity = plait_file_identify (path);

  for (guint i = 0; i < wires->len && identity != NULL; i++)
    {
      const PlaitWire *wire = wires->pdata[i];

      if (!g_str_equal (wire->input, plait_stage_get_input_name (stage, side)))
        continue;

      g_autoptr (GPtrArray) nodes = plait_graph_list_upstream (pipeline, wire->from_node);

      for (guint n = 0; n < nodes->len; n++)
        if (reads_file (pipeline, nodes->pdata[n], identity))
          return TRUE;
    }

  return FALSE;
}

static void
warn (PlaitStage *stage, guint side, const char *path, guint64 n_rows)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *file = plait_message_escape (plait_span_of_text (name));
  g_autofree char *count = plait_count_to_text (n_rows);
  const char *input = side == PLAIT_A ? "A" : "B";

  plait_stage_warn (
      stage,
      /* Translators: a file, A or B, a count, and A or B again. */
      ngettext (
          "“%s” is read as %s and is replaced, and %s of its rows has no partner, so this "
          "join leaves it out. To keep such rows, choose a ‘method’ that keeps every row of %s.",
          "“%s” is read as %s and is replaced, and %s of its rows have no partner, so this "
          "join leaves them out. To keep such rows, choose a ‘method’ that keeps every row of %s.",
          n_rows),
      file, input, count, input);
}

void
plait_join_warn_of_losses (const PlaitJoinPlan *plan,
                           const PlaitJoinReport *report,
                           PlaitStage *stage)
{
  /* A preview is cached by what is upstream, so it must not depend on a sink. */
  if (!plan->matcher->is_keyed || !plait_stage_may_act (stage))
    return;

  const PlaitPipeline *pipeline = plait_stage_get_pipeline (stage);
  g_autoptr (GPtrArray) outputs =
      plait_pipeline_list_resources (pipeline, PLAIT_RESOURCE_FILE | PLAIT_RESOURCE_WRITTEN);

  for (guint i = 0; i < outputs->len; i++)
    {
      const PlaitResource *output = outputs->pdata[i];

      if (!plait_config_get_flag (&output->node->config, PLAIT_REPLACE_SOURCE_SETTING) ||
          !gets_result_alone (pipeline, output->node, plait_stage_get_node (stage)))
        continue;

      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        {
          guint64 n_lost = report->sides[side].rows - report->sides[side].matched;

          if (n_lost > 0 && plan->sides[side].unmatched_fate != PLAIT_UNMATCHED_KEPT &&
              comes_from_file (stage, side, output->address))
            warn (stage, side, output->address, n_lost);
        }
    }
}
