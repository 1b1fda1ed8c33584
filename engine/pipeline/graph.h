/* Questions about how a pipeline is wired. The arrays are the caller's to free, and hold nodes
 * that belong to the pipeline. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* Every node after all that feed it, whatever their order in the file. Nodes in a cycle, or past
 * one, are left out. */
GPtrArray *plait_graph_sort (const PlaitPipeline *pipeline);

/* The node @id and all that feed it, in no particular order. */
GPtrArray *plait_graph_list_upstream (const PlaitPipeline *pipeline, const char *id);

/* The same nodes, sorted. A NULL @id stands for the whole pipeline. */
GPtrArray *plait_graph_sort_up_to (const PlaitPipeline *pipeline, const char *id);
