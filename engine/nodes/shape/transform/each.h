/* The work of an "each" step: one expression for many fields, whose own value is "it". All of them
 * see the record as it was before the step. */
#pragma once

#include "engine/expr/expression.h"
#include "engine/nodes/shape/transform/field-editor.h"
#include "engine/run/stage.h"

typedef struct _PlaitEach PlaitEach;

/* No @paths means every field. @columns has, for each path, where it is added to a record that
 * lacks it. All three must outlive the result. */
PlaitEach *
plait_each_new (const PlaitExpression *value, const GPtrArray *paths, const GPtrArray *columns);
void plait_each_free (PlaitEach *each);

/* Makes "every field" cover the columns of a settled @model even in a row that lacks them. */
void plait_each_settle (PlaitEach *each, PlaitTree *model);

/* Call once, before the first record. */
void plait_each_fit (PlaitEach *each, PlaitTypeIndex *types);

/* On any thread. The editor's record is the evaluator's. Returns why it failed, if it did. */
PlaitReason plait_each_apply (const PlaitEach *each,
                              PlaitFieldEditor *editor,
                              PlaitEvaluator *evaluator,
                              GError **error);

/* Returns whether @model has all of its fields. */
gboolean plait_each_apply_to_model (const PlaitEach *each, PlaitTree *model);

/* The editor's record is the shape of @types. */
void
plait_each_apply_to_types (const PlaitEach *each, PlaitFieldEditor *editor, PlaitTypeIndex *types);
