/* Computes a preview's pending results in one run, which replays the results that it reuses. */
#include "engine/preview/preview-private.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/pipeline/flat.h"

typedef struct
{
  PlaitResult *result;
  gsize sample_bytes;
  guint64 *n_sent; /* For each port. */
  gsize *bytes_sent;
} Replay;

typedef struct
{
  PlaitStage *stage; /* The stand-in's. */
  GError *error;     /* The first of any stage. */
} Examination;

static gboolean
replay_start (PlaitStage *stage, gpointer state, GError **error)
{
  Replay *replay = state;
  PlaitPreview *preview = plait_stage_get_stand_in_data (stage);

  replay->result = plait_preview_get_result (preview, plait_stage_get_node (stage)->id);
  replay->sample_bytes = preview->sample_bytes > 0 ? preview->sample_bytes : G_MAXSIZE;
  replay->bytes_sent = g_new0 (gsize, replay->result->node->ports.outputs->len);
  replay->n_sent = g_new0 (guint64, replay->result->node->ports.outputs->len);
  for (guint port = 0; port < replay->result->node->ports.outputs->len; port++)
    {
      plait_stage_set_columns (stage, port, replay->result->ports[port].columns);
      if (plait_stage_output_has_consumer (stage, port))
        plait_stage_add_progress (stage,
                                  plait_spool_get_n_bytes (replay->result->ports[port].records), 0);
    }

  return TRUE;
}

static PlaitStep
replay_step (PlaitStage *stage, gpointer state, GError **error)
{
  Replay *replay = state;
  PlaitStep outcome = PLAIT_STEP_DONE;

  for (guint port = 0; port < replay->result->node->ports.outputs->len; port++)
    {
      PlaitSpool *records = replay->result->ports[port].records;

      if (!plait_stage_output_has_consumer (stage, port) ||
          replay->bytes_sent[port] >= replay->sample_bytes ||
          replay->n_sent[port] == plait_spool_get_n_records (records))
        continue;

      g_autoptr (PlaitBatch) batch = plait_spool_read (records, replay->n_sent[port], error);

      if (batch == NULL)
        return PLAIT_STEP_FAILED;

      plait_output_add_batch (plait_stage_get_output (stage), port, batch);
      plait_stage_add_progress (stage, 0, plait_batch_get_lines (batch).len);
      replay->n_sent[port] += batch->n_records;
      replay->bytes_sent[port] += plait_batch_get_lines (batch).len;
      outcome = PLAIT_STEP_AGAIN;
    }

  return outcome;
}

static void
replay_clear (gpointer state)
{
  g_free (((Replay *) state)->n_sent);
  g_free (((Replay *) state)->bytes_sent);
}

static const PlaitBehaviour replay_behaviour = {
  .state_size = sizeof (Replay),
  .start = replay_start,
  .step = replay_step,
  .clear = replay_clear,
};

static gboolean
has_run_away (const PlaitResultPort *port)
{
  const PlaitNodeReport *report = plait_stage_get_report (port->maker);
  const GPtrArray *inputs = report->node->ports.inputs;
  guint64 made = plait_spool_get_n_records (port->records);
  guint64 surplus = made;

  if (inputs->len < 2)
    return FALSE;

  for (guint i = 0; i < inputs->len; i++)
    surplus -= MIN (surplus, report->records_in[i]);

  return surplus > PLAIT_PREVIEW_MAX_SURPLUS_RECORDS ||
         surplus * (plait_spool_get_n_bytes (port->records) / made) >
             PLAIT_PREVIEW_MAX_SURPLUS_BYTES;
}

static PlaitWatchAnswer
keep_records (PlaitBatch *batch, gpointer data, GError **error)
{
  const PlaitResultPort *port = data;

  if (!plait_spool_append (port->records, batch, error))
    return PLAIT_WATCH_FAILED;
  if (!has_run_away (port))
    return PLAIT_WATCH_MORE;

  g_autofree char *records = g_strdup_printf ("%'d", PLAIT_PREVIEW_MAX_SURPLUS_RECORDS);
  g_autofree char *size = g_format_size_full (PLAIT_PREVIEW_MAX_SURPLUS_BYTES,
                                              G_FORMAT_SIZE_IEC_UNITS);

  plait_set_error (
      error, PLAIT_ERROR_RUNAWAY,
      _ ("This merge puts out far more than it takes in, and a preview stops at %s extra "
         "records or %s of them. A key that repeats on both sides gives a row for every "
         "pair: check the keys, or take only the first partner. A run has no such limit."),
      records, size);
  return PLAIT_WATCH_FAILED;
}

static void
replay_inputs (PlaitScheduler *scheduler, PlaitPreview *preview, const PlaitNode *node)
{
  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];
      PlaitResult *reused = plait_preview_get_result (preview, wire->from_node);

      if (plait_scheduler_find (scheduler, wire->from_node) == NULL)
        plait_scheduler_add_unwired (scheduler, reused->node,
                                     &(PlaitStandIn){ &replay_behaviour, preview });
    }
}

static void
add_pending_node (PlaitScheduler *scheduler, PlaitPreview *preview, PlaitNode *node)
{
  replay_inputs (scheduler, preview, node);

  PlaitStage *stage = plait_scheduler_add (scheduler, node, NULL);
  PlaitResult *result = plait_preview_get_result (preview, node->id);

  for (guint port = 0; port < node->ports.outputs->len; port++)
    {
      result->ports[port].maker = stage;
      plait_stage_watch (stage, port, keep_records, &result->ports[port]);
    }
}

static void
settle_holder (PlaitPreview *preview, const PlaitNode *node)
{
  g_autofree char *holder = plait_id_dup_holder (node->id);

  plait_summary_try_settling (preview, holder);
}

static void
settle_stage (PlaitStage *stage, gpointer data)
{
  PlaitResult *result = plait_preview_get_result (data, plait_stage_get_node (stage)->id);
  PlaitStage *blocker = plait_stage_find_failed_producer (stage);
  const GError *error = plait_stage_get_error (stage);

  if (plait_stage_get_stand_in_data (stage) != NULL)
    return;

  if (blocker != NULL)
    {
      /* A reused result stays ready even if its records could not be read back. */
      if (plait_stage_get_stand_in_data (blocker) != NULL)
        plait_result_settle (result, PLAIT_RESULT_FAILED, plait_stage_get_error (blocker)->message);
      else
        plait_result_block (result,
                            plait_preview_get_result (data, plait_stage_get_node (blocker)->id));
      return;
    }

  result->report = plait_node_report_ref (plait_stage_get_report (stage));
  for (guint port = 0; port < result->node->ports.outputs->len; port++)
    result->ports[port].columns = plait_columns_ref (plait_stage_get_columns (stage, port));

  if (error == NULL)
    plait_result_settle (result, PLAIT_RESULT_READY, NULL);
  else if (g_error_matches (error, PLAIT_ERROR, PLAIT_ERROR_NEEDS_RUN))
    plait_result_settle (result, PLAIT_RESULT_NEEDS_RUN, error->message);
  else if (g_error_matches (error, PLAIT_ERROR, PLAIT_ERROR_RUNAWAY))
    plait_result_settle (result, PLAIT_RESULT_STOPPED, error->message);
  else
    plait_result_settle (result, PLAIT_RESULT_FAILED, error->message);
}

static gboolean
settle (PlaitStage *stage, gpointer preview)
{
  settle_stage (stage, preview);
  settle_holder (preview, plait_stage_get_node (stage));
  return TRUE;
}

static void
settle_the_rest (PlaitPreview *preview, PlaitResultState state, const char *message)
{
  for (guint i = 0; i < preview->pending->len; i++)
    {
      const PlaitNode *node = preview->pending->pdata[i];
      PlaitResult *result = plait_preview_get_result (preview, node->id);

      if (plait_result_get_state (result) == PLAIT_RESULT_PENDING)
        plait_result_settle (result, state, message);
      settle_holder (preview, node);
    }
}

void
plait_preview_compute (PlaitPreview *preview, GCancellable *cancellable)
{
  PlaitRunOptions options = {
    .budget = preview->budget,
    .meter = preview->meter,
    .today = preview->today,
    .preview = TRUE,
    .keeps_messages = TRUE,
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitScheduler) scheduler = plait_scheduler_new (preview->pipeline, &options, &error);

  if (scheduler == NULL)
    {
      settle_the_rest (preview, PLAIT_RESULT_FAILED, error->message);
      return;
    }

  for (guint i = 0; i < preview->pending->len; i++)
    add_pending_node (scheduler, preview, preview->pending->pdata[i]);

  plait_scheduler_run (scheduler, cancellable, settle, preview);
  settle_the_rest (preview, PLAIT_RESULT_STOPPED,
                   _ ("The preview was stopped before it was done."));
}

void
plait_preview_compute_sample (PlaitPreview *preview, gsize n_bytes, GCancellable *cancellable)
{
  preview->sample_bytes = n_bytes;
  plait_preview_compute (preview, cancellable);
}

static gboolean
go_on_until_examined (PlaitStage *stage, gpointer data)
{
  Examination *examination = data;

  if (plait_stage_get_error (stage) != NULL)
    examination->error = g_error_copy (plait_stage_get_error (stage));
  return examination->error == NULL && stage != examination->stage;
}

gboolean
plait_preview_examine (PlaitPreview *preview,
                       const char *id,
                       PlaitStandIn stand_in,
                       GCancellable *cancellable,
                       GError **error)
{
  g_return_val_if_fail (plait_preview_get_result (preview, id) != NULL, FALSE);

  PlaitRunOptions options = { .budget = preview->budget, .today = preview->today, .preview = TRUE };
  PlaitNode *node = plait_pipeline_find_node (preview->flat, id);
  g_autoptr (PlaitScheduler) scheduler = plait_scheduler_new (preview->pipeline, &options, error);
  Examination examination = { 0 };

  if (scheduler == NULL)
    return FALSE;

  replay_inputs (scheduler, preview, node);
  examination.stage = plait_scheduler_add (scheduler, node, &stand_in);
  plait_scheduler_run (scheduler, cancellable, go_on_until_examined, &examination);
  if (examination.error == NULL)
    return !g_cancellable_set_error_if_cancelled (cancellable, error);

  g_propagate_error (error, examination.error);
  return FALSE;
}
