/* interleave: a fan-in, drawn as a node. */
#include "engine/nodes/merge/inputs.h"
#include "engine/run/steps.h"

static gboolean
interleave_start (PlaitStage *stage, gpointer state, GError **error)
{
  plait_stage_unite_inputs (stage);
  return TRUE;
}

static const PlaitSetting settings[] = {
  { PLAIT_INPUT_NAMES_SETTING },
  { .name = NULL },
};

const PlaitMergeMethod plait_interleave_method = {
  .name = "interleave",
  .label = N_ ("Interleave"),
  .help = N_ ("Takes records from any number of inputs in turn, or as they arrive."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (LINE, A, 3, 6, 22, 19),
                            PLAIT_SHAPE (LINE, B, 3, 32, 22, 19),
                            PLAIT_SHAPE (BLOCK, A, 25, 13, 9, 12),
                            PLAIT_SHAPE (BLOCK, B, 36, 13, 9, 12),
                            PLAIT_SHAPE (BLOCK, A, 47, 13, 9, 12),
                            PLAIT_SHAPE (BLOCK, B, 58, 13, 9, 12)),
  .inputs = PLAIT_MERGE_FAN_IN,
  .settings = settings,
  .behaviour = { 0, interleave_start, plait_stage_pass_on, NULL, plait_column_flow_keep },
};
