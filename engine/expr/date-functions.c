/* The functions on the days of dates. They go by a date as it is written, whatever its offset. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/expr/date-arguments.h"
#include "engine/record/calendar.h"

static gboolean
prepare_date (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  return term->operands->len > 1 || plait_prepare_date (term, expression, error);
}

static gboolean
read_date_with_format (const PlaitCall *call, PlaitDate *date)
{
  PlaitDateReading reading = plait_date_read_with_format (plait_call_get_string (call, 0),
                                                          plait_call_get_string (call, 1), date);

  if (reading == PLAIT_DATE_READ)
    return TRUE;

  g_autofree char *text = plait_message_excerpt (plait_call_get_text (call, 0));
  g_autofree char *format = plait_message_excerpt (plait_call_get_text (call, 1));

  return plait_set_error (
      &call->evaluator->error, PLAIT_ERROR_DATA,
      reading == PLAIT_DATE_UNKNOWN_ZONE
          ? _ ("The time zone of “%s” does not say its offset. Use replace() to put the offset "
               "in its place, or spell the zone out in the format “%s” to leave it off.")
          : _ ("“%s” is not a date in the format “%s”."),
      text, format);
}

static PlaitSpan
call_date (const PlaitCall *call)
{
  PlaitDate date;
  gboolean is_date = call->count > 1 ? read_date_with_format (call, &date)
                                     : plait_call_read_as_date (call, 0, &date);

  return is_date ? plait_call_make_date (call, &date) : PLAIT_ABSENT;
}

static gboolean
prepare_today (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  if (expression->scope.today == 0)
    expression->scope.today = plait_calendar_read_today ();
  return TRUE;
}

static PlaitSpan
call_today (const PlaitCall *call)
{
  PlaitDate date = { 0 };

  plait_date_set_day_number (&date, call->evaluator->expression->scope.today);
  return plait_call_make_date (call, &date);
}

static PlaitSpan
call_year (const PlaitCall *call)
{
  PlaitDate date;

  return plait_call_get_date (call, 0, &date)
             ? plait_evaluator_make_integer (call->evaluator, date.year)
             : PLAIT_ABSENT;
}

static PlaitSpan
call_month (const PlaitCall *call)
{
  PlaitDate date;

  return plait_call_get_date (call, 0, &date)
             ? plait_evaluator_make_integer (call->evaluator, date.month)
             : PLAIT_ABSENT;
}

static PlaitSpan
call_day (const PlaitCall *call)
{
  PlaitDate date;

  return plait_call_get_date (call, 0, &date)
             ? plait_evaluator_make_integer (call->evaluator, date.day)
             : PLAIT_ABSENT;
}

static PlaitSpan
call_weekday (const PlaitCall *call)
{
  PlaitDate date;

  return plait_call_get_date (call, 0, &date)
             ? plait_evaluator_make_integer (call->evaluator, plait_date_get_weekday (&date))
             : PLAIT_ABSENT;
}

static PlaitSpan
move (const PlaitCall *call, void (*add) (PlaitDate *date, int count))
{
  PlaitDate date;
  int count = 0;

  if (!plait_call_get_date (call, 0, &date) || !plait_call_get_integer (call, 1, &count))
    return PLAIT_ABSENT;

  add (&date, count);
  return plait_call_make_date (call, &date);
}

static PlaitSpan
call_add_days (const PlaitCall *call)
{
  return move (call, plait_date_add_days);
}

static PlaitSpan
call_add_months (const PlaitCall *call)
{
  return move (call, plait_date_add_months);
}

/* Returns the length in months of the period that the JSON @name stands for, which is 0 for a week.
 * Failing that it is negative. */
static int
find_period (PlaitSpan name, GError **error)
{
  static const struct
  {
    const char *name;
    int n_months;
  } periods[] = { { "\"week\"", 0 }, { "\"month\"", 1 }, { "\"quarter\"", 3 }, { "\"year\"", 12 } };

  for (guint i = 0; i < G_N_ELEMENTS (periods); i++)
    if (name.len == strlen (periods[i].name) &&
        g_ascii_strncasecmp (name.data, periods[i].name, name.len) == 0)
      return periods[i].n_months;

  plait_set_error (error, PLAIT_ERROR_SYNTAX,
                   _ ("The period must be 'week', 'month', 'quarter' or 'year'."));
  return -1;
}

static gboolean
prepare_start_of (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  PlaitSpan period = plait_term_get_literal (term, 1);

  return (plait_span_is_absent (period) || find_period (period, error) >= 0) &&
         plait_prepare_date (term, expression, error);
}

static PlaitSpan
call_start_of (const PlaitCall *call)
{
  int n_months = find_period (call->values[1], &call->evaluator->error);
  PlaitDate date;

  if (n_months < 0 || !plait_call_get_date (call, 0, &date))
    return PLAIT_ABSENT;

  PlaitDate start = { .year = date.year, .month = date.month, .day = n_months > 0 ? 1 : date.day };

  if (n_months > 0)
    start.month -= (date.month - 1) % n_months;
  else
    plait_date_add_days (&start, 1 - plait_date_get_weekday (&date));
  return plait_call_make_date (call, &start);
}

static PlaitSpan
call_days_between (const PlaitCall *call)
{
  PlaitDate from;
  PlaitDate to;

  if (!plait_call_get_date (call, 0, &from) || !plait_call_get_date (call, 1, &to))
    return PLAIT_ABSENT;

  return plait_evaluator_make_integer (call->evaluator, plait_date_get_day_number (&to) -
                                                            plait_date_get_day_number (&from));
}

const PlaitFunction plait_date_functions[] = {
  {
      .info = { "date", "date(x[, format])", N_ ("A date in ISO 8601 form, such as 2026-04-03.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_DATE,
      .call = call_date,
      .prepare = prepare_date,
  },
  {
      .info = { "today", "today()",
                N_ ("The day on which the run starts, in this computer’s time zone.") },
      .result = PLAIT_RESULT_DATE,
      .call = call_today,
      .prepare = prepare_today,
  },
  {
      .info = { "year", "year(x)", N_ ("The year of a date.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_year,
      .prepare = plait_prepare_date,
  },
  {
      .info = { "month", "month(x)", N_ ("The month of a date, from 1 to 12.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_month,
      .prepare = plait_prepare_date,
  },
  {
      .info = { "day", "day(x)", N_ ("The day of the month.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_day,
      .prepare = plait_prepare_date,
  },
  {
      .info = { "weekday", "weekday(x)",
                N_ ("The day of the week, from 1 for Monday to 7 for Sunday.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_weekday,
      .prepare = plait_prepare_date,
  },
  {
      .info = { "add_days", "add_days(x, count)",
                N_ ("The date some days later, or earlier for a negative count.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_DATE,
      .call = call_add_days,
      .prepare = plait_prepare_date,
  },
  {
      .info = { "add_months", "add_months(x, count)",
                N_ ("The date some months later. A day that the month lacks becomes its last.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_DATE,
      .call = call_add_months,
      .prepare = plait_prepare_date,
  },
  {
      .info = { "start_of", "start_of(x, period)",
                N_ ("The first day of the date’s 'week', 'month', 'quarter' or 'year'.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_DATE,
      .call = call_start_of,
      .prepare = prepare_start_of,
  },
  {
      .info = { "days_between", "days_between(from, to)",
                N_ ("The number of days from one date to another.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_days_between,
      .prepare = plait_prepare_two_dates,
  },
  { .call = NULL },
};
