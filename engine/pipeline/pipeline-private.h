/* What only this folder knows of a pipeline. */
#pragma once

#include "engine/pipeline/pipeline.h"

#define PLAIT_FORMAT_VERSION 1

/* The top-level object, without the list that the nodes were read from. It is reference-counted.
 * The tables index @json: see plait_members_index(). */
typedef struct
{
  char *json;
  GHashTable *values;
  GHashTable *params;
  GHashTable *schemas;
  GHashTable *positions;
} PlaitMembers;

struct _PlaitPipeline
{
  const PlaitNodeType *const *types;
  char *folder;
  char *file;
  PlaitMembers *members;
  GPtrArray *nodes;
  GHashTable *nodes_by_id;
  PlaitPipeline *flat; /* Made when it is first asked for, if it differs: see flat.h. */
  gboolean has_sub_pipelines;
};

/* The members that a file and a node may have, in the order that they are saved. */
extern const char *const plait_pipeline_member_names[];
extern const char *const plait_node_member_names[];

/* Makes a pipeline of the object @members and of @nodes, whose ids differ. It keeps a copy of the
 * first, and references to the nodes. */
PlaitPipeline *plait_pipeline_assemble (const PlaitNodeType *const *types,
                                        const char *folder,
                                        PlaitSpan members,
                                        const GPtrArray *nodes);
