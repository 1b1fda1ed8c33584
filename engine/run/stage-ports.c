/* Records as they pass a stage's ports. */
#include "engine/run/stage-private.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"

guint
plait_stage_get_n_inputs (PlaitStage *stage)
{
  return stage->n_inlets;
}

const char *
plait_stage_get_input_name (PlaitStage *stage, guint input)
{
  return ((const PlaitPort *) stage->node->ports.inputs->pdata[input])->name;
}

void
plait_stage_count_taken (PlaitInlet *inlet, const PlaitQueue *queue, guint count)
{
  PlaitStage *stage = queue->consumer;

  inlet->n_taken += count;
  stage->report->records_in[queue->input] += count;
  stage->has_taken = TRUE;
  if (G_UNLIKELY (stage->recorder != NULL))
    plait_lineage_recorder_add_taken (stage->recorder, queue->wire, (guint) (inlet - stage->inlets),
                                      count);
}

guint64
plait_stage_number_batch (PlaitStage *stage, guint input, const PlaitBatch *batch)
{
  return stage->inlets[input].n_taken - batch->n_records;
}

void
plait_stage_use_path (PlaitStage *stage, guint input, PlaitPath *path)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_START) && input < stage->n_inlets);

  if (path != NULL)
    g_ptr_array_add (stage->inlets[input].unfitted_paths, path);
}

PlaitPath *
plait_stage_dup_path (PlaitStage *stage, guint input, const PlaitConfig *config, const char *name)
{
  PlaitPath *path = plait_config_dup_path (config, name);

  plait_stage_use_path (stage, input, path);
  return path;
}

GPtrArray *
plait_stage_dup_paths (PlaitStage *stage, guint input, const PlaitConfig *config, const char *name)
{
  GPtrArray *paths = plait_config_dup_paths (config, name);

  for (guint i = 0; i < paths->len; i++)
    plait_stage_use_path (stage, input, paths->pdata[i]);
  return paths;
}

PlaitBatch *
plait_stage_take (PlaitStage *stage, guint input)
{
  g_return_val_if_fail (plait_stage_is_in (stage, PLAIT_IN_STEP) && input < stage->n_inlets, NULL);

  guint limit = MIN (stage->capacity, stage->scheduler->options.batch_size);

  while (stage->error == NULL)
    {
      g_autoptr (PlaitBatch) batch = plait_inlet_take (&stage->inlets[input], limit, &stage->error);

      stage->input_maker = batch != NULL ? batch->maker : NULL;
      if (batch != NULL)
        stage->largest_batch = MAX (stage->largest_batch, plait_batch_get_size (batch));

      /* A sink has no output for required_fields to apply to, so they apply to its input. */
      if (batch == NULL || stage->n_main_outlets > 0 || stage->policy.required_fields == NULL)
        return g_steal_pointer (&batch);

      PlaitBatch *complete = plait_output_keep_complete (
          plait_stage_get_output (stage), batch, plait_stage_number_batch (stage, input, batch));

      if (complete != NULL)
        return complete;
    }

  return NULL;
}

gboolean
plait_stage_input_ended (PlaitStage *stage, guint input)
{
  return plait_inlet_has_ended (&stage->inlets[input]);
}

PlaitStep
plait_stage_wait_or_finish (PlaitStage *stage, guint input)
{
  return plait_stage_input_ended (stage, input) ? PLAIT_STEP_DONE : PLAIT_STEP_WAIT;
}

PlaitStep
plait_stage_wait_or_settle (PlaitStage *stage, guint input)
{
  return plait_stage_has_jobs (stage) ? PLAIT_STEP_WAIT : plait_stage_wait_or_finish (stage, input);
}

gboolean
plait_stage_await_input (PlaitStage *stage, guint input)
{
  g_return_val_if_fail (plait_stage_is_in (stage, PLAIT_IN_STEP), FALSE);

  return plait_inlet_await (&stage->inlets[input]);
}

gboolean
plait_stage_input_is_live (PlaitStage *stage, guint input)
{
  return plait_inlet_is_live (&stage->inlets[input]);
}

void
plait_stage_unite_inputs (PlaitStage *stage)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_START));

  for (guint i = 1; i < stage->n_inlets; i++)
    {
      g_ptr_array_extend (stage->inlets[0].queues, stage->inlets[i].queues, NULL, NULL);
      g_ptr_array_set_size (stage->inlets[i].queues, 0);
    }
}

gboolean
plait_stage_output_is_wired (PlaitStage *stage, guint port)
{
  return stage->outlets[port].queues->len > 0;
}

void
plait_stage_watch (PlaitStage *stage, guint port, PlaitWatchFunc watch, gpointer data)
{
  g_return_if_fail (port < stage->n_outlets && stage->scheduler->thread == NULL);

  stage->outlets[port].watch = watch;
  stage->outlets[port].watch_data = data;
}

static gboolean
check_record_sizes (const PlaitBatch *batch, GError **error)
{
  if (plait_batch_get_lines (batch).len <= PLAIT_MAX_RECORD_BYTES)
    return TRUE;

  for (guint i = 0; i < batch->n_records; i++)
    if (plait_batch_get (batch, i).len > PLAIT_MAX_RECORD_BYTES)
      {
        plait_set_record_size_error (error);
        return FALSE;
      }

  return TRUE;
}

gboolean
plait_stage_send (PlaitStage *stage, guint port, PlaitBatch *batch, GError **error)
{
  const PlaitOutlet *outlet = &stage->outlets[port];

  stage->report->records_out[port] += batch->n_records;
  if (!check_record_sizes (batch, error) ||
      !plait_policy_check_counts (&stage->policy, stage->report, FALSE, error))
    return FALSE;

  for (guint i = 0; i < outlet->queues->len; i++)
    if (!plait_queue_push (outlet->queues->pdata[i], batch, plait_stage_get_budget (stage), error))
      return FALSE;

  if (outlet->watch == NULL || stage->scheduler->had_enough)
    return TRUE;

  PlaitWatchAnswer answer = outlet->watch (batch, outlet->watch_data, error);

  stage->scheduler->had_enough = answer == PLAIT_WATCH_ENOUGH;
  return answer != PLAIT_WATCH_FAILED;
}
