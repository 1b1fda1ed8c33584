/* What the types whose settings hold lists share in their checks and summaries. */
#pragma once

#include "engine/pipeline/node.h"

/* The text of the setting @name in each item of the list @list that has it. The caller frees it. */
GStrv plait_config_dup_item_texts (const PlaitConfig *config, const char *list, const char *name);

/* The texts of a setting such as "by", joined by commas; NULL for none. The caller frees it. */
char *plait_config_join_texts (const PlaitConfig *config, const char *name);

/* Adds a problem with @setting for each name that occurs twice. @format has a %s for the name. */
void plait_node_check_unique (PlaitNodeCheck *check,
                              const char *setting,
                              GStrv names,
                              const char *format);
