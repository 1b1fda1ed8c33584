/* The settings that all matching by similar text has. */
#pragma once

#include <glib/gi18n.h>

#include "engine/pipeline/setting.h"

/* The fields of their declarations, to which a type adds its group, and what its threshold is by
 * default. */

#define PLAIT_THRESHOLD_SETTING                                                                    \
  .name = "threshold", .kind = PLAIT_SETTING_FRACTION, .label = N_ ("Threshold"),                  \
  .help = N_ ("The least similarity of a match, from 0 to 1."),                                    \
  .when = PLAIT_WHEN ("match", "similar")

#define PLAIT_SYNONYMS_SETTING                                                                     \
  .name = "synonyms", .kind = PLAIT_SETTING_TEXT_SETS, .flags = PLAIT_SETTING_SECONDARY,           \
  .label = N_ ("Synonyms"), .help = N_ ("Words that count as one, such as Inc and Incorporated."), \
  .when = PLAIT_WHEN ("match", "similar")
