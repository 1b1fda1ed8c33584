/* The parts that make the JSON Schema of pipeline files. The caller owns each object that they
 * return, and they take over each that they are given, unless they add to it. */
#pragma once

#include <json-glib/json-glib.h>

#include "engine/pipeline/config.h"

/* Reads an object that is written in the source, or in one of the program's resources. */
JsonObject *plait_schema_parse (const char *json);
JsonObject *plait_schema_load (const char *resource_name);

/* Returns {@name: @inner}. */
JsonObject *plait_schema_nest (const char *name, JsonObject *inner);

/* Returns {@keyword: @texts}, where @texts end in NULL. */
JsonObject *plait_schema_list (const char *keyword, const char *const *texts);

/* The values that plait_setting_accepts() takes. It says nothing of what a list's entries hold. */
JsonObject *plait_schema_new_values (const PlaitSetting *setting);

/* The configs for which plait_config_find() gives @setting, or NULL if it always does. Only the
 * declarations of @config are read. */
JsonObject *plait_schema_new_condition (const PlaitConfig *config, const PlaitSetting *setting);

/* An object with these settings. @common may be NULL. */
JsonObject *plait_schema_new_config (const PlaitSetting *settings, const PlaitSetting *common);

void plait_schema_add_operator_form (JsonObject *definitions);
