/* What the files of dedupe share. */
#pragma once

#include "engine/run/stage.h"

enum
{
  PLAIT_DEDUPE_SUCCESS,
  PLAIT_DEDUPE_DUPLICATES,
};

typedef enum
{
  PLAIT_DEDUPE_KEEP_FIRST,
  PLAIT_DEDUPE_KEEP_LAST,
  PLAIT_DEDUPE_KEEP_MERGED,
} PlaitDedupeKeep;

/* For equal keys, where a record need only be told from the one that is kept. */
extern const PlaitBehaviour plait_repeats_behaviour;

/* For all else: it holds every record until it knows which belong together. */
extern const PlaitBehaviour plait_clusters_behaviour;
