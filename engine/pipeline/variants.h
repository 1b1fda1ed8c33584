/* A variant is a choice that brings settings of its own, such as a file format or a merge method.
 * It is declared beside its code, and joins its node type's settings here. */
#pragma once

#include "engine/pipeline/setting.h"

/* Returns @settings with each @get_variant turned into choices, followed by the variants' own
 * settings, each under the condition that its variant is chosen. The result is static. */
const PlaitSetting *plait_settings_expand_variants (const PlaitSetting *settings);
