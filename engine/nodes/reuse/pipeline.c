/* pipeline: runs another pipeline file as if its nodes stood here. engine/pipeline/flat.h does the
 * work.
 *
 *   {"type": "pipeline", "inputs": {"in": "orders"},
 *    "config": {"path": "clean.plait.json", "params": {"least": "5"}}}
 */
#include "engine/pipeline/inner.h"
#include "engine/pipeline/load.h"
#include "engine/run/steps.h"

static const PlaitSetting settings[] = {
  {
      .name = "path",
      .kind = PLAIT_SETTING_PIPELINE_FILE,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("File"),
      .help = N_ ("The pipeline to run. Its Input and Output nodes are this node’s ports."),
  },
  {
      .name = "params",
      .kind = PLAIT_SETTING_PARAMS,
      .label = N_ ("Parameters"),
      .help = N_ (
          "Values for that file’s parameters. In them, ${name} stands for a parameter of this pipeline."),
      .default_help = N_ ("The file’s own values"),
  },
  { .name = NULL },
};

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *path = plait_config_dup_text (config, "path");
  PlaitJsonIter params = plait_json_iter (plait_config_get (config, "params"));

  if (path == NULL)
    return g_strdup (_ ("No file chosen"));

  g_autofree char *file = g_path_get_basename (path);

  /* The parameters need the room. */
  if (plait_config_is_set (config, "params"))
    plait_cut_pipeline_suffix (file);

  GString *line = g_string_new (file);

  while (plait_json_iter_next (&params))
    {
      g_autofree char *name = plait_json_dup_text (params.name);
      g_autofree char *value = plait_json_dup_text (params.value);

      g_string_append_printf (line, " · %s = %s", name, value);
    }
  return g_string_free (line, FALSE);
}

static void
check (const PlaitNode *node, PlaitNodeCheck *check)
{
  if (node->inner != NULL && node->inner->fault != NULL)
    plait_node_check_add (check, node->inner->fault_setting, "%s", node->inner->fault);
  else if (node->inner != NULL && plait_ports_count (node->ports.outputs, PLAIT_PORT_MAIN) == 0)
    for (const PlaitSetting *setting = node->config.common; setting->name != NULL; setting++)
      if (plait_config_is_set (&node->config, setting->name))
        plait_node_check_add (
            check, setting->name,
            _ ("‘%s’ holds for a sub-pipeline’s first output, and this one has none. Set it on a node inside."),
            setting->name);
}

static const PlaitNodeType conduit = {
  .name = "conduit",
  .keeps_records = TRUE,
  .nesting = PLAIT_NESTING_CONDUIT,
  .behaviour = &(const PlaitBehaviour){ .step = plait_stage_pass_on },
};

const PlaitNodeType plait_pipeline_type = {
  .name = "pipeline",
  .label = N_ ("Sub-pipeline"),
  .help = N_ ("Run another pipeline file"),
  .description = N_ (
      "Runs the nodes of another pipeline file as if they stood here, so that one sequence of steps can "
      "be used in many places. That file’s paths start at its own folder. The settings that every node "
      "has hold for the records that leave by the first output."),
  .keywords = N_ ("subpipeline, function, component, reuse"),
  .icon = "plait-pipeline-symbolic",
  .category = PLAIT_CATEGORY_REUSE,
  .is_secondary = TRUE,
  .settings = settings,
  .nesting = PLAIT_NESTING_HOLDER,
  .conduit = &conduit,
  .summarise = summarise,
  .check = check,
};
