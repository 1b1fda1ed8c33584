/* Looks for the fields, alone or together, on which two samples would best be joined: by how their
 * values overlap, how nearly unique they are, and how alike their names are. */
#pragma once

#include "engine/explain/suggest/sample-columns.h"
#include "engine/nodes/common/sides.h"

#define PLAIT_MAX_KEY_PARTS 4

/* A key that scores less than this part of the best one's is not worth showing. */
#define PLAIT_LEAST_KEY_SHARE 0.4

/* It points into what was searched. */
typedef struct
{
  const PlaitSampleColumns *sides[PLAIT_N_SIDES];
  const PlaitSampleColumn *parts[PLAIT_MAX_KEY_PARTS][PLAIT_N_SIDES];
  guint n_parts;
  double likeness; /* Of the names, from 0 to 1. */
  double trust;    /* In the overlap, by the names and the look of the values, from 0 to 1. */
  double score;    /* Above zero; around one for a sound key. */
} PlaitKeyCandidate;

/* Appends PlaitKeyCandidates to @found. The two @sides number their values alike, below @n_values.
 * Returns FALSE if there were too many fields to try them all. */
gboolean plait_search_keys (const PlaitSampleColumns *const *sides, guint n_values, GArray *found);
