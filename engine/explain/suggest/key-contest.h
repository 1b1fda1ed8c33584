/* Sets the keys found for two samples against each other. A score weighs each key alone, and so
 * lets names count for more than rows. Here one unique field passes the keys that match fewer rows,
 * unless its matches may be chance; and row numbers give way to a key that shows them to be. */
#pragma once

#include "engine/explain/suggest/key-search.h"

/* A key for each row, below @n_keys, or PLAIT_NO_NAME. */
typedef struct
{
  guint *keys[PLAIT_N_SIDES];
  guint n_keys;
} PlaitSampleKeys;

typedef struct _PlaitKeyContest PlaitKeyContest;

PlaitKeyContest *plait_key_contest_new (void);
void plait_key_contest_free (PlaitKeyContest *contest);

/* Copies @candidate, and keeps nothing of its @keys. All must be of the same two samples. */
void plait_key_contest_enter (PlaitKeyContest *contest,
                              const PlaitKeyCandidate *candidate,
                              const PlaitSampleKeys *keys);

/* Appends the PlaitKeyCandidates to @found as they were entered, with their final scores. */
void plait_key_contest_settle (PlaitKeyContest *contest, GArray *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitKeyContest, plait_key_contest_free)
