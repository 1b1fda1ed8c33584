/* The functions on dates. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/expr/function.h"
#include "engine/record/date.h"

/* An argument without the space around it, as a C string. One that holds a NUL is no date. */
static const char *
get_string (const PlaitCall *call, guint index)
{
  PlaitSpan text = plait_text_trim (plait_call_get_text (call, index));
  GString *string = plait_evaluator_take_buffer (call->evaluator);

  if (!plait_span_holds_nul (text))
    plait_append (string, text);
  return string->str;
}

/* For a call whose arguments are all read without a format. */
static gboolean
prepare_precedents (PlaitTerm *term, const PlaitExpression *expression, GError **error)
{
  for (guint i = 0; i < term->operands->len; i++)
    ((PlaitTerm *) term->operands->pdata[i])->precedent = g_new0 (PlaitDatePrecedent, 1);
  return TRUE;
}

static gboolean
prepare_date (PlaitTerm *term, const PlaitExpression *expression, GError **error)
{
  return term->operands->len > 1 || prepare_precedents (term, expression, error);
}

static gboolean
read_date (const PlaitCall *call, guint index, PlaitDate *date)
{
  PlaitEvaluator *evaluator = call->evaluator;
  const char *string = get_string (call, index);
  PlaitDateReading reading = plait_date_read (string, date);

  if (reading == PLAIT_DATE_READ)
    return plait_date_precedent_check (plait_term_get_operand (call->term, index)->precedent, date,
                                       plait_span_of_text (string), evaluator->is_in_turn,
                                       &evaluator->error);

  g_autofree char *text = plait_message_excerpt (plait_call_get_text (call, index));

  return plait_set_error (
      &evaluator->error, PLAIT_ERROR_DATA,
      reading == PLAIT_DATE_AMBIGUOUS
          ? _ ("“%s” could be more than one date. Give its format, as in %s.")
          : _ ("“%s” cannot be read as a date. If it is one, give its format, as in %s."),
      text, "date(x, '%d/%m/%Y')");
}

static gboolean
read_date_with_format (const PlaitCall *call, PlaitDate *date)
{
  PlaitDateReading reading = plait_date_read_with_format (get_string (call, 0),
                                                          get_string (call, 1), date);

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
  GString *text = plait_evaluator_take_buffer (call->evaluator);
  PlaitDate date;
  gboolean is_date = call->count > 1 ? read_date_with_format (call, &date)
                                     : read_date (call, 0, &date);

  if (!is_date)
    return PLAIT_ABSENT;

  plait_date_append (&date, text);
  return plait_evaluator_make_text (call->evaluator, plait_span_of_string (text));
}

/* Only date() itself overrules a column's kind. */
static gboolean
check_kind (const PlaitCall *call, guint index)
{
  const PlaitTypedField *field = plait_call_get_operand (call, index).field;

  if (field->type.kind != PLAIT_COLUMN_TEXT)
    return TRUE;

  g_autofree char *name = plait_message_excerpt (plait_span_of_text (field->name));

  return plait_set_error (&call->evaluator->error, PLAIT_ERROR_DATA,
                          _ ("The source’s ‘columns’ says that “%s” is text. Change its kind "
                             "there, or read it with date()."),
                          name);
}

static PlaitSpan
call_days_between (const PlaitCall *call)
{
  PlaitDate from;
  PlaitDate to;

  if (!check_kind (call, 0) || !check_kind (call, 1) || !read_date (call, 0, &from) ||
      !read_date (call, 1, &to))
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
      .info = { "days_between", "days_between(from, to)",
                N_ ("The number of days from one date to another.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_days_between,
      .prepare = prepare_precedents,
  },
  { .call = NULL },
};
