#include "engine/nodes/common/aggregate/aggregate-values.h"

#include <glib/gi18n.h>

#include "engine/expr/date-order.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/record/build.h"

typedef struct
{
  PlaitEvaluator *evaluator;
  GString *scratch;
} Reader;

/* Returns the number in @value as plain digits, or an absent span. */
static PlaitSpan
read_number (Reader *reader, const PlaitAggregate *aggregate, PlaitSpan value, GError **error)
{
  const PlaitTypedField *field = plait_expression_get_column (aggregate->value);
  PlaitNumber number;

  reader->scratch->len = 0;
  if (plait_value_read_number (value, &field->type, &reader->scratch, &number) !=
      PLAIT_SPELLS_ONE_NUMBER)
    plait_set_number_error (error,
                            plait_aggregate_sums (aggregate)
                                ? _ ("“%s” is not a number, so it cannot be added up.")
                                : _ ("“%s” is not a number, so it cannot count towards a median."),
                            value, field);
  else if (plait_decimal_check (&number, error))
    return reader->scratch->len > 0 ? plait_span_of_string (reader->scratch)
                                    : plait_json_text (value, reader->scratch);
  return PLAIT_ABSENT;
}

/* Returns the text of @value as it stands inside a JSON text. */
static PlaitSpan
read_text (Reader *reader, PlaitSpan value)
{
  if (plait_json_kind (value) == PLAIT_KIND_TEXT)
    return plait_json_inside (value);

  plait_build_text (g_string_truncate (reader->scratch, 0), value);
  return plait_json_inside (plait_span_of_string (reader->scratch));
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

static PlaitSpan
evaluate (Reader *reader, const PlaitAggregate *aggregate, guint8 *classes, GError **error)
{
  if (aggregate->where != NULL &&
      !plait_expression_holds (aggregate->where, reader->evaluator, error))
    return PLAIT_ABSENT;
  if (aggregate->value == NULL)
    return PLAIT_SPAN ("");

  PlaitSpan value = plait_expression_evaluate (aggregate->value, reader->evaluator, error);

  if (aggregate->op >= PLAIT_AGGREGATE_FIRST)
    return value;
  if (plait_json_is_blank (value))
    return PLAIT_ABSENT;
  if (plait_aggregate_sums (aggregate) || aggregate->op == PLAIT_AGGREGATE_MEDIAN)
    return read_number (reader, aggregate, value, error);
  if (aggregate->op == PLAIT_AGGREGATE_JOIN)
    return read_text (reader, value);
  if (plait_aggregate_orders (aggregate))
    *classes = (guint8) classify (reader, value, &aggregate->column, error);
  return value;
}

static void
add_record (PlaitAggregateValues *values,
            const PlaitAggregates *aggregates,
            Reader *reader,
            guint record)
{
  guint8 *classes = values->classes + (gsize) record * aggregates->count;
  GError **error = &values->errors[record];

  for (guint i = 0; i < aggregates->count; i++)
    {
      PlaitSpan value = *error == NULL
                            ? evaluate (reader, &aggregates->items[i], &classes[i], error)
                            : PLAIT_ABSENT;

      plait_append (values->values->bytes, value);
      if (plait_span_is_absent (value))
        plait_span_list_skip_item (values->values);
      else
        plait_span_list_end_item (values->values);
    }
}

static PlaitAggregateValues *
evaluate_batch (const PlaitAggregates *aggregates, const PlaitBatch *batch, gboolean is_in_turn)
{
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (PlaitAggregateValues) values = g_new0 (PlaitAggregateValues, 1);
  Reader reader = { evaluator, scratch };
  gsize count = (gsize) batch->n_records * aggregates->count;

  values->values = plait_span_list_new (count);
  values->classes = g_new0 (guint8, count + 1);
  values->errors = g_new0 (GError *, batch->n_records);
  values->n_records = batch->n_records;

  plait_evaluator_set_in_turn (evaluator, is_in_turn);
  for (guint i = 0; i < batch->n_records; i++)
    {
      plait_evaluator_set_record (evaluator, plait_batch_get (batch, i));
      add_record (values, aggregates, &reader, i);
      if (plait_error_puts_off (values->errors[i]))
        return NULL;
    }

  return g_steal_pointer (&values);
}

PlaitAggregateValues *
plait_aggregate_values_prepare (const PlaitAggregates *aggregates, const PlaitBatch *batch)
{
  return evaluate_batch (aggregates, batch, FALSE);
}

/* A word fails if its min or max has had a number in whatever group, since groups on disk cannot be
 * asked. */
static void
fail_words (PlaitAggregateValues *values, PlaitAggregates *aggregates)
{
  guint width = aggregates->count;

  for (gsize record = 0; record < values->n_records; record++)
    {
      const guint8 *classes = values->classes + record * width;
      GError **error = &values->errors[record];

      for (guint i = 0; i < width && *error == NULL; i++)
        if (classes[i] == PLAIT_VALUE_WORD && (aggregates->met[i] & PLAIT_VALUE_NUMBER) != 0)
          plait_tally_refuse_word (values->values->items[record * width + i],
                                   &aggregates->items[i].column, error);
      for (guint i = 0; i < width && *error == NULL; i++)
        aggregates->met[i] |= classes[i];
    }
}

const PlaitAggregateValues *
plait_aggregate_values_settle (PlaitAggregateValues **values,
                               PlaitAggregates *aggregates,
                               const PlaitBatch *batch)
{
  if (*values == NULL)
    *values = evaluate_batch (aggregates, batch, TRUE);
  g_assert (*values != NULL);

  if (aggregates->met != NULL)
    fail_words (*values, aggregates);
  return *values;
}

void
plait_aggregate_values_fail (const PlaitAggregateValues *values,
                             const PlaitKeyedBatch *keyed,
                             PlaitOutput *output)
{
  for (guint i = 0; i < values->n_records; i++)
    if (values->errors[i] != NULL)
      {
        keyed->keys->items[i] = PLAIT_ABSENT;
        plait_output_cite (output, 0, keyed->first + i);
        plait_output_fail_expression (output, plait_batch_get (keyed->batch, i), values->errors[i]);
      }
}

void
plait_aggregate_values_free (PlaitAggregateValues *values)
{
  if (values == NULL)
    return;

  plait_span_list_free (values->values);
  for (guint i = 0; i < values->n_records; i++)
    g_clear_error (&values->errors[i]);
  g_free (values->errors);
  g_free (values->classes);
  g_free (values);
}
