/* The partitions of a window that are worked out as their records come. That can be done where the
 * records are in order already and no calculation looks ahead, for as many keys as memory holds. */
#pragma once

#include "engine/nodes/common/aggregate/aggregate-values.h"
#include "engine/nodes/shape/window/window-plan.h"

typedef struct _PlaitRunningKeys PlaitRunningKeys;

/* Call from start. Returns NULL if @plan, which must outlive it, does not allow it. */
PlaitRunningKeys *plait_running_keys_new (PlaitStage *stage, const PlaitWindowPlan *plan);
void plait_running_keys_free (PlaitRunningKeys *running);

/* Sets @partitions to the number of each of @keys, or to PLAIT_NO_NAME for one that is absent or
 * that it has no room for. Once it has refused a key, it takes no new one. */
void
plait_running_keys_find (PlaitRunningKeys *running, const PlaitSpanList *keys, guint *partitions);

/* Takes in the next record of @partition, which is number @record of @values, and appends its
 * results. */
gboolean plait_running_keys_advance (PlaitRunningKeys *running,
                                     guint partition,
                                     const PlaitAggregateValues *values,
                                     guint record,
                                     GString *out,
                                     GError **error);
