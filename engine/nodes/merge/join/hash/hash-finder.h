/* The finder for keys that must be equal. Private to this folder. */
#pragma once

#include "engine/nodes/common/lookup/matches.h"
#include "engine/nodes/merge/join/join-finder.h"

typedef struct
{
  PlaitFinder base;
  PlaitLookup *lookup;
  gboolean is_resolved;

  /* How much of A has had its keys checked against the cardinality. */
  guint64 n_checked_records;
  guint64 n_checked_rows;
} PlaitHashFinder;

/* key-cardinality.c. A step, which checks all the keys before any row is made. */
PlaitStep
plait_hash_finder_check_cardinality (PlaitHashFinder *finder, PlaitSpool *records, GError **error);
