/* Where one record came from, or where it went. A trace runs the part of the pipeline that it needs
 * as a preview does, writing nothing, and then follows the links that the nodes recorded. */
#pragma once

#include "engine/run/run.h"
#include "engine/store/spool.h"

typedef struct
{
  const char *node;
  const char *port; /* An output, which the node must have. */
  guint64 record;   /* From 1. */
  gboolean forwards;
  gboolean is_for_editor; /* Messages have labels in place of the file's names. */

  /* NULL, or the ids of nodes that are not to run, each to a sentence that says why. Nodes with
   * problems never do. */
  GHashTable *left_out;
} PlaitTraceRequest;

typedef struct
{
  const PlaitNode *to;
  const PlaitWire *wire;
} PlaitTraceWire;

typedef struct
{
  PlaitPipeline *pipeline; /* It owns the nodes and wires below, which are its flat ones. */
  char *value;             /* The traced record. NULL if only a program could make it. */
  GPtrArray *nodes;        /* Those on its path, each after those that feed it. */
  GArray *wires;           /* Of PlaitTraceWire, in the order of the nodes that they go into. */

  /* These hold entries: see trace-entry.h. */
  PlaitSpool *sources; /* Backwards, the source records that made it. */
  PlaitSpool *fates;   /* What became of it; backwards, only where the trail ends early. */
} PlaitTrace;

/* Blocks, and returns a trace for the caller to free. Of @options it uses the jobs, the batch
 * size, the budget and the meter. It fails if there is no such record. */
PlaitTrace *plait_trace_new (PlaitPipeline *pipeline,
                             const PlaitTraceRequest *request,
                             const PlaitRunOptions *options,
                             GCancellable *cancellable,
                             GError **error);
void plait_trace_free (PlaitTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTrace, plait_trace_free)
