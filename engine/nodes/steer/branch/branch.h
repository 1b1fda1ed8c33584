/* What branch's declaration and its work share. */
#pragma once

#include "engine/run/stage.h"

/* In the order of a handler's "kind" choices. */
typedef enum
{
  PLAIT_HANDLER_LOG,
  PLAIT_HANDLER_COUNT,
  PLAIT_HANDLER_COMMAND,
} PlaitHandlerKind;

extern const PlaitBehaviour plait_branch_behaviour;
