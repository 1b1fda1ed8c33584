/* A node's common settings, read once for a run. */
#pragma once

#include "engine/pipeline/common-settings.h"
#include "engine/pipeline/config.h"
#include "engine/run/report.h"

typedef struct
{
  PlaitOnError on_error;
  gboolean explains_failures;
  GPtrArray *required_fields; /* Of PlaitPath; NULL if there are none. */
  guint64 min_records;
  guint64 max_records;
  guint64 max_failed;
} PlaitPolicy;

/* With a NULL @config it sets no limits, as for a bypassed node. */
void plait_policy_init (PlaitPolicy *policy, const PlaitConfig *config);
void plait_policy_clear (PlaitPolicy *policy);

/* Checks the counts so far against the limits, and against min_records once they are @final. */
gboolean plait_policy_check_counts (const PlaitPolicy *policy,
                                    const PlaitNodeReport *report,
                                    gboolean final,
                                    GError **error);
