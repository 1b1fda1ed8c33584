/* The settings that every node takes, and declarations that several types share. */
#pragma once

#include <glib/gi18n.h>

#include "engine/pipeline/setting.h"
#include "engine/record/key.h"

/* In the order of on_error's choices. */
typedef enum
{
  PLAIT_ON_ERROR_ROUTE,
  PLAIT_ON_ERROR_STOP,
  PLAIT_ON_ERROR_COLLECT,
  PLAIT_ON_ERROR_LOG,
} PlaitOnError;

/* on_error, explain_failures, capacity, required_fields, min_records, max_records, max_failed.
 * The default of on_error is "route" for a type that routes failures, and otherwise "stop". */
const PlaitSetting *plait_common_settings (gboolean routes_failures);

/* In the order of PlaitKeyRules. */
extern const PlaitChoice plait_key_rule_choices[];

/* The public names of @rules, for the caller to free. */
GStrv plait_key_rules_dup_names (PlaitKeyRules rules);

/* The fields of a key_rules declaration, to which a type adds its group and condition. */
#define PLAIT_KEY_RULES_SETTING                                                                    \
  .name = "key_rules", .kind = PLAIT_SETTING_CHOICES, .label = N_ ("Key rules"),                   \
  .help = N_ ("How keys compare. The output is never changed."), .default_help = N_ ("Exact"),     \
  .choices = plait_key_rule_choices
