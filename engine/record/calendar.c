#include "engine/record/calendar.h"

#define LAST_YEAR 9999

guint32
plait_calendar_read_today (void)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  PlaitDate today = { 0 };

  g_date_time_get_ymd (now, &today.year, &today.month, &today.day);
  return (guint32) plait_date_get_day_number (&today);
}

int
plait_date_get_weekday (const PlaitDate *date)
{
  return (int) ((plait_date_get_day_number (date) - 1) % 7) + 1;
}

void
plait_date_set_day_number (PlaitDate *date, gint64 number)
{
  GDate day;

  date->year = 0;
  if (number < 1 || number > PLAIT_LAST_DAY)
    return;

  g_date_clear (&day, 1);
  g_date_set_julian (&day, (guint32) number);
  date->year = g_date_get_year (&day);
  date->month = (int) g_date_get_month (&day);
  date->day = g_date_get_day (&day);
}

void
plait_date_add_days (PlaitDate *date, int count)
{
  plait_date_set_day_number (date, (gint64) plait_date_get_day_number (date) + count);
}

void
plait_date_add_months (PlaitDate *date, int count)
{
  gint64 months = (gint64) date->year * 12 + date->month - 1 + count;

  date->year = 0;
  if (months < 12 || months / 12 > LAST_YEAR)
    return;

  date->year = (int) (months / 12);
  date->month = (int) (months % 12) + 1;
  date->day = MIN (date->day,
                   g_date_get_days_in_month ((GDateMonth) date->month, (GDateYear) date->year));
}

gint64
plait_date_get_epoch (const PlaitDate *date)
{
  int seconds = (date->hour * 60 + date->minute - date->offset) * 60 + date->second;

  return (gint64) (plait_date_get_day_number (date) - PLAIT_EPOCH_DAY) * PLAIT_SECONDS_PER_DAY +
         seconds;
}

void
plait_date_set_epoch (PlaitDate *date, gint64 epoch, int offset)
{
  gint64 bound = (gint64) PLAIT_LAST_DAY * PLAIT_SECONDS_PER_DAY;

  /* From the start of day 0, so that no valid date is negative. */
  gint64 seconds = CLAMP (epoch, -bound, bound) + (gint64) PLAIT_EPOCH_DAY * PLAIT_SECONDS_PER_DAY +
                   (gint64) offset * 60;

  plait_date_set_day_number (date, seconds / PLAIT_SECONDS_PER_DAY);
  date->hour = (int) (seconds % PLAIT_SECONDS_PER_DAY / 3600);
  date->minute = (int) (seconds % 3600 / 60);
  date->second = (int) (seconds % 60);
  date->has_offset = TRUE;
  date->offset = offset;
}
