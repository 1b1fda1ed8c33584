/* What the finder of a similar join knows beyond partners, once it is resolved. */
#pragma once

#include "engine/nodes/merge/join/join-finder.h"

#define PLAIT_MAX_SIMILAR_ROWS 3

typedef struct
{
  guint32 row;      /* The first of B that has its text. */
  guint similarity; /* In hundredths. */
} PlaitSimilarRow;

/* The rows of B that are most like one of A, and not rejected for it. */
typedef struct
{
  PlaitSimilarRow rows[PLAIT_MAX_SIMILAR_ROWS]; /* Its partner, or else the most similar, first. */
  guint count;
  gboolean is_matched;  /* By the first of them. */
  gboolean is_accepted; /* A person has chosen its partners, so the rest does not hold. */
} PlaitSimilarRows;

/* Any thread may call these. */

PlaitSimilarRows plait_similar_finder_list (const PlaitFinder *finder, guint64 a);

/* What is read from disk comes back as zeros if that fails, so call this last. */
gboolean plait_similar_finder_check (const PlaitFinder *finder, GError **error);

/* Returns the compared values of a row as a JSON array, for the caller to free. */
char *plait_similar_finder_dup_values (const PlaitFinder *finder, guint side, guint64 row);
