/* Records pass straight on. If there is a file to write, jobs also pick out the values that the
 * chart needs, which wait in a spool, each row as an array, until the input ends. */
#include "engine/nodes/chart/chart-run.h"

#include "engine/chart/svg.h"
#include "engine/chart/wording.h"
#include "engine/io/file-target.h"
#include "engine/pipeline/params.h"
#include "engine/run/steps.h"

typedef struct
{
  PlaitFileTarget *target; /* The run's. NULL if nothing is to be written. */
  const PlaitWorkspace *workspace;
  PlaitChartSpec *spec;
  PlaitChartFields *fields; /* NULL until the input's columns are known. */
  guint width;
  guint height;
  guint phase;

  PlaitSpool *rows;
  PlaitChart *chart;
  GString *svg;
  PlaitSpan unwritten;
} ChartRun;

typedef struct
{
  ChartRun *run;
  PlaitBatch *records;
  PlaitBatch *rows; /* NULL if they have none. */
} Job;

/* Each value is in an array of its own, which is empty if the value is absent. */
static void
pack_row (const PlaitSpan *values, gpointer data)
{
  PlaitBatchBuilder *builder = data;

  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    {
      plait_append (builder->text, role == 0 ? PLAIT_SPAN ("[[") : PLAIT_SPAN ("],["));
      if (!plait_span_is_absent (values[role]))
        plait_append (builder->text, values[role]);
    }

  plait_append (builder->text, PLAIT_SPAN ("]]"));
  plait_batch_builder_end_record (builder);
}

static void
unpack_row (PlaitSpan row, PlaitChartRowFunc func, gpointer data)
{
  PlaitSpan values[PLAIT_N_CHART_ROLES] = { 0 };
  PlaitJsonIter iter = plait_json_iter (row);

  for (guint role = 0; role < PLAIT_N_CHART_ROLES && plait_json_iter_next (&iter); role++)
    if (plait_json_inside (iter.value).len > 0)
      values[role] = plait_json_inside (iter.value);
  func (values, data);
}

static gboolean
pick_values (gpointer data, PlaitOutput *output)
{
  Job *job = data;
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);

  for (guint i = 0; i < job->records->n_records; i++)
    plait_chart_fields_visit_record (job->run->fields, plait_batch_get (job->records, i), pack_row,
                                     builder);
  job->rows = plait_batch_builder_finish (builder);
  return FALSE;
}

static gboolean
keep_values (gpointer data, PlaitOutput *output, GError **error)
{
  const Job *job = data;

  return job->rows == NULL || plait_spool_append (job->run->rows, job->rows, error);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  plait_batch_unref (job->records);
  g_clear_pointer (&job->rows, plait_batch_unref);
  g_free (job);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  g_autofree char *setting = plait_config_dup_text (config, "path");
  ChartRun *self = state;

  if (setting == NULL || !plait_stage_may_act (stage))
    return TRUE;

  g_autofree char *path = plait_pipeline_resolve_path (plait_stage_get_home (stage), setting,
                                                       error);

  self->target = path != NULL ? plait_file_target_open (path, error) : NULL;
  if (self->target == NULL)
    return FALSE;

  plait_stage_keep_target (stage, PLAIT_TARGET (self->target));
  self->workspace = plait_stage_request_workspace (stage);
  self->spec = plait_chart_spec_read (config);
  self->spec->in_english = !plait_stage_translates_pictures (stage);
  self->width = (guint) plait_config_get_count (config, "width", 0);
  self->height = (guint) plait_config_get_count (config, "height", 0);
  self->rows = plait_spool_new (plait_stage_get_budget (stage));
  return TRUE;
}

static PlaitStep
find_fields (PlaitStage *stage, ChartRun *self, GError **error)
{
  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);

  self->fields = plait_chart_fields_new (self->spec, columns, error);
  return self->fields != NULL ? PLAIT_STEP_DONE : PLAIT_STEP_FAILED;
}

static PlaitStep
take_records (PlaitStage *stage, ChartRun *self, GError **error)
{
  static const PlaitJobType job_type = { .work = pick_values,
                                         .collect = keep_values,
                                         .free = free_job };
  PlaitBatch *batch = plait_stage_take (stage, 0);

  if (batch == NULL)
    return plait_stage_wait_or_settle (stage, 0);

  plait_output_pass_batch (plait_stage_get_output (stage), batch, 0,
                           plait_stage_number_batch (stage, 0, batch));
  plait_stage_submit (stage, &job_type, g_memdup2 (&(Job){ self, batch, NULL }, sizeof (Job)),
                      plait_batch_get_size (batch));
  return PLAIT_STEP_AGAIN;
}

static gboolean
walk_spool (gpointer source, PlaitChartRowFunc func, gpointer data, GError **error)
{
  const ChartRun *self = source;

  for (guint64 index = 0; index < plait_spool_get_n_records (self->rows);)
    {
      if (g_cancellable_set_error_if_cancelled (self->workspace->cancellable, error))
        return FALSE;

      g_autoptr (PlaitBatch) batch = plait_spool_read (self->rows, index, error);

      if (batch == NULL)
        return FALSE;
      for (guint i = 0; i < batch->n_records; i++, index++)
        unpack_row (plait_batch_get (batch, i), func, data);
    }

  return TRUE;
}

static gboolean
draw (gpointer state, GError **error)
{
  ChartRun *self = state;

  self->chart = plait_chart_new (self->spec, self->fields, walk_spool, self, self->workspace,
                                 error);
  if (self->chart != NULL)
    self->svg = plait_chart_to_svg (self->chart, self->width, self->height);
  return self->chart != NULL;
}

static PlaitStep
start_drawing (PlaitStage *stage, ChartRun *self, GError **error)
{
  plait_stage_submit_task (stage, draw, self, plait_spool_get_n_bytes (self->rows));
  return PLAIT_STEP_DONE;
}

static PlaitStep
finish_drawing (PlaitStage *stage, ChartRun *self, GError **error)
{
  if (plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;

  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    {
      g_autofree char *warning = plait_chart_describe_unreadable (self->chart, role);

      if (warning != NULL)
        plait_stage_warn (stage, "%s", warning);
    }

  g_clear_pointer (&self->rows, plait_spool_unref);
  self->unwritten = plait_span_of_string (self->svg);
  return PLAIT_STEP_DONE;
}

static PlaitStep
write_file (PlaitStage *stage, ChartRun *self, GError **error)
{
  if (!plait_file_target_write (self->target, &self->unwritten, error))
    return PLAIT_STEP_FAILED;

  int fd = plait_file_target_get_fd (self->target);

  if (self->unwritten.len == 0)
    {
      plait_file_target_end (self->target);
      return PLAIT_STEP_DONE;
    }

  if (fd >= 0)
    plait_stage_wait_for_fd (stage, fd, G_IO_OUT);
  else
    plait_stage_wait_until (stage, g_get_monotonic_time () + PLAIT_FILE_TARGET_RETRY_INTERVAL);
  return PLAIT_STEP_WAIT;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  static PlaitStep (*const phases[]) (PlaitStage *, ChartRun *, GError **) = {
    find_fields, take_records, start_drawing, finish_drawing, write_file,
  };
  ChartRun *self = state;

  if (self->target == NULL)
    return plait_stage_pass_on (stage, state, error);
  return PLAIT_STEP_THROUGH (phases, &self->phase, stage, self, error);
}

static void
clear (gpointer state)
{
  ChartRun *self = state;

  g_clear_pointer (&self->spec, plait_chart_spec_free);
  g_clear_pointer (&self->fields, plait_chart_fields_free);
  g_clear_pointer (&self->rows, plait_spool_unref);
  g_clear_pointer (&self->chart, plait_chart_unref);
  if (self->svg != NULL)
    g_string_free (self->svg, TRUE);
}

const PlaitBehaviour plait_chart_behaviour = {
  .state_size = sizeof (ChartRun),
  .start = start,
  .step = step,
  .clear = clear,
};
