#include "engine/chart/periods.h"

#include <glib/gi18n.h>
#include <math.h>

#include "engine/record/calendar.h"

#define MINUTE 60
#define HOUR 3600
#define DAY PLAIT_SECONDS_PER_DAY
#define WEEK (7 * DAY)

/* 1970 began on a Thursday. */
#define DAYS_SINCE_MONDAY 3

/* One of the two lengths is 0. */
struct _PlaitPeriod
{
  int seconds;
  int months;
  const char *word;
  PlaitChartPeriod choice;
};

static const PlaitPeriod periods[] = {
  { 1, 0, NC_ ("per period", "second"), PLAIT_CHART_ANY_PERIOD },
  { 10, 0, NC_ ("per period", "10 seconds"), PLAIT_CHART_ANY_PERIOD },
  { MINUTE, 0, NC_ ("per period", "minute"), PLAIT_CHART_ANY_PERIOD },
  { 5 * MINUTE, 0, NC_ ("per period", "5 minutes"), PLAIT_CHART_ANY_PERIOD },
  { 15 * MINUTE, 0, NC_ ("per period", "15 minutes"), PLAIT_CHART_ANY_PERIOD },
  { HOUR, 0, NC_ ("per period", "hour"), PLAIT_CHART_HOUR },
  { 6 * HOUR, 0, NC_ ("per period", "6 hours"), PLAIT_CHART_ANY_PERIOD },
  { DAY, 0, NC_ ("per period", "day"), PLAIT_CHART_DAY },
  { WEEK, 0, NC_ ("per period", "week"), PLAIT_CHART_WEEK },
  { 0, 1, NC_ ("per period", "month"), PLAIT_CHART_MONTH },
  { 0, 3, NC_ ("per period", "quarter"), PLAIT_CHART_QUARTER },
  { 0, 12, NC_ ("per period", "year"), PLAIT_CHART_YEAR },
  { 0, 120, NC_ ("per period", "decade"), PLAIT_CHART_ANY_PERIOD },
  { 0, 1200, NC_ ("per period", "century"), PLAIT_CHART_ANY_PERIOD },
  { 0, 12000, NC_ ("per period", "millennium"), PLAIT_CHART_ANY_PERIOD },
};

const PlaitPeriod *
plait_period_get (PlaitChartPeriod choice)
{
  const PlaitPeriod *period = periods;

  while (period->choice != choice)
    period++;
  return period;
}

const PlaitPeriod *
plait_period_choose (const PlaitPeriod *shortest, double least, double greatest, guint most)
{
  const PlaitPeriod *period = shortest;

  while (period < &periods[G_N_ELEMENTS (periods) - 1] &&
         plait_period_find (period, greatest) - plait_period_find (period, least) >= most)
    period++;
  return period;
}

static PlaitDate
to_date (double time)
{
  PlaitDate date = { 0 };

  plait_date_set_epoch (&date, (gint64) floor (time), 0);
  date.has_offset = FALSE;
  return date;
}

const PlaitPeriod *
plait_period_fit (const PlaitPeriod *longest, double time)
{
  if (longest == periods || fmod (time, DAY) != 0)
    return periods;
  if (longest->months == 0)
    return longest;

  PlaitDate date = to_date (time);

  if (date.day != 1)
    return plait_period_get (PLAIT_CHART_DAY);
  return date.month != 1 ? plait_period_get (PLAIT_CHART_MONTH) : longest;
}

static int
get_lead (const PlaitPeriod *period)
{
  return period->seconds == WEEK ? DAYS_SINCE_MONDAY * DAY : 0;
}

gint64
plait_period_find (const PlaitPeriod *period, double time)
{
  if (period->months == 0)
    return (gint64) floor ((floor (time) + get_lead (period)) / period->seconds);

  PlaitDate date = to_date (time);

  return (date.year * 12 + date.month - 1) / period->months;
}

double
plait_period_get_start (const PlaitPeriod *period, gint64 number)
{
  if (period->months == 0)
    return (double) (number * period->seconds - get_lead (period));

  int months = (int) number * period->months;
  PlaitDate date = { .year = MAX (months / 12, 1), .month = months % 12 + 1, .day = 1 };

  return (double) plait_date_get_epoch (&date);
}

const char *
plait_period_get_word (const PlaitPeriod *period)
{
  return g_dpgettext2 (NULL, "per period", period->word);
}

char *
plait_period_dup_text (const PlaitPeriod *period, gint64 number, gboolean is_brief)
{
  PlaitDate date = to_date (plait_period_get_start (period, number));
  GString *text = g_string_new (NULL);
  gboolean has_clock = period->months == 0 && period->seconds < DAY;

  if (period->months >= 12)
    g_string_printf (text, "%04d", date.year);
  else if (period->months == 3)
    g_string_printf (text, "%04d-Q%d", date.year, (date.month + 2) / 3);
  else if (period->months == 1)
    g_string_printf (text, "%04d-%02d", date.year, date.month);
  else if (!has_clock || !is_brief)
    g_string_printf (text, "%04d-%02d-%02d%s", date.year, date.month, date.day,
                     has_clock ? " " : "");

  if (has_clock)
    g_string_append_printf (text, "%02d:%02d", date.hour, date.minute);
  if (has_clock && period->seconds < MINUTE)
    g_string_append_printf (text, ":%02d", date.second);
  return g_string_free (text, FALSE);
}

char *
plait_time_dup_text (double time)
{
  PlaitDate date = to_date (time);
  GString *text = g_string_new (NULL);
  char milliseconds[16];

  g_snprintf (milliseconds, sizeof milliseconds, "%03d",
              MIN ((int) lround ((time - floor (time)) * 1000), 999));
  date.fraction = plait_span_of_text (milliseconds);
  plait_date_append (&date, text);
  return g_strdelimit (g_string_free (text, FALSE), "T", ' ');
}
