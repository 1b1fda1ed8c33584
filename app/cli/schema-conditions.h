/* When a setting applies, as plait_config_find() decides it, said in JSON Schema. */
#pragma once

#include "engine/pipeline/config.h"

/* Returns the schema of the configs in which @setting is the declaration that counts, for the
 * caller to free, or NULL if it always is. @config has the declarations, and any settings that are
 * fixed: for those that they rule out, the schema is "false". */
char *plait_schema_dup_condition (const PlaitConfig *config, const PlaitSetting *setting);
