/* Arithmetic on valid dates. A result outside the years 1 to 9999 is a date that is not valid. */
#pragma once

#include "engine/record/date.h"

#define PLAIT_SECONDS_PER_DAY 86400

/* The day numbers of 1970-01-01 and 9999-12-31. */
#define PLAIT_EPOCH_DAY 719163
#define PLAIT_LAST_DAY 3652059

/* The day number of today, by the clock and the time zone. */
guint32 plait_calendar_read_today (void);

/* From 1 for Monday. */
int plait_date_get_weekday (const PlaitDate *date);

/* These three leave the time and the offset alone. */
void plait_date_set_day_number (PlaitDate *date, gint64 number);
void plait_date_add_days (PlaitDate *date, int count);

/* A day that the new month lacks becomes its last. */
void plait_date_add_months (PlaitDate *date, int count);

/* Whole seconds since 1970 began in UTC. A date without an offset is taken to be in UTC. */
gint64 plait_date_get_epoch (const PlaitDate *date);

/* Makes it that moment at @offset minutes from UTC. The second's decimals stay. */
void plait_date_set_epoch (PlaitDate *date, gint64 epoch, int offset);
