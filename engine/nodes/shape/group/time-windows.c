#include "engine/nodes/shape/group/time-windows.h"

#include <glib/gi18n.h>

#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/nodes/common/interval.h"
#include "engine/record/calendar.h"
#include "engine/record/key-rules.h"
#include "engine/record/number.h"

#define DAY ((gint64) PLAIT_SECONDS_PER_DAY)
#define FIRST_YEAR 1970

#define EARLIEST ((1 - PLAIT_EPOCH_DAY) * DAY)
#define LATEST ((PLAIT_LAST_DAY + 1 - PLAIT_EPOCH_DAY) * DAY - 1)

/* 1970 began on a Thursday. */
#define MONDAY_BEFORE (-3 * DAY)

#define MAX_YEARS 1000
#define MAX_MONTH_DIGITS 5

static gint64
divide_down (gint64 dividend, gint64 divisor)
{
  return dividend / divisor - (dividend % divisor < 0);
}

static gint64
count_most_seconds (PlaitPeriod period)
{
  return period.seconds + period.months / 12 * 366 * DAY + period.months % 12 * 31 * DAY;
}

/* 0 unless @text is as "1 month" or "2 years" is. */
static gint64
parse_months (const char *text)
{
  static const struct
  {
    const char *name;
    int months;
  } units[] = { { "month", 1 }, { "quarter", 3 }, { "year", 12 } };
  PlaitSpan rest = plait_text_trim (plait_span_of_text (text));
  PlaitSpan count = plait_span_take_digits (&rest);
  g_autofree char *unit = plait_span_dup (plait_text_trim (rest));

  if (unit[0] != '\0' && g_ascii_tolower (unit[strlen (unit) - 1]) == 's')
    unit[strlen (unit) - 1] = '\0';
  for (guint i = 0; i < G_N_ELEMENTS (units) && count.len <= MAX_MONTH_DIGITS; i++)
    if (g_ascii_strcasecmp (unit, units[i].name) == 0)
      return g_ascii_strtoll (count.data, NULL, 10) * units[i].months;
  return 0;
}

/* Leaves @period alone if the setting is not set. @unit is that of a period in seconds. */
static gboolean
read_period (const PlaitConfig *config, const char *name, PlaitPeriod *period, long *unit)
{
  g_autofree char *text = plait_config_dup_text (config, name);

  if (text == NULL)
    return TRUE;

  g_autofree char *counted = g_strconcat (g_ascii_isalpha (g_strstrip (text)[0]) ? "1" : "", text,
                                          NULL);
  PlaitInterval interval = plait_interval_parse (counted);
  g_autofree char *digits = interval.digits;

  *period = (PlaitPeriod){ .months = parse_months (counted) };
  *unit = interval.unit;
  if (period->months == 0 &&
      (digits == NULL ||
       !plait_number_parse_integer (plait_span_of_text (digits), &period->seconds) ||
       (interval.unit == 0 && period->seconds != 0)))
    return FALSE;
  return count_most_seconds (*period) <= DAY * 366 * MAX_YEARS;
}

static gboolean
check_period (const PlaitConfig *config,
              const char *name,
              PlaitPeriod *period,
              PlaitNodeCheck *check)
{
  gboolean is_lateness = g_str_equal (name, "lateness");
  long unit = 0;

  if (!plait_config_is_set (config, name) ||
      (read_period (config, name, period, &unit) &&
       (is_lateness ? period->months == 0 : count_most_seconds (*period) > 0)))
    return TRUE;

  g_autofree char *text = plait_config_dup_text (config, name);
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (text));

  if (is_lateness)
    plait_node_check_add (
        check, name,
        _ ("‘%s’ cannot be “%s”. It takes whole seconds with a unit, as in 0s, 15m, 2h, 3d or 1w."),
        name, shown);
  else
    plait_node_check_add (
        check, name,
        _ ("‘%s’ cannot be “%s”. It takes whole seconds with a unit, as in 90s, 15m, 2h, 3d or 1w, or else month, quarter or year. The most is 1,000 years."),
        name, shown);
  return FALSE;
}

void
plait_time_windows_check (const PlaitConfig *config, PlaitNodeCheck *check)
{
  PlaitPeriod every = { 0 };
  PlaitPeriod length = { 0 };

  check_period (config, "lateness", &(PlaitPeriod){ 0 }, check);
  if (!check_period (config, "every", &every, check) ||
      !check_period (config, "length", &length, check) || count_most_seconds (every) == 0 ||
      count_most_seconds (length) == 0)
    return;

  g_autofree char *limit = plait_count_to_text (PLAIT_MAX_OVERLAPPING_WINDOWS);

  if (length.months > 0 && every.months == 0)
    plait_node_check_add (
        check, "length",
        _ ("‘length’ can be in months only if ‘every’ is. Give it in days, as in 30d."));
  else if (length.months > 0 ? length.months < every.months
                             : length.seconds < count_most_seconds (every))
    plait_node_check_add (
        check, "length",
        _ ("‘length’ is shorter than ‘every’, so some records would be in no window. Make it at least as long."));
  else if (count_most_seconds (length) > count_most_seconds (every) * PLAIT_MAX_OVERLAPPING_WINDOWS)
    plait_node_check_add (
        check, "length",
        _ ("Each record would be in more than %s windows, which is the limit. Shorten ‘length’, or lengthen ‘every’."),
        limit);
}

PlaitTimeWindows
plait_time_windows_read (const PlaitConfig *config)
{
  PlaitTimeWindows windows = { 0 };
  PlaitPeriod lateness = { .seconds = -1 };
  long unit = 0;

  read_period (config, "every", &windows.every, &unit);
  windows.origin = unit == PLAIT_SECONDS_PER_WEEK ? MONDAY_BEFORE : 0;
  windows.length = windows.every;
  read_period (config, "length", &windows.length, &unit);
  read_period (config, "lateness", &lateness, &unit);
  windows.lateness = lateness.seconds;
  return windows;
}

gboolean
plait_time_windows_can_hold (const PlaitTimeWindows *windows, gint64 time)
{
  gint64 reach = count_most_seconds (windows->length);

  return time - reach >= EARLIEST && time + reach <= LATEST;
}

static gint64
count_months (gint64 time)
{
  PlaitDate date = { 0 };

  plait_date_set_epoch (&date, MAX (time, EARLIEST), 0);
  return ((gint64) date.year - FIRST_YEAR) * 12 + date.month - 1;
}

static gint64
find_month_start (gint64 months)
{
  PlaitDate date = { .year = FIRST_YEAR, .month = 1, .day = 1 };

  plait_date_add_months (&date, (int) months);
  return plait_date_get_epoch (&date);
}

gint64
plait_time_windows_find_last (const PlaitTimeWindows *windows, gint64 time)
{
  return windows->every.months > 0 ? divide_down (count_months (time), windows->every.months)
                                   : divide_down (time - windows->origin, windows->every.seconds);
}

gint64
plait_time_windows_find_first (const PlaitTimeWindows *windows, gint64 time)
{
  if (windows->length.months > 0)
    return divide_down (count_months (time) - windows->length.months, windows->every.months) + 1;
  return plait_time_windows_find_last (windows, time - windows->length.seconds) + 1;
}

void
plait_time_windows_append_bound (const PlaitTimeWindows *windows,
                                 gint64 window,
                                 gboolean is_end,
                                 GString *out)
{
  PlaitPeriod beyond = is_end ? windows->length : (PlaitPeriod){ 0 };
  gint64 time = beyond.seconds +
                (windows->every.months > 0
                     ? find_month_start (window * windows->every.months + beyond.months)
                     : windows->origin + window * windows->every.seconds);
  PlaitDate date = { 0 };

  plait_date_set_epoch (&date, time, 0);
  g_string_append_printf (out, "\"%04d-%02d-%02dT%02d:%02d:%02dZ\"", date.year, date.month,
                          date.day, date.hour, date.minute, date.second);
}
