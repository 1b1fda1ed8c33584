/* Tells how far apart two short byte strings are, and finds those of a set that are a single edit
 * from a given one without comparing it with each. */
#pragma once

#include "engine/base/span.h"

/* No string given here may be longer. */
#define PLAIT_NEIGHBOUR_MAX_BYTES 256

/* How many bytes must be added, removed, changed or swapped with the next to make @a into @b; or,
 * if that is more than @limit, some number that is. */
guint plait_edit_distance (PlaitSpan a, PlaitSpan b, guint limit);

typedef struct _PlaitNeighbours PlaitNeighbours;

PlaitNeighbours *plait_neighbours_new (void);
void plait_neighbours_free (PlaitNeighbours *neighbours);

/* @item, which stays the caller's, stands for @text in what is found. */
void plait_neighbours_add (PlaitNeighbours *neighbours, PlaitSpan text, gpointer item);

/* Calls @found with every item within a distance of one of @text, and with some within two. An item
 * may come more than once. */
void plait_neighbours_find (const PlaitNeighbours *neighbours,
                            PlaitSpan text,
                            GFunc found,
                            gpointer data);
