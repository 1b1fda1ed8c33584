/* output: an output port of the file that it is in, named by its id. On its own it keeps nothing.
 *
 *   {"id": "rejects", "type": "output", "inputs": {"in": "check.fail"}}
 */
#include "engine/run/steps.h"

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  plait_ports_add_in (ports);
}

static char *
summarise (const PlaitConfig *config)
{
  return g_strdup (_ ("To the outer pipeline"));
}

const PlaitNodeType plait_output_type = {
  .name = "output",
  .label = N_ ("Output"),
  .help = N_ ("A way out of a sub-pipeline"),
  .description = N_ (
      "Where this file is used as a sub-pipeline, the records that come here leave by a port that has "
      "this node’s id. While the file runs on its own, they go no further."),
  .icon = "plait-output-symbolic",
  .category = PLAIT_CATEGORY_REUSE,
  .is_secondary = TRUE,
  .nesting = PLAIT_NESTING_OUTPUT,
  .keeps_records = TRUE,
  .list_ports = list_ports,
  .summarise = summarise,
  .behaviour = &(const PlaitBehaviour){ .step = plait_stage_pass_on },
};
