#include "engine/nodes/common/numbered-field.h"

#include "engine/base/message.h"

void
plait_stage_warn_of_numbered_field (PlaitStage *stage, PlaitSpan name)
{
  g_autofree char *shown = plait_message_excerpt (name);

  plait_stage_warn (
      stage,
      _ ("The name “%s” was in use, so the new field has a number after it. Rename one of the two."),
      shown);
}
