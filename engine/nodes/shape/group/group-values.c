#include "engine/nodes/shape/group/group-values.h"

#include <glib/gi18n.h>

#include "engine/expr/date-order.h"

typedef struct
{
  const PlaitGroupPlan *plan;
  PlaitEvaluator *evaluator;
  GString *scratch;
} Reader;

/* Returns the number in @value as plain digits, or an absent span. */
static PlaitSpan
read_addend (Reader *reader, PlaitSpan value, const PlaitTypedField *field, GError **error)
{
  PlaitNumber number;

  reader->scratch->len = 0;
  if (plait_value_read_number (value, &field->type, &reader->scratch, &number) !=
      PLAIT_SPELLS_ONE_NUMBER)
    plait_set_number_error (error, _ ("“%s” is not a number, so it cannot be added up."), value,
                            field);
  else if (plait_decimal_check (&number, error))
    return reader->scratch->len > 0 ? plait_span_of_string (reader->scratch) : value;
  return PLAIT_ABSENT;
}

static PlaitValueClass
classify_text (Reader *reader, PlaitSpan value, const PlaitTypedField *column, GError **error)
{
  PlaitSpan text = plait_json_text (value, reader->scratch);

  if (!plait_text_is_date (text))
    return PLAIT_VALUE_WORD;
  if (plait_text_starts_as_iso (text))
    return PLAIT_VALUE_OTHER;

  PlaitDateReading reading = plait_date_respell (&text, reader->scratch);

  if (reading == PLAIT_DATE_AMBIGUOUS)
    plait_set_two_dates_error (error, text, column->name);
  return reading == PLAIT_DATE_READ ? PLAIT_VALUE_SPELLED_DATE : PLAIT_VALUE_OTHER;
}

static PlaitValueClass
classify (Reader *reader, PlaitSpan value, const PlaitTypedField *column, GError **error)
{
  PlaitNumber number;
  PlaitNumberSpelling spelling = plait_value_read_number (value, &column->type, &reader->scratch,
                                                          &number);

  if (spelling == PLAIT_SPELLS_ONE_NUMBER)
    return PLAIT_VALUE_NUMBER;
  if (spelling == PLAIT_SPELLS_TWO_NUMBERS)
    plait_set_two_numbers_error (error, value, column);
  else if (plait_json_kind (value) == PLAIT_KIND_TEXT && column->type.kind != PLAIT_COLUMN_TEXT)
    return classify_text (reader, value, column, error);
  return PLAIT_VALUE_OTHER;
}

static void
add_record (PlaitGroupValues *values, Reader *reader, guint record)
{
  const PlaitGroupPlan *plan = reader->plan;
  guint8 *classes = values->classes + (gsize) record * plan->n_aggregates;
  GError **error = &values->errors[record];

  for (guint i = 0; i < plan->n_aggregates; i++)
    {
      const PlaitExpression *expression = g_ptr_array_index (plan->values, i);
      PlaitSpan value = PLAIT_ABSENT;

      if (expression != NULL && *error == NULL)
        value = plait_expression_evaluate (expression, reader->evaluator, error);

      if (plait_aggregate_sums (plan->ops[i]) && !plait_json_is_blank (value))
        value = read_addend (reader, value, plait_expression_get_column (expression), error);
      else if (plait_aggregate_orders (plan->ops[i]) && !plait_json_is_blank (value))
        classes[i] = (guint8) classify (reader, value, &plan->columns[i], error);

      plait_append (values->values->bytes, value);
      plait_span_list_end_item (values->values);
    }
}

PlaitGroupValues *
plait_group_values_new (const PlaitGroupPlan *plan, const PlaitBatch *batch, gboolean is_in_turn)
{
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (PlaitGroupValues) values = g_new0 (PlaitGroupValues, 1);
  Reader reader = { plan, evaluator, scratch };
  gsize count = (gsize) batch->n_records * plan->n_aggregates;

  values->values = plait_span_list_new (count);
  values->classes = g_new0 (guint8, count + 1);
  values->errors = g_new0 (GError *, batch->n_records);
  values->n_records = batch->n_records;

  plait_evaluator_set_in_turn (evaluator, is_in_turn);
  for (guint i = 0; i < batch->n_records; i++)
    {
      plait_evaluator_set_record (evaluator, plait_batch_get (batch, i));
      add_record (values, &reader, i);
      if (plait_error_puts_off (values->errors[i]))
        return NULL;
    }

  return g_steal_pointer (&values);
}

void
plait_group_values_fail_words (PlaitGroupValues *values, const PlaitGroupPlan *plan, guint8 *met)
{
  guint width = plan->n_aggregates;

  for (gsize record = 0; record < values->n_records; record++)
    {
      const guint8 *classes = values->classes + record * width;
      GError **error = &values->errors[record];

      for (guint i = 0; i < width && *error == NULL; i++)
        if (classes[i] == PLAIT_VALUE_WORD && (met[i] & PLAIT_VALUE_NUMBER) != 0)
          plait_tally_refuse_word (values->values->items[record * width + i], &plan->columns[i],
                                   error);
      for (guint i = 0; i < width && *error == NULL; i++)
        met[i] |= classes[i];
    }
}

void
plait_group_values_free (PlaitGroupValues *values)
{
  plait_span_list_free (values->values);
  for (guint i = 0; i < values->n_records; i++)
    g_clear_error (&values->errors[i]);
  g_free (values->errors);
  g_free (values->classes);
  g_free (values);
}
