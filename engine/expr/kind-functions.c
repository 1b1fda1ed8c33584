/* The functions that tell what kind of value something is, and parse_json(). */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/expr/date-arguments.h"
#include "engine/record/scan.h"

static PlaitSpan
call_is_blank (const PlaitCall *call)
{
  PlaitSpan value = plait_evaluate_operand (call->evaluator, call->term, 0);

  return plait_span_is_absent (value) ? value
                                      : plait_value_of_boolean (plait_json_is_blank (value));
}

static PlaitSpan
call_type (const PlaitCall *call)
{
  static const char *const names[] = {
    [PLAIT_KIND_NULL] = "\"null\"",     [PLAIT_KIND_BOOLEAN] = "\"boolean\"",
    [PLAIT_KIND_NUMBER] = "\"number\"", [PLAIT_KIND_TEXT] = "\"text\"",
    [PLAIT_KIND_ARRAY] = "\"array\"",   [PLAIT_KIND_OBJECT] = "\"object\"",
  };
  PlaitSpan value = plait_evaluate_operand (call->evaluator, call->term, 0);

  return plait_span_is_absent (value) ? value : plait_span_of_text (names[plait_json_kind (value)]);
}

/* These two are true of a value that has two readings. Using it then says what to set, where a
 * false would pass over good values in silence. */

static PlaitSpan
call_is_number (const PlaitCall *call)
{
  PlaitNumber number;

  return plait_value_of_boolean (
      plait_value_read_number (call->values[0], &plait_call_get_operand (call, 0).field->type,
                               &call->evaluator->respelled[0], &number) != PLAIT_SPELLS_NO_NUMBER);
}

static PlaitSpan
call_is_date (const PlaitCall *call)
{
  const char *text = plait_call_get_string (call, 0);
  PlaitDate date;

  if (call->count > 1)
    return plait_value_of_boolean (plait_date_read_with_format (text,
                                                                plait_call_get_string (call, 1),
                                                                &date) == PLAIT_DATE_READ);

  return plait_value_of_boolean (plait_call_get_operand (call, 0).field->type.kind !=
                                     PLAIT_COLUMN_TEXT &&
                                 plait_date_read (text, &date) != PLAIT_DATE_UNREADABLE);
}

static gboolean
prepare_parse_json (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  expression->makes_objects = TRUE;
  return TRUE;
}

static PlaitSpan
call_parse_json (const PlaitCall *call)
{
  PlaitEvaluator *evaluator = call->evaluator;
  g_autoptr (GError) cause = NULL;
  PlaitSpan text = plait_call_get_text (call, 0);
  g_autofree char *json = plait_scan_document (text, &cause);

  if (json != NULL)
    return plait_evaluator_check_depth (
        evaluator,
        plait_span_of_string (g_string_append (plait_evaluator_take_buffer (evaluator), json)));

  g_autofree char *shown = plait_message_excerpt (text);

  /* Translators: the second %s gives a line, a column and what is wrong there. */
  plait_set_error (&evaluator->error, PLAIT_ERROR_DATA, _ ("“%s” cannot be read as JSON: %s."),
                   shown, cause->message);
  return PLAIT_ABSENT;
}

const PlaitFunction plait_kind_functions[] = {
  {
      .info = { "is_blank", "is_blank(x)", N_ ("Whether a value is absent, null or empty text.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .call = call_is_blank,
  },
  {
      .info = { "is_number", "is_number(x)",
                N_ ("Whether a value is a number, or text that spells one.") },
      .arguments = PLAIT_ARGUMENTS_SEARCH,
      .call = call_is_number,
  },
  {
      .info = { "is_date", "is_date(x[, format])", N_ ("Whether a value spells a date.") },
      .arguments = PLAIT_ARGUMENTS_SEARCH,
      .call = call_is_date,
  },
  {
      .info = { "type", "type(x)",
                N_ ("What a value is: 'null', 'boolean', 'number', 'text', 'array' or 'object'.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .call = call_type,
  },
  {
      .info = { "parse_json", "parse_json(text)", N_ ("The value that a text spells in JSON.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_UNKNOWN,
      .call = call_parse_json,
      .prepare = prepare_parse_json,
  },
  { .call = NULL },
};
