/* Keeps the first or the last record of each key, which needs no clusters. */
#include "engine/nodes/shape/dedupe/dedupe.h"

#include "engine/nodes/common/repeat-router.h"

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  gboolean keeps_last = plait_config_get_choice (plait_stage_get_config (stage), "keep") ==
                        PLAIT_DEDUPE_KEEP_LAST;

  plait_repeat_router_init (
      state, stage, PLAIT_ROW_KEYS_OR_WHOLE_ROW,
      plait_repeats_new (stage, keeps_last ? PLAIT_KEEP_LAST : PLAIT_KEEP_FIRST));
  return TRUE;
}

const PlaitBehaviour plait_repeats_behaviour = { sizeof (PlaitRepeatRouter), start,
                                                 plait_repeat_router_step,
                                                 plait_repeat_router_clear, NULL };
