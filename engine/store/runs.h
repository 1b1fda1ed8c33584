/* Tapes that are each in a merger's order, written by any threads, to be read back as one. */
#pragma once

#include "engine/store/merger.h"

typedef struct _PlaitRuns PlaitRuns;

/* @workspace must outlive it. */
PlaitRuns *plait_runs_new (const PlaitWorkspace *workspace);
void plait_runs_free (PlaitRuns *runs);

/* Returns a new tape for the caller to write in order, and then to free or add. */
PlaitTape *plait_runs_begin (PlaitRuns *runs);

/* Takes over @tape, and finishes it. If that makes more than a merger may read side by side, it
 * merges some into one, which takes a while. */
gboolean plait_runs_add (PlaitRuns *runs, PlaitTape *tape, GError **error);

/* Once all have been added: returns a new merger of them, which must not outlive @runs. */
PlaitMerger *plait_runs_merge (const PlaitRuns *runs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitRuns, plait_runs_free)
