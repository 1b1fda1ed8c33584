/* interleave: a fan-in, drawn as a node. */
#include "engine/nodes/merge/merge.h"
#include "engine/run/steps.h"

static gboolean
interleave_start (PlaitStage *stage, gpointer state, GError **error)
{
  plait_stage_unite_inputs (stage);
  return TRUE;
}

const PlaitBehaviour plait_interleave_behaviour = {
  .start = interleave_start,
  .step = plait_stage_pass_on,
  .derive_columns = plait_column_flow_keep,
};
