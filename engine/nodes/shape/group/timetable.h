/* Puts a group's records into windows of time, and knows which of those have closed. A window is
 * the rank of its groups. */
#pragma once

#include "engine/nodes/common/aggregate/groups.h"
#include "engine/nodes/common/keyed-input.h"

typedef struct _PlaitTimetable PlaitTimetable;

/* Call from start, in a node that has a "time_field". @groups, which has this @plan, must outlive
 * it.
 */
PlaitTimetable *
plait_timetable_new (PlaitStage *stage, const PlaitGroupPlan *plan, PlaitGroups *groups);
void plait_timetable_free (PlaitTimetable *timetable);

/* Call once input 0 has been awaited. */
void plait_timetable_fit (PlaitTimetable *timetable, PlaitStage *stage);

/* For any thread: returns an array of the records' times, which the caller unrefs. */
GArray *plait_timetable_read_times (const PlaitTimetable *timetable, const PlaitBatch *batch);

/* Adds the records of @keyed to each open window that holds them, or fails them. */
gboolean plait_timetable_add (PlaitTimetable *timetable,
                              const PlaitKeyedBatch *keyed,
                              const GArray *times,
                              const PlaitAggregateValues *values,
                              PlaitOutput *output,
                              GError **error);

/* Call once the input has ended and its jobs are collected. */
gboolean plait_timetable_finish (PlaitTimetable *timetable, GError **error);

/* The ranks below this have closed. */
guint64 plait_timetable_get_first_open (const PlaitTimetable *timetable);

/* Appends where the window of @rank starts or ends, as JSON. Any thread may call it. */
void plait_timetable_append_bound (const PlaitTimetable *timetable,
                                   guint64 rank,
                                   gboolean is_end,
                                   GString *out);
