/* What the settings of a source and of a sink have in common. */
#pragma once

#include "engine/formats/format.h"
#include "engine/pipeline/node.h"

/* In the order of PlaitFormat. */
extern const PlaitChoice plait_format_choices[];

/* The separators that are offered. */
extern const PlaitChoice plait_separator_choices[];

/* The name of @format as JSON. It is static. */
PlaitSpan plait_format_get_json (PlaitFormat format);

/* Returns a new reference to @node, with the format of the real @path if it has chosen none:
 * a parameter or a wildcard may have stood for the extension. */
PlaitNode *plait_file_node_for_path (const PlaitNode *node, const char *path);

/* The "separator" setting, or 0. */
char plait_file_get_separator (const PlaitConfig *config);
void plait_file_check_separator (const PlaitNode *node, PlaitNodeCheck *check);

/* The card's line for a node that has a "path", which the caller frees. @standard is for "-". */
char *plait_file_summarise (const PlaitConfig *config, const char *standard);
