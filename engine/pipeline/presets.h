/* A choice that a dialog offers but a pipeline never holds: each of its presets sets several
 * ordinary settings at once. Labels and help are marked with N_(), and translated when shown. */
#pragma once

#include "engine/pipeline/config.h"

typedef struct
{
  const char *label;
  const char *settings; /* For plait_node_with_settings(). */
} PlaitPreset;

typedef struct
{
  const char *label;
  const char *help;
  const PlaitPreset *list; /* It ends with one whose label is NULL. */
} PlaitPresets;

/* The place of the first preset that @config has all the settings of, or -1. */
int plait_presets_find (const PlaitPresets *presets, const PlaitConfig *config);
