/* A sink or tap at work. A table whose columns are not known at the start spools its records, finds
 * their columns, and writes them afterwards. */
#include "engine/nodes/files/sink-writer.h"
#include "engine/nodes/files/sink.h"

typedef enum
{
  PHASE_CHOOSING,
  PHASE_SPOOLING,
  PHASE_UNSPOOLING,
  PHASE_STREAMING,
  PHASE_ENDING,
  PHASE_SENDING,
  PHASE_CLOSING,
  PHASE_IDLE, /* In a preview, and in a tap that has given up, records only pass through. */
} Phase;

typedef struct
{
  Phase phase;
  gboolean is_tap;
  PlaitSinkWriter writer;
  PlaitSpool *spool;
} Sink;

static gboolean
goes_on_after_error (PlaitStage *stage, const Sink *sink)
{
  return sink->is_tap &&
         plait_config_get_choice (plait_stage_get_config (stage), "on_error") == PLAIT_ON_ERROR_LOG;
}

static gboolean
sink_start (PlaitStage *stage, gpointer state, GError **error)
{
  Sink *sink = state;

  sink->is_tap = plait_stage_get_node (stage)->type == &plait_tap_type;
  if (!plait_stage_may_act (stage))
    {
      sink->phase = PHASE_IDLE;
      return TRUE;
    }

  plait_sink_writer_open (&sink->writer, stage);
  if (sink->writer.error == NULL || goes_on_after_error (stage, sink))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&sink->writer.error));
  return FALSE;
}

static PlaitBatch *
take (PlaitStage *stage, const Sink *sink)
{
  PlaitBatch *batch = plait_stage_take (stage, 0);

  if (batch != NULL && sink->is_tap)
    plait_output_pass_batch (plait_stage_get_output (stage), batch, 0,
                             plait_stage_number_batch (stage, 0, batch));
  return batch;
}

/* Known columns go after those that records have filled, unless their order is known too. */
static PlaitStep
begin (PlaitStage *stage, Sink *sink, Phase next)
{
  g_autoptr (PlaitColumns) known = plait_stage_dup_input_columns (stage, 0);
  PlaitTable *table = sink->writer.table;

  if (table != NULL && known != NULL)
    {
      if (!plait_table_add_record (table, known->model, &sink->writer.error))
        return PLAIT_STEP_AGAIN;
      if (known->ordered)
        plait_table_follow_model (table, known->model);
    }

  if (table != NULL)
    plait_table_settle (table);
  plait_sink_writer_begin (&sink->writer);
  sink->phase = next;
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
choose (PlaitStage *stage, Sink *sink)
{
  if (sink->writer.table != NULL && !plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  g_autoptr (PlaitColumns) known = plait_stage_dup_input_columns (stage, 0);
  if (sink->writer.table == NULL || (known != NULL && known->complete))
    return begin (stage, sink, PHASE_STREAMING);

  sink->spool = plait_spool_new (plait_stage_get_budget (stage));
  sink->phase = PHASE_SPOOLING;
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
spool (PlaitStage *stage, Sink *sink)
{
  g_autoptr (PlaitBatch) batch = take (stage, sink);

  if (batch != NULL)
    {
      if (plait_spool_append (sink->spool, batch, &sink->writer.error))
        plait_sink_writer_survey (&sink->writer, stage, batch);
      return PLAIT_STEP_AGAIN;
    }
  if (!plait_stage_input_ended (stage, 0) || plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;
  return begin (stage, sink, PHASE_UNSPOOLING);
}

static PlaitStep
unspool (PlaitStage *stage, Sink *sink)
{
  g_autoptr (PlaitBatch) batch = NULL;

  if (plait_spool_is_drained (sink->spool))
    sink->phase = PHASE_ENDING;
  else
    batch = plait_spool_take (sink->spool, &sink->writer.error);

  if (batch != NULL)
    plait_sink_writer_add (&sink->writer, stage, batch);
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
stream (PlaitStage *stage, Sink *sink)
{
  g_autoptr (PlaitBatch) batch = take (stage, sink);

  if (batch != NULL)
    plait_sink_writer_add (&sink->writer, stage, batch);
  else if (plait_stage_input_ended (stage, 0))
    sink->phase = PHASE_ENDING;
  else
    return PLAIT_STEP_WAIT;
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
finish (PlaitStage *stage, Sink *sink)
{
  if (plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;

  if (sink->phase == PHASE_ENDING)
    {
      plait_sink_writer_end (&sink->writer, stage);
      sink->phase = PHASE_SENDING;
    }
  else if (sink->phase == PHASE_CLOSING)
    {
      plait_file_target_end (sink->writer.target);
      return PLAIT_STEP_DONE;
    }
  else if (plait_sink_writer_send_rest (&sink->writer))
    {
      sink->phase = PHASE_CLOSING;
    }

  return PLAIT_STEP_AGAIN;
}

static PlaitStep
idle (PlaitStage *stage, const Sink *sink)
{
  g_autoptr (PlaitBatch) batch = take (stage, sink);

  return batch != NULL ? PLAIT_STEP_AGAIN : plait_stage_wait_or_finish (stage, 0);
}

static void
sink_clear (gpointer state)
{
  Sink *sink = state;

  plait_sink_writer_clear (&sink->writer);
  g_clear_pointer (&sink->spool, plait_spool_unref);
}

static PlaitStep
give_up (PlaitStage *stage, Sink *sink, GError **error)
{
  if (!goes_on_after_error (stage, sink))
    {
      g_propagate_error (error, g_error_copy (sink->writer.error));
      return PLAIT_STEP_FAILED;
    }
  if (plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;

  plait_stage_warn (stage, "%s", sink->writer.error->message);
  if (sink->writer.target != NULL)
    plait_stage_abandon_target (stage, PLAIT_TARGET (sink->writer.target));
  sink_clear (sink);
  sink->phase = PHASE_IDLE;
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
sink_step (PlaitStage *stage, gpointer state, GError **error)
{
  Sink *sink = state;

  if (sink->phase != PHASE_IDLE && sink->writer.error == NULL &&
      !plait_sink_writer_catch_up (&sink->writer, stage))
    return PLAIT_STEP_WAIT;
  if (sink->writer.error != NULL)
    return give_up (stage, sink, error);

  switch (sink->phase)
    {
    case PHASE_CHOOSING:
      return choose (stage, sink);
    case PHASE_SPOOLING:
      return spool (stage, sink);
    case PHASE_UNSPOOLING:
      return unspool (stage, sink);
    case PHASE_STREAMING:
      return stream (stage, sink);
    case PHASE_IDLE:
      return idle (stage, sink);
    default:
      return finish (stage, sink);
    }
}

const PlaitBehaviour plait_sink_behaviour = {
  .state_size = sizeof (Sink),
  .start = sink_start,
  .step = sink_step,
  .clear = sink_clear,
};
