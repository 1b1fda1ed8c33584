/* Jobs encode group's keys and evaluate its values; the results are added up in order. */
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/shape/group/group.h"
#include "engine/record/build.h"

#define LOOKAHEAD 8

typedef struct
{
  PlaitKeyedInput *input;
  GStrv names;
  GPtrArray *aggregates;
  GPtrArray *values; /* An expression for each aggregate; NULL where it takes whole records. */

  PlaitNames *keys;        /* A key's number is its group's. */
  PlaitBatchBuilder *open; /* Of each group so far, its key fields as an object. */
  PlaitBatch *heads;       /* The same, once the input has ended. */
  guint n_sent;
} Group;

/* What a job makes of a batch. */
typedef struct
{
  PlaitSpanList *values; /* Record by record, one for each aggregate. */
  GPtrArray *errors;     /* For each record, why it fails, or NULL. */
} Evaluated;

static void
error_free (gpointer error)
{
  if (error != NULL)
    g_error_free (error);
}

static void
evaluated_free (gpointer data)
{
  Evaluated *evaluated = data;

  plait_span_list_free (evaluated->values);
  g_ptr_array_unref (evaluated->errors);
  g_free (evaluated);
}

static gpointer
evaluate_batch (gconstpointer state, const PlaitBatch *batch)
{
  const Group *group = state;
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);
  Evaluated *evaluated = g_new0 (Evaluated, 1);

  evaluated->values = plait_span_list_new ((gsize) batch->n_records * group->values->len);
  evaluated->errors = g_ptr_array_new_full (batch->n_records, error_free);
  for (guint i = 0; i < batch->n_records; i++)
    {
      GError *error = NULL;

      for (guint j = 0; j < group->values->len; j++)
        {
          const PlaitExpression *expression = g_ptr_array_index (group->values, j);
          PlaitSpan value = PLAIT_ABSENT;

          if (expression != NULL && error == NULL)
            value = plait_expression_evaluate (expression, evaluator, plait_batch_get (batch, i),
                                               PLAIT_ABSENT, &error);
          if (!plait_span_is_absent (value))
            plait_aggregate_check (g_ptr_array_index (group->aggregates, j), value, scratch,
                                   &error);

          plait_append (evaluated->values->bytes, value);
          plait_span_list_end_item (evaluated->values);
        }

      g_ptr_array_add (evaluated->errors, error);
    }

  return evaluated;
}

static void
open_group (Group *group, PlaitSpan record)
{
  GString *head = g_string_append_c (group->open->text, '{');

  for (guint i = 0; i < group->input->paths->len; i++)
    {
      PlaitSpan value = plait_path_read (g_ptr_array_index (group->input->paths, i), record);

      plait_build_name (head, group->names[i]);
      plait_append (head, plait_span_is_absent (value) ? PLAIT_SPAN ("null") : value);
    }

  g_string_append_c (head, '}');
  plait_batch_builder_end_record (group->open);
}

static gboolean
add_record (Group *group,
            guint number,
            PlaitSpan record,
            const Evaluated *evaluated,
            gsize index,
            GError **error)
{
  if (number == group->open->n_records)
    open_group (group, record);

  for (guint i = 0; i < group->aggregates->len; i++)
    {
      PlaitSpan value = evaluated->values->items[index * group->aggregates->len + i];
      PlaitAggregate *aggregate = g_ptr_array_index (group->aggregates, i);

      if (value.len > 0 ? !plait_aggregate_add (aggregate, number, value, error)
                        : !plait_aggregate_add_record (aggregate, number, record, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
add_batch (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Group *group = state;
  const Evaluated *evaluated = keyed->prepared;

  /* A record that fails opens no group. */
  for (guint i = 0; i < keyed->batch->n_records; i++)
    if (g_ptr_array_index (evaluated->errors, i) != NULL)
      keyed->keys->items[i] = PLAIT_ABSENT;

  g_autofree guint *numbers = plait_keyed_batch_number (keyed, group->keys);

  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (keyed->batch, i);

      for (guint j = 0; j < group->aggregates->len && i + LOOKAHEAD < keyed->batch->n_records; j++)
        plait_aggregate_prefetch (g_ptr_array_index (group->aggregates, j), numbers[i + LOOKAHEAD]);

      plait_output_cite (output, 0, keyed->first + i);
      if (numbers[i] == PLAIT_NO_NAME)
        plait_output_fail_expression (output, record, g_ptr_array_index (evaluated->errors, i));
      else if (add_record (group, numbers[i], record, evaluated, i, error))
        plait_output_gather (output, numbers[i]);
      else
        return FALSE;
    }

  return TRUE;
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader reader = {
    .flags = PLAIT_ROW_KEYS_BLANKS_MATCH,
    .prepare = evaluate_batch,
    .free_prepared = evaluated_free,
    .collect = add_batch,
  };
  Group *group = state;
  const PlaitConfig *config = plait_stage_get_config (stage);
  g_autoptr (GArray) items = plait_config_dup_items (config, "aggregates");

  group->input = plait_keyed_input_new (stage, 0, "by", &reader, group);
  group->names = plait_group_dup_field_names (config);
  group->aggregates = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_aggregate_free);
  group->values = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_expression_free);
  group->keys = plait_names_new ();
  group->open = plait_batch_builder_new (0);
  if (group->input->paths->len == 0)
    open_group (group, PLAIT_ABSENT);

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      PlaitExpression *value = NULL;

      if (!plait_stage_compile (stage, item, "value", &value, error))
        return FALSE;
      g_ptr_array_add (group->values, value);
      g_ptr_array_add (group->aggregates,
                       plait_aggregate_new (plait_config_get_choice (item, "op")));
    }

  return TRUE;
}

/* Not complete, since a key or a chosen value may be an object. */
static void
set_columns (const Group *group, PlaitStage *stage)
{
  g_autoptr (GString) model = g_string_new ("{");

  for (guint i = 0; group->names[i] != NULL; i++)
    {
      plait_build_name (model, group->names[i]);
      g_string_append (model, "null");
    }
  g_string_append_c (model, '}');

  g_autoptr (PlaitColumns) columns = plait_columns_new (plait_span_of_string (model), FALSE);

  plait_stage_set_columns (stage, 0, columns);
}

static PlaitStep
send_groups (Group *group, PlaitOutput *output)
{
  const char *const *names = (const char *const *) group->names + group->input->paths->len;

  for (; group->n_sent < group->heads->n_records && !plait_output_is_full (output); group->n_sent++)
    {
      GString *out = g_string_append_c (plait_output_begin (output, 0), '{');

      plait_build_contents (out, plait_batch_get (group->heads, group->n_sent));
      for (guint i = 0; i < group->aggregates->len; i++)
        {
          plait_build_name (out, names[i]);
          plait_aggregate_take_result (g_ptr_array_index (group->aggregates, i), group->n_sent,
                                       out);
        }

      g_string_append_c (out, '}');
      plait_output_cite_bundle (output, group->n_sent);
      plait_output_end (output, 0);
    }

  return group->n_sent < group->heads->n_records ? PLAIT_STEP_AGAIN : PLAIT_STEP_DONE;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  Group *group = state;

  if (group->heads != NULL)
    return send_groups (group, plait_stage_get_output (stage));
  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  g_autoptr (PlaitColumns) input = plait_stage_dup_input_columns (stage, 0);

  plait_stage_set_failure_columns (stage, 0, input);

  PlaitStep reading = plait_keyed_input_read (group->input, stage, error);

  if (reading != PLAIT_STEP_DONE)
    return reading;

  for (guint i = 0; i < group->values->len; i++)
    plait_stage_warn_of_expression (stage, g_ptr_array_index (group->values, i));
  set_columns (group, stage);
  group->heads = plait_batch_builder_finish (group->open);
  return group->heads != NULL ? PLAIT_STEP_AGAIN : PLAIT_STEP_DONE;
}

static void
clear (gpointer state)
{
  Group *group = state;

  g_clear_pointer (&group->input, plait_keyed_input_free);
  g_clear_pointer (&group->names, g_strfreev);
  g_clear_pointer (&group->aggregates, g_ptr_array_unref);
  g_clear_pointer (&group->values, g_ptr_array_unref);
  g_clear_pointer (&group->keys, plait_names_free);
  g_clear_pointer (&group->open, plait_batch_builder_free);
  g_clear_pointer (&group->heads, plait_batch_unref);
}

const PlaitBehaviour plait_group_behaviour = { sizeof (Group), start, step, clear };
