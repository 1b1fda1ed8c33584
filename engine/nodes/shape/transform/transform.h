/* What transform's declaration and its work share. */
#pragma once

#include "engine/run/stage.h"

/* In the order in which they are offered: those that clean come first. */
typedef enum
{
  PLAIT_TRANSFORM_TRIM,
  PLAIT_TRANSFORM_CHANGE_CASE,
  PLAIT_TRANSFORM_REPLACE,
  PLAIT_TRANSFORM_CHANGE_KIND,
  PLAIT_TRANSFORM_SPLIT_TEXT,
  PLAIT_TRANSFORM_RENAME,
  PLAIT_TRANSFORM_REMOVE,
  PLAIT_TRANSFORM_KEEP,
  PLAIT_TRANSFORM_MOVE,
  PLAIT_TRANSFORM_SET,
  PLAIT_TRANSFORM_EACH,
  PLAIT_TRANSFORM_FLATTEN,
  PLAIT_N_TRANSFORM_OPS,
} PlaitTransformOp;

extern const PlaitSetting plait_transform_step_settings[];
extern const PlaitBehaviour plait_transform_behaviour;
