/* The work of a "change_kind" step. */
#pragma once

#include "engine/nodes/shape/transform/field-editor.h"
#include "engine/pipeline/config.h"
#include "engine/record/types.h"

typedef struct _PlaitKindStep PlaitKindStep;

/* @paths must outlive the result. */
PlaitKindStep *plait_kind_step_new (const PlaitConfig *item, const GPtrArray *paths);
void plait_kind_step_free (PlaitKindStep *step);

/* The editor's record is the shape of @types. With @fits, which is for once before the first
 * record, it first learns from them how its fields spell numbers. */
void plait_kind_step_apply_to_types (PlaitKindStep *step,
                                     PlaitFieldEditor *editor,
                                     PlaitTypeIndex *types,
                                     gboolean fits);

/* On any thread. */
gboolean
plait_kind_step_apply (const PlaitKindStep *step, PlaitFieldEditor *editor, GError **error);
