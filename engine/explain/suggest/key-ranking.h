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

typedef struct _PlaitKeyRanking PlaitKeyRanking;

PlaitKeyRanking *plait_key_ranking_new (void);
void plait_key_ranking_free (PlaitKeyRanking *ranking);

/* Copies @candidate, and keeps nothing of its @keys. All must be of the same two samples. */
void plait_key_ranking_add (PlaitKeyRanking *ranking,
                            const PlaitKeyCandidate *candidate,
                            const PlaitSampleKeys *keys);

/* Appends the PlaitKeyCandidates to @found in the order added, with their final scores. */
void plait_key_ranking_finish (PlaitKeyRanking *ranking, GArray *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitKeyRanking, plait_key_ranking_free)
