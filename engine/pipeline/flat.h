/* A flat pipeline has the nodes of all its sub-pipelines among its own, and is what runs.
 *
 * The node "f" of the file that "m" runs is called "m/f", and knows its home. That file's inputs
 * and outputs become conduits, and the wires of "m" are moved to them. "m" stays as a summary: it
 * has a wire from each node of its file, so that it sorts after them, and no wire leaves it. */
#pragma once

#include "engine/pipeline/inner.h"

#define PLAIT_ID_SEPARATOR '/'

/* It belongs to @pipeline, and is that itself if it has no sub-pipelines. Any thread may ask. */
PlaitPipeline *plait_pipeline_get_flat (const PlaitPipeline *pipeline);

/* The pipeline whose folder, parameters and schemas @node of @pipeline goes by. */
static inline const PlaitPipeline *
plait_node_get_home (const PlaitNode *node, const PlaitPipeline *pipeline)
{
  return node->home != NULL ? node->home : pipeline;
}

/* Whether the node @id is the node @holder, or is inside it at any depth. */
gboolean plait_id_is_within (const char *id, const char *holder);

/* The id of the node whose file has the node @id, or NULL; and that of the outermost, or else @id.
 * The caller frees them. */
char *plait_id_dup_holder (const char *id);
char *plait_id_dup_outermost (const char *id);

/* The node that a flat pipeline calls @id, as its own file has it; or NULL. It belongs to
 * @pipeline. */
PlaitNode *plait_pipeline_find_within (const PlaitPipeline *pipeline, const char *id);

/* Returns a new reference to @pipeline with @node in place of that one. No file changes. */
PlaitPipeline *
plait_pipeline_with_node_within (const PlaitPipeline *pipeline, const char *id, PlaitNode *node);

/* Where the records of the output @port of the node @id are made in the flat pipeline: at a conduit
 * if that is a sub-pipeline with such a port, and otherwise there. The caller frees the result,
 * which has no input. */
PlaitWire *
plait_pipeline_find_maker (const PlaitPipeline *pipeline, const char *id, const char *port);

/* Returns a new reference to the conduit that stands for the input or output @node of @holder's
 * file. */
PlaitNode *plait_node_make_conduit (const PlaitNode *node, const PlaitNode *holder);

/* Follows the output *@port of @node outwards through the outputs of the files that it is in, and
 * returns the last node of @flat that has it. It sets @port to that node's. */
const PlaitNode *plait_flat_follow_outwards (const PlaitPipeline *flat,
                                             const PlaitNode *node,
                                             const PlaitPort **port);

/* The set of "NODE.PORT" for each output of @flat whose records reach a node that is no conduit, or
 * reach @watched, which may be NULL. The caller unrefs it. */
GHashTable *plait_flat_list_kept_ports (const PlaitPipeline *flat, const PlaitWire *watched);
