/* rows: stacks tables. Every record gets the columns of all the inputs, and no id may repeat. */
#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/row-keys.h"
#include "engine/nodes/merge/survey.h"
#include "engine/nodes/merge/wide-row.h"
#include "engine/pipeline/input-names.h"

typedef struct
{
  GStrv input_names;
  GPtrArray *id; /* One path, or none if ids may repeat. */
  guint n_inputs;
  guint n_read; /* Inputs. */
  guint n_sent;
  GPtrArray *spools; /* The records of each input. */
  PlaitSurvey *survey;
  PlaitNames *ids;
  GByteArray *id_inputs; /* The input that each of @ids came from. */
  PlaitWideLayout *layout;
} Stack;

typedef struct
{
  Stack *stack;
  guint input;
  PlaitBatch *records;
  PlaitSurvey *survey;
  PlaitRowKeys *ids;
  guint next;
} Job;

static gboolean
stack_start (PlaitStage *stage, gpointer state, GError **error)
{
  PlaitPath *id = plait_config_dup_path (plait_stage_get_config (stage), "id_field");
  Stack *self = state;

  self->input_names = plait_node_dup_input_names (plait_stage_get_node (stage));
  self->id = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_path_free);
  if (id != NULL)
    g_ptr_array_add (self->id, id);

  self->n_inputs = plait_stage_get_n_inputs (stage);
  self->spools = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_spool_unref);
  for (guint i = 0; i < self->n_inputs; i++)
    g_ptr_array_add (self->spools, plait_spool_new (plait_stage_get_budget (stage)));

  self->survey = plait_survey_new ();
  self->ids = plait_names_new ();
  self->id_inputs = g_byte_array_new ();
  return TRUE;
}

static void
job_free (gpointer data)
{
  Job *job = data;

  plait_batch_unref (job->records);
  plait_survey_free (job->survey);
  plait_row_keys_free (job->ids);
  g_free (job);
}

static void
submit (Stack *self, PlaitStage *stage, const PlaitJobType *type, guint input, PlaitBatch *records)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ .stack = self, .input = input, .records = plait_batch_ref (records) };
  plait_stage_submit (stage, type, job, plait_batch_get_lines (records).len);
}

static gboolean
read_work (gpointer data, PlaitOutput *output)
{
  Job *job = data;

  job->survey = plait_survey_new ();
  plait_survey_add_rows (job->survey, job->records);
  if (job->stack->id->len > 0)
    job->ids = plait_row_keys_new (job->records, job->stack->id, 0);
  return FALSE;
}

static void
set_repeat_error (const Job *job, PlaitSpan record, guint first_input, GError **error)
{
  const Stack *self = job->stack;
  g_autofree char *id = plait_key_describe (self->id, record);
  g_autofree char *first =
      plait_message_excerpt (plait_span_of_text (self->input_names[first_input]));
  g_autofree char *second =
      plait_message_excerpt (plait_span_of_text (self->input_names[job->input]));

  if (first_input == job->input)
    g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_DATA,
                 _ ("The id %s repeats in “%s”. Remove the repeats, or set id_field to \"\" to "
                    "keep them. Only a column merge sets rows with the same id side by side."),
                 id, first);
  else
    g_set_error (
        error, PLAIT_ERROR, PLAIT_ERROR_DATA,
        _ ("The id %s is in “%s”, and again in “%s”. To set rows with the same id side by "
           "side, use a column merge (method “columns”). To keep both, set id_field to \"\"."),
        id, first, second);
}

static gboolean
read_collect (gpointer data, PlaitOutput *output, GError **error)
{
  const Job *job = data;
  Stack *self = job->stack;
  guint8 input = (guint8) job->input;

  plait_survey_add_survey (self->survey, job->survey);
  for (guint i = 0; job->ids != NULL && i < job->records->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (job->records, i);

      if (plait_span_is_absent (job->ids->keys[i]) || plait_json_kind (record) != PLAIT_KIND_OBJECT)
        continue;

      guint number = plait_names_add (self->ids, job->ids->keys[i]);

      if (number < self->id_inputs->len)
        {
          set_repeat_error (job, record, self->id_inputs->data[number], error);
          return FALSE;
        }
      g_byte_array_append (self->id_inputs, &input, 1);
    }

  return plait_check_column_count (plait_names_get_count (self->survey->names), error);
}

static const PlaitJobType read_type = { .work = read_work,
                                        .collect = read_collect,
                                        .free = job_free };

static gboolean
fill_work (gpointer data, PlaitOutput *output)
{
  Job *job = data;
  const Stack *self = job->stack;
  g_autoptr (PlaitWideRow) row = plait_wide_row_new (self->layout);

  for (; job->next < job->records->n_records && !plait_output_is_full (output); job->next++)
    {
      PlaitSpan record = plait_batch_get (job->records, job->next);

      if (plait_json_kind (record) != PLAIT_KIND_OBJECT)
        {
          plait_wide_row_refuse (output, record, job->input);
          continue;
        }

      plait_wide_row_fill (row, record, self->survey->names, NULL);
      plait_wide_row_send (row, output);
    }

  return job->next < job->records->n_records;
}

static const PlaitJobType fill_type = { .work = fill_work, .free = job_free };

static PlaitStep
read_input (Stack *self, PlaitStage *stage, GError **error)
{
  g_autoptr (PlaitBatch) records = plait_stage_take (stage, self->n_read);

  if (records != NULL)
    {
      submit (self, stage, &read_type, self->n_read, records);
      return plait_spool_append (self->spools->pdata[self->n_read], records, error)
                 ? PLAIT_STEP_AGAIN
                 : PLAIT_STEP_FAILED;
    }

  if (plait_stage_wait_or_settle (stage, self->n_read) == PLAIT_STEP_WAIT)
    return PLAIT_STEP_WAIT;

  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, self->n_read++);

  plait_survey_add_columns (self->survey, columns);
  return PLAIT_STEP_AGAIN;
}

/* Tables need not have the default id, but one that was asked for is surely meant to be there. */
static PlaitStep
finish (const Stack *self, PlaitStage *stage)
{
  if (self->id->len > 0 && self->survey->has_objects && plait_names_get_count (self->ids) == 0 &&
      plait_survey_find_path (self->survey, self->id->pdata[0]) == PLAIT_NO_NAME &&
      plait_config_is_set (plait_stage_get_config (stage), "id_field"))
    plait_stage_warn_of_idle_field (stage, self->id->pdata[0]);
  return PLAIT_STEP_DONE;
}

static PlaitStep
stack_step (PlaitStage *stage, gpointer state, GError **error)
{
  Stack *self = state;

  if (self->n_read < self->n_inputs)
    return read_input (self, stage, error);

  if (self->layout == NULL)
    self->layout = plait_wide_layout_new (stage, self->survey->names);

  while (self->n_sent < self->n_inputs &&
         plait_spool_is_drained (self->spools->pdata[self->n_sent]))
    self->n_sent++;
  if (self->n_sent == self->n_inputs)
    return finish (self, stage);

  g_autoptr (PlaitBatch) records = plait_spool_take (self->spools->pdata[self->n_sent], error);

  if (records == NULL)
    return PLAIT_STEP_FAILED;

  submit (self, stage, &fill_type, self->n_sent, records);
  return PLAIT_STEP_AGAIN;
}

static void
stack_clear (gpointer state)
{
  Stack *self = state;

  g_strfreev (self->input_names);
  g_ptr_array_unref (self->id);
  g_ptr_array_unref (self->spools);
  plait_survey_free (self->survey);
  plait_names_free (self->ids);
  g_byte_array_unref (self->id_inputs);
  plait_wide_layout_free (self->layout);
}

const PlaitBehaviour plait_stack_behaviour = {
  .state_size = sizeof (Stack),
  .start = stack_start,
  .step = stack_step,
  .clear = stack_clear,
};
