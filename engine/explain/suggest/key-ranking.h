/* Corrects the scores of candidate keys by comparing them, since a score on its own lets names
 * count for more than rows. A unique field is put above keys that match fewer rows, unless its
 * matches may be chance. Row numbers are put below a key that shows their matches to be chance. */
#pragma once

#include "engine/explain/suggest/key-search.h"

/* A key for each row, below @n_keys, or PLAIT_NO_NAME. */
typedef struct
{
  guint *keys[PLAIT_N_SIDES];
  guint n_keys;
} PlaitSampleKeys;

/* Returns an empty ranking, for the caller to unref. Its elements are private. */
GPtrArray *plait_key_ranking_new (void);

/* Copies @candidate, and keeps nothing of its @keys. All must be of the same two samples. */
void plait_key_ranking_add (GPtrArray *ranking,
                            const PlaitKeyCandidate *candidate,
                            const PlaitSampleKeys *keys);

/* Appends the PlaitKeyCandidates to @found in the order added, with their final scores. */
void plait_key_ranking_finish (GPtrArray *ranking, GArray *found);
