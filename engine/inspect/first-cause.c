#include "engine/inspect/first-cause.h"

#include "engine/pipeline/flat.h"

/* A failure comes before a node that is only not set up yet. */
typedef enum
{
  FAULT_NONE, /* Records flow, or will. */
  FAULT_PROBLEM,
  FAULT_BLOCKED,
  FAULT_FAILED,
} Fault;

static Fault
weigh (PlaitPreview *preview, const char *id)
{
  PlaitResult *result = plait_preview_get_result (preview, id);
  PlaitResultState state = result != NULL ? plait_result_get_state (result) : PLAIT_RESULT_READY;

  if (state == PLAIT_RESULT_FAILED)
    return FAULT_FAILED;
  if (state == PLAIT_RESULT_BLOCKED)
    return FAULT_BLOCKED;
  return state == PLAIT_RESULT_PROBLEM ? FAULT_PROBLEM : FAULT_NONE;
}

static const PlaitNode *
find_worst_feeder (PlaitPreview *preview, const PlaitNode *node)
{
  const PlaitPipeline *pipeline = plait_preview_get_pipeline (preview);
  const char *worst = NULL;
  Fault most = FAULT_NONE;

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];
      g_autoptr (PlaitWire) maker = plait_pipeline_find_maker (pipeline, wire->from_node,
                                                               wire->from_port);

      /* One output of a sub-pipeline flows even if a node on the way to another has failed. */
      Fault weight = weigh (preview, maker->from_node) != FAULT_NONE
                         ? weigh (preview, wire->from_node)
                         : FAULT_NONE;

      if (weight > most)
        worst = wire->from_node;
      most = MAX (most, weight);
    }

  return worst != NULL ? plait_pipeline_find_node (pipeline, worst) : NULL;
}

const PlaitNode *
plait_preview_find_first_cause (PlaitPreview *preview, const char *id)
{
  const PlaitPipeline *pipeline = plait_preview_get_pipeline (preview);
  const PlaitNode *node = plait_pipeline_find_node (pipeline, id);
  const PlaitNode *cause = NULL;

  for (guint steps = 0; node != NULL && (node = find_worst_feeder (preview, node)) != NULL; steps++)
    {
      /* The wires form a cycle. */
      if (steps == plait_pipeline_get_n_nodes (pipeline))
        return NULL;
      cause = node;
    }

  return cause;
}

/* It looks no further than a feeder that is not set up, so that asking it of every node in a long
 * chain of those takes no longer than the chain. */
static gboolean
waits_for_failure (PlaitPreview *preview, const char *id)
{
  const PlaitNode *node = plait_pipeline_find_node (plait_preview_get_pipeline (preview), id);
  const PlaitNode *feeder = node != NULL ? find_worst_feeder (preview, node) : NULL;

  if (feeder == NULL || weigh (preview, feeder->id) == FAULT_PROBLEM)
    return FALSE;

  const PlaitNode *cause = plait_preview_find_first_cause (preview, id);

  return cause != NULL && weigh (preview, cause->id) == FAULT_FAILED;
}

gboolean
plait_problem_is_consequence (const PlaitProblem *problem, PlaitPreview *preview)
{
  if (preview == NULL || problem->node == NULL || problem->setting == NULL)
    return FALSE;

  const PlaitNode *node = plait_pipeline_find_node (plait_preview_get_pipeline (preview),
                                                    problem->node);
  const PlaitSetting *setting = node != NULL ? plait_config_find (&node->config, problem->setting)
                                             : NULL;

  if (setting == NULL ||
      (setting->kind != PLAIT_SETTING_PATH && setting->kind != PLAIT_SETTING_PATHS) ||
      plait_config_is_set (&node->config, setting->name))
    return FALSE;

  return waits_for_failure (preview, node->id);
}

gboolean
plait_preview_has_only_consequences (PlaitPreview *preview, const char *id)
{
  const GPtrArray *problems = plait_preview_get_problems (preview);
  guint count = 0;

  if (!waits_for_failure (preview, id))
    return FALSE;

  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = problems->pdata[i];

      if (g_strcmp0 (problem->node, id) != 0)
        continue;
      if (!plait_problem_is_consequence (problem, preview))
        return FALSE;
      count++;
    }

  return count > 0;
}
