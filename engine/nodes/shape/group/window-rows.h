/* Adds each record to the groups of a run of windows. */
#pragma once

#include "engine/nodes/common/aggregate/groups.h"

typedef struct _PlaitWindowRows PlaitWindowRows;

/* Call from start. @groups, which has this @plan, must outlive it. A record is in about @overlap
 * windows. */
PlaitWindowRows *plait_window_rows_new (PlaitStage *stage,
                                        const PlaitGroupPlan *plan,
                                        PlaitGroups *groups,
                                        guint overlap);
void plait_window_rows_free (PlaitWindowRows *rows);

/* These three are for a job's collect: begin a batch, add its records, and end it. */
void plait_window_rows_begin (PlaitWindowRows *rows,
                              const PlaitKeyedBatch *keyed,
                              const PlaitAggregateValues *values,
                              PlaitOutput *output);
gboolean plait_window_rows_add (PlaitWindowRows *rows,
                                guint record,
                                guint64 first_rank,
                                guint64 last_rank,
                                GError **error);
gboolean plait_window_rows_end (PlaitWindowRows *rows, GError **error);

/* Until it is flushed, the groups may lack some of what was added. */
gboolean plait_window_rows_flush (PlaitWindowRows *rows, GError **error);
