/* Finds the top-level fields in which two rows differ. An array's cells are fields 0, 1, 2… */
#pragma once

#include "engine/record/path.h"

/* Holds scratch space, so each thread needs its own. */
typedef struct _PlaitDiffer PlaitDiffer;

/* Each row's own key fields are not compared, nor those that the @skipped paths name in either.
 * The paths must outlive the differ. */
PlaitDiffer *
plait_differ_new (const GPtrArray *keys_a, const GPtrArray *keys_b, const GPtrArray *skipped);
void plait_differ_free (PlaitDiffer *differ);

/* Returns {FIELD:{"a":old,"b":new},...}, valid until the next call, or absent if none differs. */
PlaitSpan plait_differ_compare (PlaitDiffer *differ, PlaitSpan a, PlaitSpan b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitDiffer, plait_differ_free)
