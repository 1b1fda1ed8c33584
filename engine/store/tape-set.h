/* Sorted tapes, which any threads may write, to be read back as one: see merger.h. */
#pragma once

#include "engine/store/merger.h"

typedef struct _PlaitTapeSet PlaitTapeSet;

/* @workspace must outlive it. */
PlaitTapeSet *plait_tape_set_new (const PlaitWorkspace *workspace);
void plait_tape_set_free (PlaitTapeSet *set);

/* Returns a new tape for the caller to write in order, and then to free or add. */
PlaitTape *plait_tape_set_begin (PlaitTapeSet *set);

/* Takes over @tape, and finishes it. If that makes more than a merger may read side by side, it
 * merges some into one, which takes a while. */
gboolean plait_tape_set_add (PlaitTapeSet *set, PlaitTape *tape, GError **error);

/* Once all have been added: returns a new merger of them, which must not outlive @set. */
PlaitMerger *plait_tape_set_merge (const PlaitTapeSet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTapeSet, plait_tape_set_free)
