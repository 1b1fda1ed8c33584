/* What the settings of a source and of a sink have in common. */
#pragma once

#include "engine/formats/format.h"
#include "engine/pipeline/node.h"

/* The name of @format, or for NULL of the default one, as JSON. It is static. */
PlaitSpan plait_file_format_to_json (const PlaitFormat *format);

/* Returns a new reference to @node, with the format of the real @path if it has chosen none:
 * a parameter or a wildcard may have stood for the extension. */
PlaitNode *plait_file_node_for_path (const PlaitNode *node, const char *path);

/* Runs the chosen format's own check. */
void plait_file_check_format (const PlaitConfig *config, PlaitNodeCheck *check);

/* The card's line for a node that has a "path", which the caller frees. @standard is for "-". */
char *plait_file_summarise (const PlaitConfig *config, const char *standard);
