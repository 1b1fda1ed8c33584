/* Counts how often each value occurs, within the budget. It is for one thread. */
#pragma once

#include "engine/base/span.h"
#include "engine/store/workspace.h"

typedef struct _PlaitFrequencies PlaitFrequencies;

typedef struct
{
  PlaitSpan value;
  guint64 count;
  guint64 rank; /* Lower for a value that was first seen sooner. */
} PlaitCounted;

/* @counted is valid only during the call. */
typedef void (*PlaitCountedFunc) (const PlaitCounted *counted, gpointer user_data);

/* @workspace must outlive it. */
PlaitFrequencies *plait_frequencies_new (const PlaitWorkspace *workspace);
void plait_frequencies_free (PlaitFrequencies *counts);

/* @value is JSON. */
gboolean plait_frequencies_add (PlaitFrequencies *counts, PlaitSpan value, GError **error);

/* Once all have been added: gives @func each different value, in no particular order. */
gboolean plait_frequencies_drain (PlaitFrequencies *counts,
                                  PlaitCountedFunc func,
                                  gpointer user_data,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitFrequencies, plait_frequencies_free)
