/* The results of the records that a window holds back. They are found in any order, and read in
 * that of the input. */
#pragma once

#include "engine/nodes/shape/window/window-plan.h"

typedef struct _PlaitHeldResults PlaitHeldResults;

/* @workspace must outlive it. Each record has @n_parts. */
PlaitHeldResults *plait_held_results_new (const PlaitWorkspace *workspace, guint n_parts);
void plait_held_results_free (PlaitHeldResults *held);

/* Appends to @found a @part of the results of the input's record @number. */
void plait_held_results_note (const PlaitHeldResults *held,
                              GString *found,
                              guint64 number,
                              guint part,
                              PlaitSpan results);

/* Takes in all that is noted in @found, and empties that. Any threads may call it. */
gboolean plait_held_results_add (PlaitHeldResults *held, GString *found, GError **error);

/* A PlaitTaskFunc, for once all have been added. */
gboolean plait_held_results_sort (gpointer held, GError **error);

/* Appends the next record's number as a count (entry.h), and then all of its results. */
gboolean plait_held_results_read (PlaitHeldResults *held, GString *out, GError **error);
