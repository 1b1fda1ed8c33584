/* The tables that the one on show could be merged with. */
#pragma once

#include "engine/inspect/port-records.h"

/* Returns an array that owns a PlaitPortRecords for the first output of each node of @pipeline that
 * has its records in @preview, and would make no cycle. The ends of other chains come first, and
 * what leads to @shown last. */
GPtrArray *plait_list_other_tables (const PlaitPipeline *pipeline,
                                    PlaitPreview *preview,
                                    const PlaitPortRecords *shown);

/* The title of such a table's @node, after that of the node which its chain starts at. The caller
 * frees it. */
char *plait_name_table (const PlaitPipeline *pipeline, const PlaitNode *node);
