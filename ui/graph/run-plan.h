/* The pipeline of one run with other values. Each source that gets another file is fitted to it in
 * turn, as Replace File would. */
#pragma once

#include "engine/inspect/replacement.h"
#include "engine/pipeline/run-values.h"

/* It owns its members. */
typedef struct
{
  PlaitPipeline *pipeline; /* Linked, with the values, and with the sources fitted so far. */
  GPtrArray *lines;        /* Texts that say how it differs from the pipeline's own. */

  /*< private >*/
  PlaitPipeline *own;
  GPtrArray *unfitted; /* The ids of sources. */
} PlaitRunPlan;

/* @values are PlaitRunValues. */
PlaitRunPlan *plait_run_plan_new (PlaitPipeline *own, const GPtrArray *values);
void plait_run_plan_free (PlaitRunPlan *self);

/* What plait_replacement_new() needs for the next source: returns a new reference to a pipeline in
 * which that has its old file, and sets its @id and its new @path, for the caller to free. Returns
 * NULL once all are fitted. */
PlaitPipeline *plait_run_plan_ref_next (const PlaitRunPlan *self, char **id, char **path);

/* @replacement is that of the next source. */
void plait_run_plan_fit (PlaitRunPlan *self, const PlaitReplacement *replacement);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitRunPlan, plait_run_plan_free)
