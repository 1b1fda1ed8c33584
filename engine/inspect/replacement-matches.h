/* Pairs the columns that a new file lacks with those that it has gained. */
#pragma once

#include "engine/inspect/replacement.h"

/* Sets the matches of its missing columns: the most alike first, and no column twice. @old is NULL
 * without the old file. @rules are the source's PlaitColumnRules. */
void plait_replacement_propose (PlaitReplacement *self,
                                const PlaitColumnSamples *old,
                                const GArray *rules,
                                GCancellable *cancellable);
