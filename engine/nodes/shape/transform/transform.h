/* What transform's declaration and its work share. */
#pragma once

#include "engine/run/stage.h"

/* In the order of a step's "op" choices. */
typedef enum
{
  PLAIT_TRANSFORM_SET,
  PLAIT_TRANSFORM_RENAME,
  PLAIT_TRANSFORM_REMOVE,
  PLAIT_TRANSFORM_KEEP,
  PLAIT_TRANSFORM_FLATTEN,
} PlaitTransformOp;

extern const PlaitBehaviour plait_transform_behaviour;
