/* Takes records from a stage's inputs. An input with several wires takes from them in turn. */
#include "engine/run/stage-private.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/pipeline/mentions.h"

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
  GPtrArray *paths = name != NULL ? plait_config_dup_paths (config, name) : g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++)
    plait_stage_use_path (stage, input, paths->pdata[i]);
  return paths;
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
plait_stage_input_ended (PlaitStage *stage, guint input)
{
  const PlaitInlet *inlet = &stage->inlets[input];

  for (guint i = 0; i < inlet->queues->len; i++)
    if (!plait_queue_is_spent (inlet->queues->pdata[i]))
      return FALSE;
  return TRUE;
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
plait_stage_input_is_live (PlaitStage *stage, guint input)
{
  const PlaitInlet *inlet = &stage->inlets[input];

  for (guint i = 0; i < inlet->queues->len; i++)
    if (((const PlaitQueue *) inlet->queues->pdata[i])->producer->is_live)
      return TRUE;
  return FALSE;
}

gboolean
plait_stage_await_input (PlaitStage *stage, guint input)
{
  g_return_val_if_fail (plait_stage_is_in (stage, PLAIT_IN_STEP), FALSE);

  const PlaitInlet *inlet = &stage->inlets[input];
  gboolean any_has_begun = FALSE;
  gboolean any_is_silent = FALSE;
  gboolean lacks_types = FALSE;

  for (guint i = 0; i < inlet->queues->len; i++)
    {
      PlaitQueue *queue = inlet->queues->pdata[i];
      gboolean is_silent = !queue->begun && !queue->ended;

      queue->wanted |= is_silent;
      any_is_silent |= is_silent;
      lacks_types |= is_silent && queue->producer->is_typed;
      any_has_begun |= queue->begun;
    }

  /* A quiet pipe's columns are not worth holding back another wire's records for. Its types
   * are, since they say what its text means. */
  return !any_is_silent ||
         (any_has_begun && !lacks_types && plait_stage_input_is_live (stage, input));
}

static PlaitKind
broad_kind (PlaitSpan record)
{
  PlaitKind kind = plait_json_kind (record);

  return kind == PLAIT_KIND_OBJECT || kind == PLAIT_KIND_ARRAY ? kind : PLAIT_KIND_TEXT;
}

static const char *
broad_kind_label (PlaitKind kind)
{
  return kind == PLAIT_KIND_TEXT ? _ ("scalar") : plait_kind_get_label (kind);
}

static gboolean
check_kind (PlaitInlet *inlet, PlaitQueue *queue, PlaitSpan record, GError **error)
{
  if (queue->is_checked)
    return TRUE;

  queue->is_checked = TRUE;
  if (inlet->model == NULL)
    {
      inlet->model = queue;
      inlet->kind = broad_kind (record);
    }

  if (broad_kind (record) == inlet->kind)
    return TRUE;

  g_autofree char *first = plait_node_mention (inlet->model->producer->node);
  g_autofree char *second = plait_node_mention (queue->producer->node);

  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("Its wires carry different kinds of record: %s from “%s”, but %s from “%s”. "
         "Reshape one of them first, as with a split."),
      broad_kind_label (inlet->kind), first, broad_kind_label (broad_kind (record)), second);
}

static void
advance (PlaitInlet *inlet, PlaitQueue *queue, guint count)
{
  PlaitStage *stage = queue->consumer;

  inlet->n_taken += count;
  stage->report->records_in[queue->input] += count;
  stage->has_taken = TRUE;
  if (G_UNLIKELY (stage->recorder != NULL))
    plait_lineage_recorder_add_taken (stage->recorder, queue->wire, (guint) (inlet - stage->inlets),
                                      count);
  plait_queue_advance (queue, count);
}

/* Takes a run of records from whichever wire has some, going round so that none is starved. */
static PlaitBatch *
take_on_arrival (PlaitInlet *inlet, guint limit, GError **error)
{
  for (guint tried = 0; tried < inlet->queues->len && *error == NULL; tried++)
    {
      PlaitQueue *queue = inlet->queues->pdata[inlet->turn];
      guint first = 0;
      PlaitBatch *batch = plait_queue_peek (queue, &first, error);

      inlet->turn = (inlet->turn + 1) % inlet->queues->len;
      if (batch == NULL || !check_kind (inlet, queue, plait_batch_get (batch, first), error))
        continue;

      PlaitBatch *taken = plait_batch_slice (batch, first, MIN (limit, batch->n_records - first));

      advance (inlet, queue, taken->n_records);
      return taken;
    }

  return NULL;
}

/* Takes a record from each wire in turn, until one whose turn it is has none yet. */
static PlaitBatch *
take_in_turns (PlaitInlet *inlet, guint limit, GError **error)
{
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);
  guint n_passed = 0;

  while (builder->n_records < limit && builder->text->len < PLAIT_BATCH_BYTES &&
         n_passed < inlet->queues->len)
    {
      PlaitQueue *queue = inlet->queues->pdata[inlet->turn];
      guint first = 0;
      PlaitBatch *batch = plait_queue_peek (queue, &first, error);

      if (batch == NULL && (!queue->ended || *error != NULL))
        break;
      if (batch != NULL && !check_kind (inlet, queue, plait_batch_get (batch, first), error))
        break;

      inlet->turn = (inlet->turn + 1) % inlet->queues->len;
      n_passed = batch == NULL ? n_passed + 1 : 0;
      if (batch == NULL)
        continue;

      plait_batch_builder_add (builder, plait_batch_get (batch, first));
      advance (inlet, queue, 1);
    }

  return *error == NULL ? plait_batch_builder_finish (builder) : NULL;
}

/* A sink that needs types awaits them itself. Any other stage takes them from its first record. */
static gboolean
feeds_only_sinks (const PlaitStage *stage)
{
  for (guint i = 0; i < stage->out_queues->len; i++)
    if (((const PlaitQueue *) stage->out_queues->pdata[i])->consumer->n_main_outlets > 0)
      return FALSE;
  return TRUE;
}

static PlaitBatch *
take (PlaitStage *stage, guint input)
{
  PlaitInlet *inlet = &stage->inlets[input];
  guint limit = MIN (stage->capacity, stage->scheduler->options.batch_size);
  gboolean is_live = plait_stage_input_is_live (stage, input);
  PlaitBatch *batch = NULL;

  /* Awaiting every wire makes its columns known with the first record, whatever the timing. */
  if (inlet->queues->len < 2 || (is_live && feeds_only_sinks (stage)))
    batch = take_on_arrival (inlet, limit, &stage->error);
  else if (plait_stage_await_input (stage, input))
    batch = (is_live ? take_on_arrival : take_in_turns) (inlet, limit, &stage->error);

  if (batch != NULL && inlet->unfitted_paths->len > 0)
    {
      g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, input);

      plait_columns_fit_paths (columns, inlet->unfitted_paths);
      g_ptr_array_set_size (inlet->unfitted_paths, 0);
    }

  return batch;
}

PlaitBatch *
plait_stage_take (PlaitStage *stage, guint input)
{
  g_return_val_if_fail (plait_stage_is_in (stage, PLAIT_IN_STEP) && input < stage->n_inlets, NULL);

  while (stage->error == NULL)
    {
      g_autoptr (PlaitBatch) batch = take (stage, input);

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
