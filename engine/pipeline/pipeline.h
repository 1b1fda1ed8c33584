/* A pipeline: an immutable, reference-counted value, so undo is a list of them and a worker holds
 * one without locks. Each "with" function returns a new reference to a changed copy that shares
 * the unchanged nodes. Getters return what the pipeline owns. */
#pragma once

#include "engine/pipeline/node.h"

#define PLAIT_DEFAULT_CAPACITY 1024

/* Relative paths start at @folder, which is absolute. @types must outlive the pipeline. */
PlaitPipeline *plait_pipeline_new (const PlaitNodeType *const *types, const char *folder);
PlaitPipeline *plait_pipeline_ref (PlaitPipeline *pipeline);
void plait_pipeline_unref (PlaitPipeline *pipeline);

const PlaitNodeType *const *plait_pipeline_get_types (const PlaitPipeline *pipeline);
const char *plait_pipeline_get_folder (const PlaitPipeline *pipeline);

/* The absolute path of the file that it is kept in, which no node may write; NULL if it has none.
 * Setting it does not move the pipeline to that file's folder. */
const char *plait_pipeline_get_file (const PlaitPipeline *pipeline);
PlaitPipeline *plait_pipeline_with_file (const PlaitPipeline *pipeline, const char *file);

/* Any top-level member but "plait" and "nodes", as compact JSON; absent means not there. */
PlaitSpan plait_pipeline_get_member (const PlaitPipeline *pipeline, const char *name);
PlaitPipeline *
plait_pipeline_with_member (const PlaitPipeline *pipeline, const char *name, PlaitSpan json);

/* One of its "schemas", or absent. */
PlaitSpan plait_pipeline_find_schema (const PlaitPipeline *pipeline, const char *name);

guint plait_pipeline_get_capacity (const PlaitPipeline *pipeline);

guint plait_pipeline_get_n_nodes (const PlaitPipeline *pipeline);
PlaitNode *plait_pipeline_get_node (const PlaitPipeline *pipeline, guint index);
PlaitNode *plait_pipeline_find_node (const PlaitPipeline *pipeline, const char *id);

/* Takes its own reference to @node, in place of the node of that id, or else last. */
PlaitPipeline *plait_pipeline_with_node (const PlaitPipeline *pipeline, PlaitNode *node);

/* @changes is a compact JSON object that has, under the id of each node to change, an object as for
 * plait_node_with_settings(). An id that it has no node of is passed over. */
PlaitPipeline *plait_pipeline_with_settings (const PlaitPipeline *pipeline, const char *changes);

/* Takes its own references to @nodes, in place of all that it has. The layout stays as it is. */
PlaitPipeline *plait_pipeline_with_nodes (const PlaitPipeline *pipeline, const GPtrArray *nodes);

/* For a type's own check: the pipeline that its node is in. */
const PlaitPipeline *plait_node_check_get_pipeline (const PlaitNodeCheck *check);

/* Returns a new text in place of @text, or NULL to remove the setting. */
typedef char *(*PlaitTextMapFunc) (const char *text, gconstpointer data);

/* Maps the nodes' top-level settings of @kind. If none changes, the reference is to @pipeline. */
PlaitPipeline *plait_pipeline_map_texts (PlaitPipeline *pipeline,
                                         PlaitSettingKind kind,
                                         PlaitTextMapFunc func,
                                         gconstpointer data);

/* Returns FALSE if the layout gives the node no place. */
gboolean
plait_pipeline_get_position (const PlaitPipeline *pipeline, const char *id, int *x, int *y);

/* Whether the two share their nodes and differ at most in their layout, on which no result depends.
 */
gboolean plait_pipeline_does_same_work (const PlaitPipeline *a, const PlaitPipeline *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitPipeline, plait_pipeline_unref)
