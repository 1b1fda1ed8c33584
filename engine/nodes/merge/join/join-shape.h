/* Builds a join's output rows, nested or flat, and works out their columns. */
#pragma once

#include "engine/nodes/merge/join/join-flat.h"
#include "engine/nodes/merge/placement.h"

/* Scratch space; each thread needs its own. */
typedef struct _PlaitShaper PlaitShaper;

/* Both must outlive it. @layout is NULL for a nested join. */
PlaitShaper *plait_shaper_new (const PlaitJoinPlan *plan, const PlaitFlatLayout *layout);
void plait_shaper_free (PlaitShaper *shaper);

/* Sends the row that @a and @b make. One of them is absent for a row that stands alone.
 * Where partners are collected, the @b of a pair is the array of them. @measure is a JSON
 * number for the plan's field of that name, or absent. */
void plait_shaper_send (PlaitShaper *shaper,
                        PlaitPlacement *placement,
                        PlaitSpan a,
                        PlaitSpan b,
                        PlaitSpan measure,
                        PlaitOutput *output);

/* Whether what the row or model @a has where B is nested is its own key, or an object of just that,
 * and B brings the key along. */
gboolean plait_join_nests_over_key (const PlaitJoinPlan *plan, PlaitSpan a);

/* Returns a new reference to the columns of the rows, given those of A and B; any may be NULL. */
PlaitColumns *plait_shaper_make_columns (PlaitShaper *shaper, PlaitColumns *const *inputs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitShaper, plait_shaper_free)
