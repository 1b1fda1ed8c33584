/* Questions about how a pipeline is wired. The arrays are the caller's to free, and hold nodes
 * that belong to the pipeline. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* The node @id and all that feed it, in no particular order. A NULL @id stands for every node. */
GPtrArray *plait_graph_list_upstream (const PlaitPipeline *pipeline, const char *id);

/* The same nodes, each after all that feed it. Those in a cycle, or past one, are left out. */
GPtrArray *plait_graph_sort (const PlaitPipeline *pipeline, const char *id);

/* Whether any wire comes from the node @id. */
gboolean plait_graph_feeds_any (const PlaitPipeline *pipeline, const char *id);
