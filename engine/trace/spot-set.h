/* A set of spots in one node, at a bit for each record. */
#pragma once

#include "engine/run/links.h"

/* For each index and lane, an array of words or NULL. Free it with g_ptr_array_unref(). */
typedef GPtrArray PlaitSpotSet;

PlaitSpotSet *plait_spot_set_new (void);

/* Returns whether @spot is new. */
gboolean plait_spot_set_add (PlaitSpotSet *set, PlaitTrailSpot spot);
gboolean plait_spot_set_contains (const PlaitSpotSet *set, PlaitTrailSpot spot);

/* Moves @spot to the first member of its lane and index that is not before it; FALSE if none is. */
gboolean plait_spot_set_find (const PlaitSpotSet *set, PlaitTrailSpot *spot);

/* Adds to @to each number that the lane of @from_spot has in @from; FALSE if there is none. */
gboolean plait_spot_set_carry (const PlaitSpotSet *from,
                               PlaitTrailSpot from_spot,
                               PlaitSpotSet *to,
                               PlaitTrailSpot to_spot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSpotSet, g_ptr_array_unref)
