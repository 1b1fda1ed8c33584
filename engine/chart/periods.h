/* Divides time by the calendar, for adding rows up and for the ticks of an axis. Times are seconds
 * since 1970 began in UTC, and weeks start on Monday. */
#pragma once

#include "engine/chart/spec.h"

/* A length of time. All are static, and a longer one has a greater address. */
typedef struct _PlaitPeriod PlaitPeriod;

/* The shortest, for PLAIT_CHART_ANY_PERIOD. */
const PlaitPeriod *plait_period_get (PlaitChartPeriod choice);

/* The shortest, from @shortest on, of which at most @most hold all from @least to @greatest. */
const PlaitPeriod *
plait_period_choose (const PlaitPeriod *shortest, double least, double greatest, guint most);

/* Of a second, a day, a month and a year: the longest, up to @longest, that starts at @time. */
const PlaitPeriod *plait_period_fit (const PlaitPeriod *longest, double time);

/* Periods of one length are numbered in order. */
gint64 plait_period_find (const PlaitPeriod *period, double time);
double plait_period_get_start (const PlaitPeriod *period, gint64 number);

/* A static, translated word, such as "week". */
const char *plait_period_get_word (const PlaitPeriod *period);

/* The caller frees these. A period is named as ISO 8601 has it. If it @is_brief, a time of day goes
 * without its date. */
char *plait_period_dup_text (const PlaitPeriod *period, gint64 number, gboolean is_brief);
char *plait_time_dup_text (double time);
