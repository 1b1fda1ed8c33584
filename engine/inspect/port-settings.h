/* Which of a node's ports a setting is about, and what the settings say of a port's records. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* The name of the input or output whose records @setting's paths start in. It belongs to the node
 * or to the declaration, and is NULL if the node has no port. */
const char *plait_setting_get_port (const PlaitSetting *setting, const PlaitNode *node);

/* The names that the column which a list's @item makes may have, the likeliest first. The caller
 * frees them. */
GStrv plait_item_dup_column_names (const PlaitConfig *item);

/* The path of the array that holds an input's rows, or NULL. The caller frees it. */
char *plait_port_dup_rows (const PlaitNode *node, const char *port);

/* The name of the schema that the node gives @port, or else that a source wired to it has.
 * It may be NULL, and the caller frees it. */
char *
plait_port_dup_schema_name (const PlaitPipeline *pipeline, const PlaitNode *node, const char *port);
