/* The windows of time that a group's settings describe. They are numbered from the one that starts
 * 1970, and times are in seconds from then. */
#pragma once

#include "engine/pipeline/node.h"

/* In months or else in seconds. */
typedef struct
{
  gint64 months;
  gint64 seconds;
} PlaitPeriod;

typedef struct
{
  PlaitPeriod every;
  PlaitPeriod length;
  gint64 origin;   /* Where window 0 starts, if they go by seconds. */
  gint64 lateness; /* Negative if windows stay open until the input ends. */
} PlaitTimeWindows;

/* Adds the problems of "every", "length" and "lateness". */
void plait_time_windows_check (const PlaitConfig *config, PlaitNodeCheck *check);

/* From settings that have no problems. */
PlaitTimeWindows plait_time_windows_read (const PlaitConfig *config);

/* Whether the windows that hold @time are sure to be within the years 1 to 9999. */
gboolean plait_time_windows_can_hold (const PlaitTimeWindows *windows, gint64 time);

/* The windows that hold @time run from the first that ends after it to the last that has begun. */
gint64 plait_time_windows_find_first (const PlaitTimeWindows *windows, gint64 time);
gint64 plait_time_windows_find_last (const PlaitTimeWindows *windows, gint64 time);

/* Appends where @window starts or ends, as JSON. */
void plait_time_windows_append_bound (const PlaitTimeWindows *windows,
                                      gint64 window,
                                      gboolean is_end,
                                      GString *out);
