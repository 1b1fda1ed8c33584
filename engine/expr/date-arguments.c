#include "engine/expr/date-arguments.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/record/clue.h"

static void
add_precedent (PlaitTerm *argument)
{
  argument->precedent = g_new0 (PlaitDatePrecedent, 1);
}

gboolean
plait_prepare_date (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  add_precedent (term->operands->pdata[0]);
  return TRUE;
}

gboolean
plait_prepare_two_dates (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  add_precedent (term->operands->pdata[1]);
  return plait_prepare_date (term, expression, error);
}

const char *
plait_call_get_string (const PlaitCall *call, guint index)
{
  PlaitSpan text = plait_text_trim (plait_call_get_text (call, index));
  GString *string = plait_evaluator_take_buffer (call->evaluator);

  if (!plait_span_holds_nul (text))
    plait_append (string, text);
  return string->str;
}

gboolean
plait_call_read_as_date (const PlaitCall *call, guint index, PlaitDate *date)
{
  PlaitEvaluator *evaluator = call->evaluator;
  const char *string = plait_call_get_string (call, index);
  const PlaitTerm *argument = plait_term_get_operand (call->term, index);
  PlaitDateReading reading = plait_date_read (string, date);

  if (reading == PLAIT_DATE_READ)
    return plait_date_precedent_check (argument->precedent, date, plait_span_of_text (string),
                                       evaluator->is_in_turn, &evaluator->error);

  g_autofree char *text = plait_message_excerpt (plait_call_get_text (call, index));

  plait_set_error (
      &evaluator->error, PLAIT_ERROR_DATA,
      reading == PLAIT_DATE_AMBIGUOUS
          ? _ ("“%s” could be more than one date. Give its format, as in %s.")
          : _ ("“%s” cannot be read as a date. If it is one, give its format, as in %s."),
      text, "date(x, '%d/%m/%Y')");
  if (argument->kind == PLAIT_TERM_FIELD)
    plait_error_take_clue (&evaluator->error,
                           plait_clue_new_for_value (PLAIT_CLUE_DATE, argument->field->text,
                                                     plait_call_get_text (call, index)));
  return FALSE;
}

gboolean
plait_call_get_date (const PlaitCall *call, guint index, PlaitDate *date)
{
  const PlaitTypedField *field = plait_call_get_operand (call, index).field;

  if (field->type.kind != PLAIT_COLUMN_TEXT)
    return plait_call_read_as_date (call, index, date);

  g_autofree char *name = plait_message_excerpt (plait_span_of_text (field->name));

  return plait_set_error (&call->evaluator->error, PLAIT_ERROR_DATA,
                          _ ("The source’s ‘columns’ says that “%s” is text. Change its kind "
                             "there, or read it with date()."),
                          name);
}

PlaitSpan
plait_call_make_date (const PlaitCall *call, const PlaitDate *date)
{
  GString *text = plait_evaluator_take_buffer (call->evaluator);

  if (!plait_date_is_valid (date))
    return plait_evaluator_refuse (
        call->evaluator, _ ("“%s” gives a date outside the years 1 to 9999."), call->values[0]);

  plait_date_append (date, text);
  return plait_call_make_text (call, text);
}
