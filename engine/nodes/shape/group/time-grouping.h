/* Puts a group's records into windows of time, and knows which of those have closed. A window is
 * the rank of its groups. */
#pragma once

#include "engine/nodes/common/aggregate/groups.h"
#include "engine/nodes/common/keyed-input.h"

typedef struct _PlaitTimeGrouping PlaitTimeGrouping;

/* Call from start, in a node that has a "time_field". @groups, which has this @plan, must outlive
 * it.
 */
PlaitTimeGrouping *
plait_time_grouping_new (PlaitStage *stage, const PlaitGroupPlan *plan, PlaitGroups *groups);
void plait_time_grouping_free (PlaitTimeGrouping *grouping);

/* For any thread: returns an array of the records' times, which the caller unrefs. */
GArray *plait_time_grouping_read_times (const PlaitTimeGrouping *grouping, const PlaitBatch *batch);

/* Adds the records of @keyed to each open window that holds them, or fails them. */
gboolean plait_time_grouping_add (PlaitTimeGrouping *grouping,
                                  const PlaitKeyedBatch *keyed,
                                  const GArray *times,
                                  const PlaitAggregateValues *values,
                                  PlaitOutput *output,
                                  GError **error);

/* Call once the input has ended and its jobs are collected. */
gboolean plait_time_grouping_finish (PlaitTimeGrouping *grouping, GError **error);

/* The ranks below this have closed. */
guint64 plait_time_grouping_get_first_open (const PlaitTimeGrouping *grouping);

/* Appends where the window of @rank starts or ends, as JSON. Any thread may call it. */
void plait_time_grouping_append_bound (const PlaitTimeGrouping *grouping,
                                       guint64 rank,
                                       gboolean is_end,
                                       GString *out);
