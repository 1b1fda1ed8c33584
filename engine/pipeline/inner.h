/* The file that a sub-pipeline's node runs, as it was read. The node holds it, so what is checked
 * and trusted is what runs, whatever happens to the file meanwhile. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* Immutable and reference-counted. It owns all that it points to. */
struct _PlaitInner
{
  char *path; /* Absolute. */

  /* Both are NULL if the file cannot be used at all. */
  PlaitPipeline *original; /* As the file has it. */
  PlaitPipeline *pipeline; /* With the node's parameters, and linked in turn. */

  char *fault;               /* Why it cannot run, as sentences; or NULL. */
  const char *fault_setting; /* The node's setting that this is about. Static. */

  /*< private >*/
  char *stamp;
};

PlaitInner *plait_inner_ref (PlaitInner *inner);
void plait_inner_unref (PlaitInner *inner);

/* Its inputs and outputs in the file's order, but with "success" first. */
void plait_inner_list_ports (const PlaitInner *inner, PlaitPorts *ports);

/* What @node runs, which it owns; NULL if that is nothing, or could not be read. */
static inline PlaitPipeline *
plait_node_get_sub_pipeline (const PlaitNode *node)
{
  return node->inner != NULL ? node->inner->pipeline : NULL;
}

/* Whether a flat pipeline is to have the nodes of its file. */
gboolean plait_node_is_expandable (const PlaitNode *node);

/* How many input and output nodes it has. */
guint plait_pipeline_count_ports (const PlaitPipeline *pipeline);

/* The name of its type's first setting of @kind, which is static; or NULL. */
const char *plait_node_find_setting (const PlaitNode *node, PlaitSettingKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitInner, plait_inner_unref)
