/* Builds the rows of a flat join, in which A's fields and B's stand side by side. */
#pragma once

#include "engine/nodes/merge/join/join-plan.h"
#include "engine/nodes/merge/survey.h"

/* What to do with each name that both inputs have. Immutable. */
typedef struct _PlaitFlatLayout PlaitFlatLayout;

/* Scratch space for building; each thread needs its own. */
typedef struct _PlaitFlatBuilder PlaitFlatBuilder;

/* @surveys are of the whole of A and of B. It may add to their names. They and @plan must
 * outlive the result. */
PlaitFlatLayout *
plait_flat_layout_new (const PlaitJoinPlan *plan, PlaitSurvey *const *surveys, GError **error);
void plait_flat_layout_free (PlaitFlatLayout *layout);

/* Whether any field of a result could come from either input. */
gboolean plait_flat_layout_mixes_values (const PlaitFlatLayout *layout);
gboolean plait_flat_layout_makes_arrays (const PlaitFlatLayout *layout);

PlaitFlatBuilder *plait_flat_builder_new (const PlaitFlatLayout *layout);
void plait_flat_builder_free (PlaitFlatBuilder *builder);

/* Appends the row that @a and @b make. One of them is absent for a row that stands alone.
 * It fails only for a clash that the layout could not foresee. */
gboolean plait_flat_builder_append (PlaitFlatBuilder *builder,
                                    GString *out,
                                    PlaitSpan a,
                                    PlaitSpan b,
                                    GError **error);
