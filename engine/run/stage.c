/* A stage's life: made, wired, started, stepped, ended. */
#include "engine/run/stage-private.h"

#include "engine/base/english.h"
#include "engine/base/error.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/resource.h"
#include "engine/run/steps.h"

/* It reads only its first input, so the others would pile up in their queues. */
static gboolean
bypass_start (PlaitStage *stage, gpointer state, GError **error)
{
  for (guint i = 0; i < stage->queues->len; i++)
    {
      PlaitQueue *queue = stage->queues->pdata[i];

      if (queue->input > 0)
        plait_queue_close (queue);
    }

  return TRUE;
}

static const PlaitBehaviour bypass = {
  .start = bypass_start,
  .step = plait_stage_pass_on,
  .derive_columns = plait_column_flow_keep,
};

static const PlaitBehaviour *
find_behaviour (const PlaitNode *node)
{
  if (node->bypass)
    return &bypass;
  if (node->type->choose_behaviour != NULL)
    return node->type->choose_behaviour (&node->config);
  return node->type->behaviour;
}

PlaitStage *
plait_stage_new (PlaitScheduler *scheduler, PlaitNode *node, const PlaitStandIn *stand_in)
{
  PlaitStage *stage = g_new0 (PlaitStage, 1);
  gint64 capacity = plait_config_get_count (
      &node->config, "capacity",
      plait_pipeline_get_capacity (plait_node_get_home (node, scheduler->pipeline)));

  stage->scheduler = scheduler;
  stage->node = node;
  stage->behaviour = stand_in != NULL ? stand_in->behaviour : find_behaviour (node);
  stage->stand_in_data = stand_in != NULL ? stand_in->data : NULL;
  stage->report = plait_node_report_new (node);
  stage->warnings = plait_names_new ();
  plait_policy_init (&stage->policy, stand_in != NULL || node->bypass ? NULL : &node->config);

  stage->capacity = (guint) CLAMP (capacity, 1, G_MAXINT);
  stage->queues = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_queue_free);
  stage->n_inlets = plait_ports_count (node->ports.inputs, PLAIT_PORT_MAIN);
  stage->inlets = g_new0 (PlaitInlet, stage->n_inlets);
  for (guint i = 0; i < stage->n_inlets; i++)
    {
      stage->inlets[i].queues = g_ptr_array_new ();
      stage->inlets[i].unfitted_paths = g_ptr_array_new ();
    }

  stage->out_queues = g_ptr_array_new ();
  stage->n_outlets = node->ports.outputs->len;
  stage->n_main_outlets = plait_ports_count (node->ports.outputs, PLAIT_PORT_MAIN);
  stage->outlets = g_new0 (PlaitOutlet, stage->n_outlets);
  for (guint i = 0; i < stage->n_outlets; i++)
    stage->outlets[i].queues = g_ptr_array_new ();

  if (stage->n_main_outlets == 0 && stage->n_inlets > 0 && stage->policy.required_fields != NULL)
    g_ptr_array_extend (stage->inlets[0].unfitted_paths, stage->policy.required_fields, NULL, NULL);

  stage->derive_columns = stage->behaviour->derive_columns;
  if (stand_in == NULL && stage->derive_columns == NULL && node->type->keeps_records &&
      stage->n_main_outlets > 0)
    stage->derive_columns = plait_column_flow_keep;
  stage->has_new_columns = TRUE;

  stage->failure_columns = g_hash_table_new_full (NULL, NULL, NULL,
                                                  (GDestroyNotify) plait_columns_unref);
  stage->awaited_fds = g_array_new (FALSE, FALSE, sizeof (GPollFD));
  return stage;
}

static void
clear_state (PlaitStage *stage)
{
  stage->call = PLAIT_IN_NOTHING;
  if (stage->state != NULL && stage->behaviour->clear != NULL)
    stage->behaviour->clear (stage->state);
  g_clear_pointer (&stage->state, g_free);
}

void
plait_stage_free (PlaitStage *stage)
{
  plait_stage_free_jobs (stage);
  clear_state (stage);

  for (guint i = 0; i < stage->n_inlets; i++)
    {
      g_ptr_array_unref (stage->inlets[i].queues);
      g_ptr_array_unref (stage->inlets[i].unfitted_paths);
      plait_columns_unref (stage->inlets[i].united);
    }
  for (guint i = 0; i < stage->n_outlets; i++)
    {
      g_ptr_array_unref (stage->outlets[i].queues);
      plait_columns_unref (stage->outlets[i].columns);
    }

  g_free (stage->inlets);
  g_free (stage->outlets);
  g_ptr_array_unref (stage->queues);
  g_ptr_array_unref (stage->out_queues);
  g_hash_table_unref (stage->failure_columns);
  g_array_unref (stage->awaited_fds);
  plait_policy_clear (&stage->policy);
  plait_node_report_unref (stage->report);
  plait_names_free (stage->warnings);
  g_clear_pointer (&stage->recorder, plait_lineage_recorder_free);
  g_clear_error (&stage->error);
  g_free (stage);
}

void
plait_stage_connect (PlaitStage *producer, const PlaitWire *wire, PlaitStage *consumer)
{
  int port = plait_ports_find (producer->node->ports.outputs, wire->from_port);
  int input = plait_ports_find (consumer->node->ports.inputs, wire->input);
  PlaitQueue *queue = plait_queue_new (consumer->capacity);

  g_assert (port >= 0 && input >= 0);

  queue->producer = producer;
  queue->port = (guint) port;
  queue->consumer = consumer;
  queue->input = (guint) input;
  queue->wire = consumer->queues->len;
  g_ptr_array_add (producer->outlets[port].queues, queue);
  g_ptr_array_add (producer->out_queues, queue);
  g_ptr_array_add (consumer->inlets[input].queues, queue);
  g_ptr_array_add (consumer->queues, queue);
}

/* A failed or blocked stage keeps its state until it is freed: its jobs may still be running. */
static void
leave (PlaitStage *stage, PlaitStagePhase phase)
{
  stage->phase = phase;
  if (stage->error != NULL && !g_error_matches (stage->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      stage->report->error = plait_problem_new (stage->node->id, g_strdup (stage->error->message));
      stage->report->error->remedies = plait_error_get_remedies (stage->error);
      stage->report->error->answers = plait_answers_copy (plait_error_get_answers (stage->error));
      stage->report->error->clue = g_strdup (plait_error_get_clue (stage->error));
    }

  for (guint i = 0; i < stage->queues->len; i++)
    plait_queue_close (stage->queues->pdata[i]);
}

static void
end (PlaitStage *stage)
{
  if (!plait_policy_check_counts (&stage->policy, stage->report, TRUE, &stage->error))
    {
      leave (stage, PLAIT_STAGE_FAILED);
      return;
    }

  plait_stage_sum_up_failures (stage);
  clear_state (stage);
  for (guint i = 0; i < stage->out_queues->len; i++)
    ((PlaitQueue *) stage->out_queues->pdata[i])->ended = TRUE;
  leave (stage, PLAIT_STAGE_ENDED);
}

gboolean
plait_stage_has_failed (const PlaitStage *stage)
{
  return stage->phase >= PLAIT_STAGE_FAILED;
}

PlaitStage *
plait_stage_find_failed_producer (const PlaitStage *stage)
{
  for (guint i = 0; i < stage->queues->len; i++)
    {
      PlaitStage *producer = ((const PlaitQueue *) stage->queues->pdata[i])->producer;

      if (plait_stage_has_failed (producer))
        return producer;
    }

  return NULL;
}

const GError *
plait_stage_get_error (const PlaitStage *stage)
{
  return stage->error;
}

gboolean
plait_stage_is_in_english (const PlaitStage *stage)
{
  return stage->policy.explains_failures;
}

/* Fails if this is a preview, and the node would read something that only a run may. */
static gboolean
check_preview (PlaitStage *stage, GError **error)
{
  if (plait_stage_may_act (stage) || stage->behaviour != find_behaviour (stage->node))
    return TRUE;

  g_autoptr (GPtrArray) resources =
      plait_node_list_resources (stage->node, stage->scheduler->pipeline, PLAIT_RESOURCE_READ);
  const char *refusal = NULL;

  for (guint i = 0; i < resources->len && refusal == NULL; i++)
    {
      const PlaitResource *resource = resources->pdata[i];

      if (resource->type->refuse_preview != NULL)
        refusal = resource->type->refuse_preview (resource->address);
    }

  if (refusal != NULL)
    g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_NEEDS_RUN, refusal);
  return refusal == NULL;
}

static void
start (PlaitStage *stage)
{
  const PlaitBehaviour *behaviour = stage->behaviour;

  for (guint i = 0; i < stage->n_inlets; i++)
    stage->is_live |= plait_stage_input_is_live (stage, i);
  for (guint i = 0; i < stage->queues->len; i++)
    stage->is_typed |= ((const PlaitQueue *) stage->queues->pdata[i])->producer->is_typed;
  if (!check_preview (stage, &stage->error))
    return;

  stage->call = PLAIT_IN_START;
  stage->state = g_malloc0 (MAX (behaviour->state_size, 1));
  if (behaviour->start != NULL && !behaviour->start (stage, stage->state, &stage->error))
    g_assert (stage->error != NULL);
  stage->step_output = NULL;
}

gboolean
plait_stage_is_held (const PlaitStage *stage)
{
  for (guint i = 0; i < stage->out_queues->len; i++)
    if (plait_queue_is_full (stage->out_queues->pdata[i]))
      return TRUE;
  return FALSE;
}

gboolean
plait_stage_is_starved (const PlaitStage *stage)
{
  if (stage->phase != PLAIT_STAGE_RUNNING || plait_stage_is_held (stage))
    return FALSE;

  for (guint i = 0; i < stage->queues->len; i++)
    if (((const PlaitQueue *) stage->queues->pdata[i])->wanted)
      return TRUE;
  return FALSE;
}

static void
forget_waits (PlaitStage *stage)
{
  for (guint i = 0; i < stage->queues->len; i++)
    ((PlaitQueue *) stage->queues->pdata[i])->wanted = FALSE;
  g_array_set_size (stage->awaited_fds, 0);
  stage->awaited_time = 0;
}

/* Returns whether it got anywhere. */
static gboolean
step (PlaitStage *stage)
{
  g_autoptr (GError) error = NULL;
  guint n_jobs = stage->jobs.length;
  gint64 began = g_get_monotonic_time ();

  stage->call = PLAIT_IN_STEP;
  stage->has_taken = FALSE;
  plait_stage_update_columns (stage);

  PlaitStep outcome = stage->behaviour->step (stage, stage->state, &error);

  g_assert ((outcome == PLAIT_STEP_FAILED) == (error != NULL));

  stage->call = PLAIT_IN_COLLECT;
  stage->report->microseconds += g_get_monotonic_time () - began;
  stage->step_output = NULL;
  if (stage->error == NULL)
    stage->error = g_steal_pointer (&error);
  if (outcome == PLAIT_STEP_DONE)
    stage->phase = PLAIT_STAGE_DRAINING;

  return outcome != PLAIT_STEP_WAIT || stage->has_taken || stage->jobs.length > n_jobs;
}

static gboolean
collect_and_step (PlaitStage *stage)
{
  stage->call = PLAIT_IN_COLLECT;

  gboolean moved = plait_stage_collect (stage, &stage->error);

  forget_waits (stage);
  if (stage->error == NULL && stage->phase == PLAIT_STAGE_RUNNING && !plait_stage_is_held (stage) &&
      plait_stage_has_room_for_job (stage))
    moved |= step (stage);
  if (stage->error == NULL)
    moved |= plait_stage_collect (stage, &stage->error);
  return moved;
}

gboolean
plait_stage_advance (PlaitStage *stage)
{
  if (plait_stage_find_failed_producer (stage) != NULL)
    {
      leave (stage, PLAIT_STAGE_BLOCKED);
      return TRUE;
    }

  locale_t language = plait_english_begin (plait_stage_is_in_english (stage));
  gboolean moved = TRUE;

  if (stage->state == NULL)
    start (stage);
  else
    moved = collect_and_step (stage);
  plait_english_end (language);

  if (stage->error != NULL)
    leave (stage, PLAIT_STAGE_FAILED);
  else if (stage->phase == PLAIT_STAGE_DRAINING && g_queue_is_empty (&stage->jobs))
    end (stage);

  stage->call = PLAIT_IN_NOTHING;
  return moved || stage->phase >= PLAIT_STAGE_ENDED;
}
