/* The settings that every node takes, and declarations that several types share. */
#pragma once

#include <glib/gi18n.h>

#include "engine/pipeline/setting.h"
#include "engine/record/key.h"

typedef enum
{
  PLAIT_ON_ERROR_ROUTE,
  PLAIT_ON_ERROR_STOP,
  PLAIT_ON_ERROR_COLLECT,
  PLAIT_ON_ERROR_LOG,
  PLAIT_N_ON_ERRORS,
} PlaitOnError;

/* on_error, explain_failures, capacity, required_fields, min_records, max_records, max_failed.
 * The default of on_error is "route" for a type that routes failures, and otherwise "stop". */
const PlaitSetting *plait_common_settings (gboolean routes_failures);

/* In the order of PlaitKeyRules. */
extern const PlaitChoice plait_key_rule_choices[];

/* The public names of @rules, for the caller to free. */
GStrv plait_key_rules_dup_names (PlaitKeyRules rules);

/* The fields of a declaration of the key that divides records into groups or partitions. */
#define PLAIT_GROUP_BY_SETTING                                                                     \
  .name = "by", .kind = PLAIT_SETTING_PATHS, .label = N_ ("Group by"),                             \
  .help = N_ ("Records that agree in these fields make a group. Blanks agree with each other."),   \
  .default_help = N_ ("One group of all records")

/* The fields of a key_rules declaration, to which a type adds its group and condition. */
#define PLAIT_KEY_RULES_SETTING                                                                    \
  .name = "key_rules", .kind = PLAIT_SETTING_CHOICES, .label = N_ ("Key rules"),                   \
  .help = N_ ("How keys compare. The output is never changed."), .default_help = N_ ("Exact"),     \
  .choices = plait_key_rule_choices
