/* What branch's declaration and its work share. */
#pragma once

#include "engine/run/stage.h"

typedef enum
{
  PLAIT_HANDLER_LOG,
  PLAIT_HANDLER_COUNT,
  PLAIT_HANDLER_COMMAND,
  PLAIT_N_HANDLER_KINDS,
} PlaitHandlerKind;

extern const PlaitBehaviour plait_branch_behaviour;
