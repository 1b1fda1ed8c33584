/* How the editor words the engine's messages and reports. The caller frees each text. */
#pragma once

#include "engine/run/report.h"

/* @message with labels in place of a file's spellings. @node is the one that it is about. Either
 * may be NULL. */
char *plait_node_label_message (const PlaitNode *node, const char *message);

/* What a node did with its records in a run, in a sentence or two. */
char *plait_node_report_narrate (const PlaitNodeReport *report);

/* @outcome, such as "The run succeeded", and what was left at outputs that have no wire. */
char *plait_report_make_headline (const PlaitReport *report, const char *outcome);
