/* What only this folder knows of a pipeline. */
#pragma once

#include "engine/pipeline/pipeline.h"

#define PLAIT_FORMAT_VERSION 1

/* The members that a file and a node may have, in the order that they are saved. */
extern const char *const plait_pipeline_member_names[];
extern const char *const plait_node_member_names[];

/* Makes a pipeline of the object @members and of @nodes, whose ids differ. It keeps a copy of the
 * first, and references to the nodes. */
PlaitPipeline *plait_pipeline_assemble (const PlaitNodeType *const *types,
                                        const char *folder,
                                        PlaitSpan members,
                                        const GPtrArray *nodes);

/* The top-level object, without the list that the nodes were read from. */
PlaitSpan plait_pipeline_get_members (const PlaitPipeline *pipeline);

/* These take no longer for there being many parameters or schemas. */
PlaitSpan plait_pipeline_get_param (const PlaitPipeline *pipeline, const char *name);
guint plait_pipeline_get_n_params (const PlaitPipeline *pipeline);
gboolean plait_pipeline_has_schema (const PlaitPipeline *pipeline, const char *name);
