/* A variant is a choice that brings settings of its own, such as a file format or a merge method.
 * It is declared beside its code, and joins its node type's settings here. */
#pragma once

#include "engine/pipeline/setting.h"

/* An entry that stands for the whole of another @list, which variants can share in this way. */
#define PLAIT_INCLUDE_SETTINGS(list)                                                               \
  {                                                                                                \
    .name = "", .items = (list)                                                                    \
  }

/* Returns @settings with each @get_variant turned into choices, followed by the variants' own
 * settings. Each comes once, in the order of every list that has it, and under the condition that a
 * variant which has it is chosen. The result is static. */
const PlaitSetting *plait_settings_expand_variants (const PlaitSetting *settings);
