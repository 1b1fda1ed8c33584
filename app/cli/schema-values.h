/* The JSON Schema of the values that a setting's kind takes, as plait_setting_accepts() has them.
 */
#pragma once

#include "engine/pipeline/setting.h"

/* Appends it. For a list of entries, it says nothing of what the entries hold. */
void plait_schema_build_values (GString *out, const PlaitSetting *setting);
