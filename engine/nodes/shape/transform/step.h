/* One of a transform's steps, made ready to run. */
#pragma once

#include "engine/expr/expression.h"
#include "engine/nodes/shape/transform/each.h"
#include "engine/nodes/shape/transform/kind-step.h"
#include "engine/nodes/shape/transform/transform.h"
#include "engine/run/stage.h"

typedef struct
{
  PlaitTransformOp op;
  GPtrArray *paths; /* Its field, or its fields. */
  PlaitExpression *value;
  GPtrArray *read_paths; /* Those that @value reads, which belong to it. */
  PlaitEach *each;
  PlaitKindStep *kind_step;
  PlaitPath *before; /* Where a move leads, or NULL. */
  char *name;
  GStrv names;
  GString *separator;

  /* From the columns that reach it, and fixed before the first record. */
  GPtrArray *columns;   /* For each of @paths, what it adds to a record that lacks that field. */
  PlaitNames *reserved; /* The columns that its new names clash with, or NULL. */

  /* What the records have shown. */
  gint *seen;     /* Atomic: for each of @paths, whether any record had it. */
  GMutex mutex;   /* For the next. */
  char *numbered; /* The least name that it had to number: the same whichever thread came first. */
} PlaitTransformStep;

/* Returns the stage's steps in an array that owns them, for the caller to unref. */
GPtrArray *plait_transform_steps_new (PlaitStage *stage, GError **error);

/* Makes those paths of the @steps exact that mean one of two spellings of a name. */
void plait_transform_steps_tell_spellings_apart (const GPtrArray *steps);

/* On any thread. The editor's record is the evaluator's. Returns why it failed, if it did. */
PlaitReason plait_transform_step_apply (PlaitTransformStep *step,
                                        PlaitFieldEditor *editor,
                                        PlaitEvaluator *evaluator,
                                        GError **error);

/* Makes its paths exact where they name one of @case_variants, which may be NULL, and @model has
 * it. Its expression takes the types of its fields from @model. */
void plait_transform_step_fit (PlaitTransformStep *step,
                               const PlaitNames *case_variants,
                               PlaitTree *model);

/* Applies it to the model of the columns, which is the editor's record. With @settles, it also
 * sets its @columns and @reserved from them. Returns FALSE if it may make fields that the model
 * then lacks. */
gboolean plait_transform_step_apply_to_model (PlaitTransformStep *step,
                                              PlaitFieldEditor *editor,
                                              gboolean settles);

/* Applies it to the shape of @types, which is the editor's record. With @fits, its value first
 * takes the types of its fields from them. */
void plait_transform_step_apply_to_types (PlaitTransformStep *step,
                                          PlaitFieldEditor *editor,
                                          PlaitTypeIndex *types,
                                          gboolean fits);

/* Whether it looks no deeper than a record's own fields. */
gboolean plait_transform_step_is_flat (const PlaitTransformStep *step);

/* Call once every record has been through it. */
void plait_transform_step_warn (const PlaitTransformStep *step, PlaitStage *stage);
