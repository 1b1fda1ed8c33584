/* What "=", "<" and their kin make of two values. */
#include <glib/gi18n.h>

#include "engine/expr/date-order.h"
#include "engine/expr/evaluator.h"
#include "engine/record/duration.h"

static gboolean
is_container (PlaitKind kind)
{
  return kind == PLAIT_KIND_ARRAY || kind == PLAIT_KIND_OBJECT;
}

static PlaitSpan
encode_key (PlaitEvaluator *evaluator, PlaitSpan value)
{
  GString *key = plait_evaluator_take_buffer (evaluator);

  plait_key_encode_value (evaluator->keys, value, key);
  return plait_span_of_string (key);
}

/* What is made of two operands as numbers. */
typedef struct
{
  gboolean is_number[2];
  int order; /* If both are. */
} Numbers;

/* Fails for one that could be two numbers. */
static inline gboolean
compare_numbers (PlaitEvaluator *evaluator, const PlaitOperand *operands, Numbers *numbers)
{
  PlaitNumber read[2];

  for (guint i = 0; i < G_N_ELEMENTS (read); i++)
    {
      PlaitNumberSpelling spelling = plait_value_read_number (
          operands[i].value, &operands[i].field->type, &evaluator->respelled[i], &read[i]);

      if (spelling == PLAIT_SPELLS_TWO_NUMBERS)
        {
          plait_set_two_numbers_error (&evaluator->error, operands[i].value, operands[i].field);
          return FALSE;
        }
      numbers->is_number[i] = spelling == PLAIT_SPELLS_ONE_NUMBER;
    }

  numbers->order = numbers->is_number[0] && numbers->is_number[1]
                       ? plait_number_compare (&read[0], &read[1])
                       : 0;
  return TRUE;
}

/* Sets @order, if @read takes both of the plain texts. */
static inline gboolean
compare_as (PlaitSpan (*read) (PlaitSpan, PlaitInstant *), PlaitSpan a, PlaitSpan b, int *order)
{
  PlaitInstant room[2];

  b = read (b, &room[1]);
  a = plait_span_is_absent (b) ? b : read (a, &room[0]);
  if (!plait_span_is_absent (a))
    *order = plait_span_compare (a, b);
  return !plait_span_is_absent (a);
}

static int
compare_texts (PlaitEvaluator *evaluator, PlaitSpan a, PlaitSpan b, gboolean may_be_times)
{
  PlaitSpan text_a = plait_evaluator_read_text (evaluator, a);
  PlaitSpan text_b = plait_evaluator_read_text (evaluator, b);
  int order;

  return may_be_times && compare_as (plait_instant_read, text_a, text_b, &order)
             ? order
             : plait_span_compare (text_a, text_b);
}

static PlaitSpan
refuse_beside_number (PlaitEvaluator *evaluator, PlaitOperand other)
{
  plait_set_number_error (&evaluator->error,
                          _ ("“%s” is not a number, so it cannot be compared with one."),
                          other.value, other.field);
  return PLAIT_ABSENT;
}

static PlaitSpan
equal (PlaitEvaluator *evaluator, PlaitOperand a, PlaitOperand b)
{
  PlaitKind kind_a = plait_json_kind (a.value);
  PlaitKind kind_b = plait_json_kind (b.value);
  Numbers numbers;

  if (kind_a == PLAIT_KIND_NULL || kind_b == PLAIT_KIND_NULL)
    return plait_value_of_boolean (kind_a == kind_b);
  if (is_container (kind_a) || is_container (kind_b))
    return plait_value_of_boolean (
        plait_span_equal (encode_key (evaluator, a.value), encode_key (evaluator, b.value)));
  if (kind_a != PLAIT_KIND_NUMBER && kind_b != PLAIT_KIND_NUMBER)
    return plait_value_of_boolean (compare_texts (evaluator, a.value, b.value, TRUE) == 0);

  if (!compare_numbers (evaluator, (PlaitOperand[]){ a, b }, &numbers))
    return PLAIT_ABSENT;

  PlaitOperand other = kind_a == PLAIT_KIND_NUMBER ? b : a;

  if (plait_value_is_declared_text (other.value, &other.field->type))
    return refuse_beside_number (evaluator, other);
  return plait_value_of_boolean (numbers.is_number[0] && numbers.is_number[1] &&
                                 numbers.order == 0);
}

/* It hands its buffers back, since a search through a long array calls it for every element. */
PlaitSpan
plait_evaluator_equal (PlaitEvaluator *evaluator, PlaitOperand a, PlaitOperand b)
{
  guint n_buffers_taken = evaluator->n_buffers_taken;
  PlaitSpan result = equal (evaluator, a, b);

  evaluator->n_buffers_taken = n_buffers_taken;
  return result;
}

static gboolean
satisfies (int order, PlaitTokenKind relation)
{
  if (order == 0)
    return relation == PLAIT_TOKEN_AT_MOST || relation == PLAIT_TOKEN_AT_LEAST;
  return (order < 0) == (relation == PLAIT_TOKEN_LESS || relation == PLAIT_TOKEN_AT_MOST);
}

/* Whether text from a column that is declared so meets no number. Both then go by code point. */
static gboolean
are_declared_texts (PlaitOperand a, PlaitOperand b)
{
  PlaitKind kind_a = plait_json_kind (a.value);
  PlaitKind kind_b = plait_json_kind (b.value);

  return (kind_a == PLAIT_KIND_TEXT && kind_b != PLAIT_KIND_NUMBER &&
          a.field->type.kind == PLAIT_COLUMN_TEXT) ||
         (kind_b == PLAIT_KIND_TEXT && kind_a != PLAIT_KIND_NUMBER &&
          b.field->type.kind == PLAIT_COLUMN_TEXT);
}

/* Numeric text may stand for a year beside a date, but a word beside it is a value that is missing.
 */
static gboolean
may_stand_beside (PlaitEvaluator *evaluator, PlaitSpan number, PlaitSpan other)
{
  return plait_json_kind (number) == PLAIT_KIND_TEXT &&
         (plait_json_kind (other) != PLAIT_KIND_TEXT ||
          plait_text_is_date (plait_evaluator_read_text (evaluator, other)));
}

/* Puts each of @texts that is a date in ISO form. Fails for one in doubt, if both are dates. */
static gboolean
respell_dates (PlaitEvaluator *evaluator, const PlaitOperand *operands, PlaitSpan *texts)
{
  for (guint i = 0; i < 2; i++)
    {
      PlaitDateReading reading = plait_date_respell (&texts[i], evaluator->respelled[i]);

      if (reading == PLAIT_DATE_AMBIGUOUS && plait_text_is_date (texts[!i]))
        return plait_set_two_dates_error (&evaluator->error, texts[i], operands[i].field->name);
    }

  return TRUE;
}

static gboolean
has_digit (PlaitSpan text)
{
  for (gsize i = 0; i < text.len; i++)
    if (g_ascii_isdigit (text.data[i]))
      return TRUE;
  return FALSE;
}

static gboolean
order_texts (PlaitEvaluator *evaluator, const PlaitOperand *operands, int *order)
{
  PlaitSpan texts[] = { plait_evaluator_read_text (evaluator, operands[0].value),
                        plait_evaluator_read_text (evaluator, operands[1].value) };

  /* Most are words or ISO dates, which should not pay for the rest. */
  if (!plait_text_starts_as_iso (texts[1]) || !plait_text_starts_as_iso (texts[0]))
    {
      if (!has_digit (texts[1]) || !has_digit (texts[0]))
        {
          *order = plait_span_compare (texts[0], texts[1]);
          return TRUE;
        }
      if (compare_as (plait_duration_read, texts[0], texts[1], order))
        return TRUE;
      if (!respell_dates (evaluator, operands, texts))
        return FALSE;
    }

  if (!compare_as (plait_instant_read, texts[0], texts[1], order))
    *order = plait_span_compare (texts[0], texts[1]);
  return TRUE;
}

static PlaitSpan
compare_in_order (PlaitEvaluator *evaluator,
                  PlaitTokenKind relation,
                  PlaitOperand a,
                  PlaitOperand b)
{
  PlaitOperand operands[] = { a, b };
  Numbers numbers;

  if (plait_json_is_blank (a.value) || plait_json_is_blank (b.value))
    return PLAIT_NULL;
  if (are_declared_texts (a, b))
    return plait_value_of_boolean (
        satisfies (compare_texts (evaluator, a.value, b.value, FALSE), relation));

  if (!compare_numbers (evaluator, operands, &numbers))
    return PLAIT_ABSENT;
  if (numbers.is_number[0] && numbers.is_number[1])
    return plait_value_of_boolean (satisfies (numbers.order, relation));

  for (guint i = 0; i < G_N_ELEMENTS (operands); i++)
    if (numbers.is_number[i] &&
        !may_stand_beside (evaluator, operands[i].value, operands[!i].value))
      return refuse_beside_number (evaluator, operands[!i]);

  int order;

  return order_texts (evaluator, operands, &order)
             ? plait_value_of_boolean (satisfies (order, relation))
             : PLAIT_ABSENT;
}

PlaitSpan
plait_evaluator_compare (PlaitEvaluator *evaluator,
                         PlaitTokenKind relation,
                         PlaitOperand a,
                         PlaitOperand b)
{
  if (relation != PLAIT_TOKEN_EQUAL && relation != PLAIT_TOKEN_UNEQUAL)
    return compare_in_order (evaluator, relation, a, b);

  /* A workbook's empty cell is null where a CSV file's is "", so x != '' must not pass either. */
  if ((plait_value_is_null (a.value) && plait_json_is_blank (b.value)) ||
      (plait_value_is_null (b.value) && plait_json_is_blank (a.value)))
    return PLAIT_NULL;

  PlaitSpan answer = plait_evaluator_equal (evaluator, a, b);

  if (plait_span_is_absent (answer) || relation == PLAIT_TOKEN_EQUAL)
    return answer;
  return plait_value_of_boolean (!plait_value_is_true (answer));
}

gboolean
plait_evaluator_keep_extreme (PlaitEvaluator *evaluator,
                              PlaitTokenKind relation,
                              PlaitOperand next,
                              PlaitOperand *best)
{
  if (plait_json_is_blank (next.value))
    return TRUE;

  guint n_buffers_taken = evaluator->n_buffers_taken;
  PlaitSpan is_better = plait_value_is_null (best->value)
                            ? plait_value_of_boolean (TRUE)
                            : compare_in_order (evaluator, relation, next, *best);

  evaluator->n_buffers_taken = n_buffers_taken;
  if (plait_value_is_true (is_better))
    *best = next;
  return !plait_span_is_absent (is_better);
}
