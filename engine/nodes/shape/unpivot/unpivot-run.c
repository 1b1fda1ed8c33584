/* Unpivots records, and the model and shape of their columns. */
#include "engine/nodes/common/key-check.h"
#include "engine/nodes/common/numbered-field.h"
#include "engine/nodes/shape/unpivot/unpivot.h"
#include "engine/nodes/shape/unpivot/unpivoter.h"
#include "engine/record/build.h"

/* About how much each job makes. One that makes more must wait for its turn to go on. */
#define JOB_BYTES (320 << 10)

typedef struct
{
  GPtrArray *paths;
  GPtrArray *flat_paths;
  char *name_field;
  char *value_field;
  PlaitNames *reserved;
  PlaitNames *columns;
  PlaitUnpivotPlan plan; /* Of the above. */
  gboolean skips_blanks;

  PlaitKeyCheck *check;
  PlaitUnpivoter *sampler; /* NULL until the input has begun. */
  PlaitBatch *batch;       /* NULL, or records that are yet to go to a job, */
  guint64 first;           /* and the number of the first. */
} Unpivot;

/* It can pause inside a record, since a wide one makes very much output. */
typedef struct
{
  const Unpivot *unpivot;
  PlaitBatch *batch;
  guint64 first;
  PlaitUnpivoter *unpivoter;
  guint next;
  guint next_field; /* Of the record before that. */
  guint n_fields;
} Job;

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  Unpivot *self = state;
  const PlaitConfig *config = plait_stage_get_config (stage);
  gboolean keeps = !plait_config_is_set (config, "fields");
  const char *setting = keeps ? "keep" : "fields";
  gboolean looks_within = FALSE;

  self->paths = plait_stage_dup_paths (stage, 0, config, setting);
  self->flat_paths = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_path_free);
  self->name_field = plait_config_dup_text (config, "name_field");
  self->value_field = plait_config_dup_text (config, "value_field");
  self->reserved = plait_names_new ();
  self->columns = plait_names_new ();
  self->skips_blanks = plait_config_get_flag (config, "skip_blanks");
  self->check = plait_key_check_new_for_fields (self->paths, "in", setting);

  for (guint i = 0; i < self->paths->len; i++)
    {
      const PlaitPath *path = self->paths->pdata[i];

      looks_within |= !keeps && path->n_steps > 1;
      g_ptr_array_add (self->flat_paths, plait_path_new_for_name (path->whole_name));
      plait_stage_use_path (stage, 0, self->flat_paths->pdata[i]);
      if (keeps)
        plait_names_add (self->reserved, path->steps[0].name);
    }

  self->plan = (PlaitUnpivotPlan){ self->paths,
                                   keeps,
                                   looks_within ? self->flat_paths : NULL,
                                   self->name_field,
                                   self->value_field,
                                   self->reserved,
                                   self->columns };
  return TRUE;
}

/* The values' column has a type that is true of every column that goes into it. */
static void
append_shape (const Unpivot *self, PlaitTypes types, GString *out)
{
  g_autoptr (PlaitUnpivoter) unpivoter = plait_unpivoter_new (&self->plan);
  g_autoptr (GString) value = g_string_new (types.is_open ? types.others : "null");
  g_autoptr (GString) merged = g_string_new (NULL);

  plait_unpivoter_cut (unpivoter, types.shape);
  if (!self->plan.keeps_paths && unpivoter->count == self->paths->len)
    g_string_assign (value, "null");

  for (guint i = 0; i < unpivoter->count; i++)
    {
      plait_types_merge (plait_types_reshape (types, plait_span_of_string (value)),
                         plait_types_reshape (types, plait_unpivoter_get_value (unpivoter, i)),
                         merged);
      plait_shape_append_copy (g_string_truncate (value, 0), plait_span_of_string (merged));
    }

  plait_unpivoter_append (unpivoter, PLAIT_SPAN (PLAIT_UNKNOWN_LEAF), plait_span_of_string (value),
                          out);
}

static void
derive_columns (PlaitColumnFlow *flow)
{
  const Unpivot *self = flow->state;
  const PlaitColumns *input = flow->inputs[0];
  PlaitTypes types = plait_columns_get_types (input);
  g_autoptr (PlaitUnpivoter) unpivoter = plait_unpivoter_new (&self->plan);
  g_autoptr (GString) shape = g_string_new (NULL);
  g_autoptr (GString) model = g_string_new (NULL);

  if (plait_json_kind (types.shape) == PLAIT_KIND_OBJECT)
    {
      append_shape (self, types, shape);
      types.shape = plait_span_of_string (shape);
    }

  flow->fails_input_rows = TRUE;
  if (!plait_columns_know_fields (input))
    {
      flow->outputs[0] = plait_columns_new_of_types (types);
      return;
    }

  plait_unpivoter_cut (unpivoter, input->model);
  plait_unpivoter_append (unpivoter, PLAIT_SPAN ("null"), PLAIT_SPAN ("null"), model);

  PlaitColumns *output = plait_columns_new (plait_span_of_string (model),
                                            plait_columns_are_flat (input) &&
                                                self->plan.flat_paths == NULL);

  plait_columns_set_types (output, types);
  output->settled = input->settled;
  output->ordered = input->ordered;
  plait_columns_add_case_variants (output, output->model, output->model);
  flow->outputs[0] = output;
}

static void
send_field (Job *job, PlaitOutput *output)
{
  const PlaitUnpivoter *unpivoter = job->unpivoter;
  guint index = job->next_field++;
  PlaitSpan value = plait_unpivoter_get_value (unpivoter, index);

  if (job->unpivot->skips_blanks && plait_json_is_blank (value))
    return;

  plait_unpivoter_append (unpivoter, plait_unpivoter_get_name (unpivoter, index), value,
                          plait_output_begin (output, 0));
  plait_output_cite (output, 0, job->first + job->next - 1);
  plait_output_end (output, 0);
}

static gboolean
has_value (const Job *job)
{
  for (guint i = 0; i < job->n_fields; i++)
    if (!job->unpivot->skips_blanks ||
        !plait_json_is_blank (plait_unpivoter_get_value (job->unpivoter, i)))
      return TRUE;
  return FALSE;
}

static void
open_record (Job *job, PlaitOutput *output)
{
  PlaitSpan record = plait_batch_get (job->batch, job->next++);
  gboolean is_object = plait_json_kind (record) == PLAIT_KIND_OBJECT;

  if (is_object)
    plait_unpivoter_cut (job->unpivoter, record);
  job->next_field = 0;
  job->n_fields = is_object ? job->unpivoter->count : 0;
  if (has_value (job))
    return;

  plait_output_cite (output, 0, job->first + job->next - 1);
  if (is_object)
    plait_output_drop (output, 1, N_ ("It has no value to unpivot."));
  else
    plait_output_fail_non_object (output, record);
}

static gboolean
job_work (gpointer data, PlaitOutput *output)
{
  Job *job = data;

  while (!plait_output_is_full (output))
    {
      if (job->next_field < job->n_fields)
        send_field (job, output);
      else if (job->next < job->batch->n_records)
        open_record (job, output);
      else
        return FALSE;
    }

  return TRUE;
}

static void
job_free (gpointer data)
{
  Job *job = data;

  plait_batch_unref (job->batch);
  plait_unpivoter_free (job->unpivoter);
  g_free (job);
}

/* How many of the waiting records make a job's worth, if they are like the first. */
static guint
count_for_job (Unpivot *self)
{
  PlaitUnpivoter *sampler = self->sampler;
  PlaitSpan record = plait_batch_get (self->batch, 0);

  plait_unpivoter_cut (sampler,
                       plait_json_kind (record) == PLAIT_KIND_OBJECT ? record : PLAIT_SPAN ("{}"));

  gsize bytes = record.len + sampler->count * (sampler->head->len + sampler->middle->len);

  return (guint) MIN (JOB_BYTES / bytes + 1, self->batch->n_records);
}

static void
submit_job (Unpivot *self, PlaitStage *stage)
{
  static const PlaitJobType job_type = { .work = job_work, .free = job_free };
  guint count = count_for_job (self);
  g_autoptr (PlaitBatch) batch = g_steal_pointer (&self->batch);
  Job job = { self, plait_batch_slice (batch, 0, count), self->first,
              .unpivoter = plait_unpivoter_new (&self->plan) };

  if (count < batch->n_records)
    self->batch = plait_batch_slice (batch, count, batch->n_records - count);
  self->first += count;
  plait_stage_submit (stage, &job_type, g_memdup2 (&job, sizeof job),
                      plait_batch_get_lines (job.batch).len);
}

/* A table's columns count even in a row that lacks them. */
static void
note_columns (Unpivot *self, PlaitStage *stage)
{
  g_autoptr (PlaitColumns) input = plait_stage_dup_input_columns (stage, 0);
  g_autoptr (PlaitUnpivoter) unpivoter = plait_unpivoter_new (&self->plan);

  /* Of several files or sheets, only the columns that are listed are known from the start. */
  if (input != NULL && !input->settled && !input->types.is_open && !self->plan.keeps_paths &&
      !self->skips_blanks)
    for (guint i = 0; i < self->paths->len; i++)
      {
        g_autofree char *name =
            plait_build_quote (((const PlaitPath *) self->paths->pdata[i])->whole_name);

        plait_names_add (self->columns, plait_span_of_text (name));
      }
  if (input == NULL || !input->settled)
    return;

  plait_unpivoter_cut (unpivoter, input->model);
  plait_unpivoter_add_staying (unpivoter, self->reserved);
  for (guint i = 0; !self->skips_blanks && i < unpivoter->count; i++)
    plait_names_add (self->columns, plait_unpivoter_get_name (unpivoter, i));
}

static PlaitStep
finish (Unpivot *self, PlaitStage *stage, GError **error)
{
  g_autoptr (PlaitColumns) input = plait_stage_dup_input_columns (stage, 0);
  PlaitSpan names[] = { plait_span_of_text (self->name_field),
                        plait_span_of_text (self->value_field) };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (plait_names_find (self->reserved, names[i]) != PLAIT_NO_NAME)
      plait_stage_warn_of_numbered_field (stage, names[i]);
  return plait_key_check_finish (self->check, input, error) ? PLAIT_STEP_DONE : PLAIT_STEP_FAILED;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  Unpivot *self = state;

  if (self->sampler == NULL)
    {
      if (!plait_stage_await_input (stage, 0))
        return PLAIT_STEP_WAIT;
      note_columns (self, stage);
      self->sampler = plait_unpivoter_new (&self->plan);
    }

  if (self->batch == NULL && (self->batch = plait_stage_take (stage, 0)) != NULL)
    {
      self->first = plait_stage_number_batch (stage, 0, self->batch);
      plait_key_check_add (self->check, self->batch);
    }

  if (self->batch == NULL)
    return plait_stage_wait_or_settle (stage, 0) == PLAIT_STEP_WAIT ? PLAIT_STEP_WAIT
                                                                    : finish (self, stage, error);

  submit_job (self, stage);
  return PLAIT_STEP_AGAIN;
}

static void
clear (gpointer state)
{
  Unpivot *self = state;

  g_clear_pointer (&self->batch, plait_batch_unref);
  g_clear_pointer (&self->sampler, plait_unpivoter_free);
  plait_key_check_free (self->check);
  plait_names_free (self->reserved);
  plait_names_free (self->columns);
  g_free (self->name_field);
  g_free (self->value_field);
  g_ptr_array_unref (self->flat_paths);
  g_ptr_array_unref (self->paths);
}

const PlaitBehaviour plait_unpivot_behaviour = { sizeof (Unpivot), start, step, clear,
                                                 derive_columns };
