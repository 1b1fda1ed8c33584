/* What compare's declaration and its work share. */
#pragma once

#include "engine/run/stage.h"

typedef enum
{
  PLAIT_COMPARE_SAME,
  PLAIT_COMPARE_CHANGED,
  PLAIT_COMPARE_ONLY_A,
  PLAIT_COMPARE_ONLY_B,
} PlaitComparePort;

extern const PlaitBehaviour plait_compare_behaviour;
