/* The functions on times, and format_date(). A time without an offset is taken for UTC. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/expr/date-arguments.h"
#include "engine/record/calendar.h"
#include "engine/record/date-format.h"
#include "engine/record/zone.h"

static gboolean
prepare_format_date (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  PlaitSpan format = plait_term_get_literal (term, 1);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) sample = g_string_new (NULL);
  PlaitDate date = { .year = 2000, .month = 1, .day = 1 };

  return (plait_json_is_blank (format) ||
          plait_date_format (&date, plait_json_text (format, scratch), sample, error)) &&
         plait_prepare_date (term, expression, error);
}

static PlaitSpan
call_format_date (const PlaitCall *call)
{
  GString *text = plait_evaluator_take_buffer (call->evaluator);
  PlaitSpan format = plait_call_get_text (call, 1);
  PlaitDate date;

  if (!plait_call_get_date (call, 0, &date) ||
      !plait_date_format (&date, format, text, &call->evaluator->error))
    return PLAIT_ABSENT;
  return plait_call_make_text (call, text);
}

/* Sets @seconds to those since 1970, with their decimals. */
static gboolean
read_seconds (const PlaitCall *call, guint index, PlaitDecimal *seconds)
{
  g_auto (PlaitDecimal) fraction;
  PlaitDate date;
  char whole[32];

  plait_decimal_init (&fraction);
  if (!plait_call_get_date (call, index, &date) ||
      !plait_decimal_set (&fraction,
                          &(PlaitNumber){ .whole = PLAIT_SPAN ("0"), .fraction = date.fraction },
                          &call->evaluator->error))
    return FALSE;

  PlaitNumber number;

  g_snprintf (whole, sizeof whole, "%" G_GINT64_FORMAT, plait_date_get_epoch (&date));
  plait_number_parse (plait_span_of_text (whole), &number);
  plait_decimal_set_unchecked (seconds, &number);
  plait_decimal_add (seconds, &fraction);
  return TRUE;
}

static PlaitSpan
call_seconds_between (const PlaitCall *call)
{
  PlaitDecimal *from = &call->evaluator->decimals[0];
  PlaitDecimal *to = &call->evaluator->decimals[1];

  if (!read_seconds (call, 0, from) || !read_seconds (call, 1, to))
    return PLAIT_ABSENT;

  plait_decimal_subtract (to, from);
  return plait_evaluator_make_decimal (call->evaluator, to);
}

static gboolean
prepare_to_zone (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  PlaitSpan zone = plait_term_get_literal (term, 1);
  g_autoptr (GString) scratch = g_string_new (NULL);
  int offset;

  return (plait_span_is_absent (zone) ||
          plait_zone_find_offset (plait_json_text (zone, scratch), 0, &offset, error)) &&
         plait_prepare_date (term, expression, error);
}

static PlaitSpan
call_to_zone (const PlaitCall *call)
{
  PlaitDate date;
  int offset = 0;

  if (!plait_call_get_date (call, 0, &date))
    return PLAIT_ABSENT;

  gint64 epoch = plait_date_get_epoch (&date);

  if (!plait_zone_find_offset (plait_call_get_text (call, 1), epoch, &offset,
                               &call->evaluator->error))
    return PLAIT_ABSENT;

  plait_date_set_epoch (&date, epoch, offset);
  return plait_call_make_date (call, &date);
}

static gboolean
check_unit (PlaitSpan unit, GError **error)
{
  return plait_span_is_absent (unit) || plait_span_equal (unit, PLAIT_SPAN ("\"s\"")) ||
         plait_span_equal (unit, PLAIT_SPAN ("\"ms\"")) ||
         plait_set_error (error, PLAIT_ERROR_SYNTAX, _ ("The unit must be 's' or 'ms'."));
}

static gboolean
prepare_from_epoch (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  return check_unit (plait_term_get_literal (term, 1), error);
}

static gboolean
read_epoch (const PlaitCall *call, PlaitDecimal *seconds)
{
  g_auto (PlaitDecimal) thousandth;

  plait_decimal_init (&thousandth);
  if (!plait_evaluator_read_decimal (call->evaluator, plait_call_get_operand (call, 0), seconds))
    return FALSE;

  if (plait_span_equal (call->values[1], PLAIT_SPAN ("\"ms\"")))
    {
      plait_decimal_set_unchecked (
          &thousandth, &(PlaitNumber){ .whole = PLAIT_SPAN ("0"), .fraction = PLAIT_SPAN ("001") });
      plait_decimal_multiply (seconds, &thousandth);
    }

  return TRUE;
}

static PlaitSpan
call_from_epoch (const PlaitCall *call)
{
  PlaitEvaluator *evaluator = call->evaluator;
  PlaitDecimal *whole = &evaluator->decimals[0];
  PlaitDecimal *rest = &evaluator->decimals[1];
  PlaitDate date = { 0 };
  PlaitNumber number;
  gint64 epoch;

  if (!check_unit (call->values[1], &evaluator->error) || !read_epoch (call, whole) ||
      !read_epoch (call, rest))
    return PLAIT_ABSENT;

  plait_decimal_floor (whole);
  if (plait_number_parse_integer (plait_evaluator_make_decimal (evaluator, whole), &epoch))
    plait_date_set_epoch (&date, epoch, 0);
  if (!plait_date_is_valid (&date) && call->count == 1)
    return plait_evaluator_refuse (
        evaluator,
        _ ("As seconds, %s is outside the years 1 to 9999. For milliseconds, write from_epoch(x, 'ms')."),
        call->values[0]);

  plait_decimal_subtract (rest, whole);
  plait_number_parse (plait_evaluator_make_decimal (evaluator, rest), &number);
  date.fraction = number.fraction;
  return plait_call_make_date (call, &date);
}

const PlaitFunction plait_time_functions[] = {
  {
      .info = { "seconds_between", "seconds_between(from, to)",
                N_ ("The number of seconds from one time to another.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_seconds_between,
      .prepare = plait_prepare_two_dates,
  },
  {
      /* xgettext:no-c-format */
      .info = { "format_date", "format_date(x, format)",
                N_ ("The date as text: format_date(due, '%d.%m.%Y') is 03.04.2026.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_UNKNOWN,
      .call = call_format_date,
      .prepare = prepare_format_date,
  },
  {
      .info = { "to_zone", "to_zone(x, zone)",
                N_ ("The same moment as the clocks show it in a time zone, such as 'Europe/Oslo'.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_DATE,
      .call = call_to_zone,
      .prepare = prepare_to_zone,
  },
  {
      .info = { "from_epoch", "from_epoch(x[, unit])",
                N_ ("The time that is this many seconds after 1970 began, or milliseconds with 'ms'.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_DATE,
      .call = call_from_epoch,
      .prepare = prepare_from_epoch,
  },
  { .call = NULL },
};
